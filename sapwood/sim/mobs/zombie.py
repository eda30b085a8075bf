"""The zombie: it notices players from far off and calls its fellows, and its young are quick."""

from sapwood.game.difficulty import regional, special_chance
from sapwood.game.geometry import feet_cell, shift, standing_in
from sapwood.sim.blocks.breaking import break_block
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.gear import roll_armour
from sapwood.sim.mobs.habitat import has_room
from sapwood.sim.mobs.monster import Monster

YOUNG_CHANCE = 0.05
WEAPONS = "iron_sword", "iron_spear", *["iron_shovel"] * 4
HELP_CHANCE, HELP_COST, HELP_RANGE, HELP_TRIES = 0.1, 0.05, (7, 40), 50
DOOR_CHANCE, DOOR_TICKS = 0.1, 240


class Zombie(Monster, plays="zombie zombie_villager"):
    rallies = True
    help_chance = 0.0
    """On hard, the chance that a blow brings another zombie out of the dark."""
    breaks_doors = False
    _batters_since: int | None = None

    def arrive(self) -> None:
        super().arrive()
        level, random = self.level, self.level.random
        self.help_chance = random.uniform(0, HELP_CHANCE)
        self.breaks_doors = random.random() < DOOR_CHANCE * special_chance(level.difficulty, level.clock.tick)
        if random.random() < YOUNG_CHANCE:
            self.make_young()
        self.roll_gear()

    def roll_gear(self) -> None:
        roll_armour(self)
        if self.level.random.random() < (0.05 if self.level.difficulty == "hard" else 0.01):
            self.equip(self.level.random.choice(WEAPONS))

    def make_young(self) -> None:
        super().make_young()
        self.speed *= 1.5**2

    def engage(self, target: Living, gap: float, now: int) -> int:
        if self.breaks_doors and self.level.difficulty == "hard":
            self._batter(now)
        return super().engage(target, gap, now)

    def after_hit(self, target: Living) -> None:
        level = self.level
        hardship = regional(level.difficulty, level.clock.tick)
        if self.fire_ticks and not self.held and level.random.random() < 0.3 * hardship:
            target.ignite(40 * int(hardship))

    def provoke(self, by: Living | None) -> None:
        super().provoke(by)
        if self.target and self.level.difficulty == "hard" and self.level.random.random() < self.help_chance:
            self._call_for_help(self.target)

    def _call_for_help(self, target: Living) -> None:
        level, random = self.level, self.level.random
        for _ in range(HELP_TRIES):
            pos = shift(self.cell, *(random.randint(*HELP_RANGE) * random.randint(-1, 1) for _ in "xyz"))
            fits = pos != self.cell and has_room(level.terrain, pos, self.species)
            if fits and self.spawns_at(level, pos):
                helper = type(self)(level, self.species, standing_in(pos))
                helper.arrive()
                helper.anger(target)
                helper.help_chance -= HELP_COST
                self.help_chance -= HELP_COST
                return

    def _batter(self, now: int) -> None:
        """Twelve seconds beside a shut wooden door break it."""
        terrain, here = self.level.terrain, feet_cell(self.position)
        beside = (shift(here, dx, 0, dz) for dx, dz in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        doors = [
            pos for pos in beside if (name := terrain.name(pos)).endswith("_door") and name != "iron_door"
        ]
        if not doors:
            self._batters_since = None
        elif self._batters_since is None:
            self._batters_since = now
            self.sound("attack_wooden_door")
        elif now >= self._batters_since + DOOR_TICKS:
            self.sound("break_wooden_door")
            break_block(self.level, doors[0], drops=False)


class Husk(Zombie, plays="husk"):
    """The sun does not burn it, and its blows make a player hungry."""

    def after_hit(self, target: Living) -> None:
        super().after_hit(target)
        if not self.held:
            target.afflict("hunger", 140 * int(regional(self.level.difficulty, self.level.clock.tick)))
