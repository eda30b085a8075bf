"""The armour that zombies and skeletons may spawn in."""

from sapwood.game.difficulty import special_chance
from sapwood.sim.mobs.mob import Mob

ARMOUR_CHANCE, UPGRADE_CHANCE = 0.15, 0.1087
_MATERIALS = "leather", "copper", "golden", "chainmail", "iron", "diamond"
_PIECES = "helmet", "chestplate", "leggings", "boots"


def roll_armour(mob: Mob) -> None:
    """Pieces of one material, from the head down. None comes in the first days of a normal world."""
    level, random = mob.level, mob.level.random
    if random.random() < ARMOUR_CHANCE * special_chance(level.difficulty, level.clock.tick):
        material = _MATERIALS[random.randrange(3) + sum(random.random() < UPGRADE_CHANCE for _ in range(3))]
        for piece in _PIECES:
            mob.equip(f"{material}_{piece}")
            if random.random() < (0.1 if level.difficulty == "hard" else 0.25):
                break
