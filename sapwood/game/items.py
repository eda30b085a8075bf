"""Every item of the game, with what it does in a hand, on a body, in a mouth or in a furnace."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from sapwood.game.blocks import BLOCKS, TIERS
from sapwood.game.potions import FORMS, POTIONS
from sapwood.game.spelling import unknown
from sapwood.game.tables import rows
from sapwood.game.tags import FUNGI, TAGS, words
from sapwood.game.versions import RENAMED, has

ArmourSlot = Literal["head", "chest", "legs", "feet"]
FIST_DAMAGE = 1.0
FIST_ATTACK_SPEED = 4.0


class Item(msgspec.Struct, frozen=True, eq=False):
    """One kind of item. There is one instance of each in `ITEMS`, where each potion counts as a kind."""

    name: str
    title: str
    """As the game shows it: "Block of Iron"."""
    stack_size: int
    durability: int
    """Uses before it breaks; 0 for what does not wear."""
    food: int
    saturation: float
    since: str
    """The release that brought it, or the oldest that is supported."""
    unsafe: bool = False
    """Eating it may poison, starve or teleport."""
    tool: str | None = None
    """pickaxe, axe, shovel, hoe, sword or shears."""
    tier: int = 0
    """0 wood and gold, 1 stone and copper, 2 iron, 3 diamond, 4 netherite."""
    speed: float = 1.0
    """How much faster than a hand it digs the blocks it is made for."""
    damage: float = FIST_DAMAGE
    attack_speed: float = FIST_ATTACK_SPEED
    """Full-strength hits a second."""
    armour: int = 0
    toughness: float = 0.0
    slot: ArmourSlot | None = None
    fuel_ticks: int = 0
    places: str | None = None
    """The block that it becomes when placed on a floor."""
    remainder: str | None = None
    """What is left after crafting with it, eating it or burning it."""


_DIG_SPEED = {
    "wooden": 2.0,
    "golden": 12.0,
    "stone": 4.0,
    "copper": 5.0,
    "iron": 6.0,
    "diamond": 8.0,
    "netherite": 9.0,
}
_COMBAT = {  # Damage, then attack speed, for each material in the order above.
    "sword": ((4, 4, 5, 5, 6, 7, 8), (1.6,) * 7),
    "axe": ((7, 7, 9, 9, 9, 9, 10), (0.8, 1.0, 0.8, 0.8, 0.9, 1.0, 1.0)),
    "pickaxe": ((2, 2, 3, 3, 4, 5, 6), (1.2,) * 7),
    "shovel": ((2.5, 2.5, 3.5, 3.5, 4.5, 5.5, 6.5), (1.0,) * 7),
    "hoe": ((1,) * 7, (1.0, 1.0, 2.0, 2.0, 3.0, 4.0, 4.0)),
}
_PIECES = {"helmet": "head", "chestplate": "chest", "leggings": "legs", "boots": "feet"}
_ARMOUR = {  # Points of each piece in the order above, then toughness.
    "leather": ((1, 3, 2, 1), 0.0),
    "copper": ((2, 4, 3, 1), 0.0),
    "golden": ((2, 5, 3, 1), 0.0),
    "chainmail": ((2, 5, 4, 1), 0.0),
    "iron": ((2, 6, 5, 2), 0.0),
    "diamond": ((3, 8, 6, 3), 2.0),
    "netherite": ((3, 8, 6, 3), 3.0),
}
_FUELS = {  # Names of items or of tags.
    20000: "lava_bucket",
    16000: "coal_block",
    4001: "dried_kelp_block",
    2400: "blaze_rod",
    1600: "coals",
    1200: "boats chest_boats",
    800: "hanging_signs",
    300: "logs planks wooden_stairs wooden_trapdoors wooden_pressure_plates wooden_fences fence_gates "
    "bamboo_block stripped_bamboo_block bamboo_mosaic bamboo_mosaic_stairs mangrove_roots ladder banners "
    "bow crossbow fishing_rod wooden_shelves "
    "note_block jukebox bookshelf chiseled_bookshelf lectern chest trapped_chest barrel loom "
    "crafting_table cartography_table fletching_table smithing_table composter daylight_detector",
    200: "signs wooden_doors wooden_sword wooden_axe wooden_pickaxe wooden_shovel wooden_hoe wooden_spear",
    150: "wooden_slabs bamboo_mosaic_slab",
    100: "stick bowl wool wooden_buttons saplings azalea flowering_azalea dead_bush short_dry_grass "
    "tall_dry_grass leaf_litter",
    67: "wool_carpets",
    50: "bamboo scaffolding",
}
_REMAINDERS = {
    "bucket": "water_bucket lava_bucket milk_bucket",
    "bowl": "mushroom_stew rabbit_stew beetroot_soup suspicious_stew",
    "glass_bottle": "honey_bottle dragon_breath",
}
_UNSAFE_FOODS = words(
    "rotten_flesh chicken spider_eye poisonous_potato pufferfish chorus_fruit suspicious_stew"
)
_PLACES_ANOTHER = {
    "wheat": None,
    "air": None,
    "wheat_seeds": "wheat",
    "carrot": "carrots",
    "potato": "potatoes",
    "beetroot_seeds": "beetroots",
    "pumpkin_seeds": "pumpkin_stem",
    "melon_seeds": "melon_stem",
    "torchflower_seeds": "torchflower_crop",
    "pitcher_pod": "pitcher_crop",
    "cocoa_beans": "cocoa",
    "sweet_berries": "sweet_berry_bush",
    "glow_berries": "cave_vines",
    "redstone": "redstone_wire",
    "string": "tripwire",
}


def _load() -> dict[str, Item]:
    table = rows("items")
    facts: dict[str, dict[str, Any]] = {
        name: {"places": _PLACES_ANOTHER.get(name, name if name in BLOCKS else None)} for name, *_ in table
    }
    for kind, (damages, attack_speeds) in _COMBAT.items():
        for material, damage, attack_speed in zip(_DIG_SPEED, damages, attack_speeds, strict=True):
            facts[f"{material}_{kind}"].update(
                tool=kind,
                tier=TIERS[material],
                speed=_DIG_SPEED[material],
                damage=float(damage),
                attack_speed=attack_speed,
            )
    facts["shears"].update(tool="shears")
    facts["trident"].update(damage=9.0, attack_speed=1.1)
    facts["mace"].update(damage=6.0, attack_speed=0.6)
    for material, (points, toughness) in _ARMOUR.items():
        for (piece, slot), armour in zip(_PIECES.items(), points, strict=True):
            facts[f"{material}_{piece}"].update(armour=armour, toughness=toughness, slot=slot)
    facts["turtle_helmet"].update(armour=2, slot="head")
    facts["elytra"].update(slot="chest")
    for ticks, names in _FUELS.items():
        for name in (member for entry in words(names) for member in TAGS.get(entry, (entry,))):
            if not name.removeprefix("stripped_").startswith(FUNGI):  # Nether wood does not burn.
                facts[name].update(fuel_ticks=ticks)
    for remainder, names in _REMAINDERS.items():
        for name in words(names):
            facts[name].update(remainder=remainder)
    for name in _UNSAFE_FOODS:
        facts[name].update(unsafe=True)
    facts["potion"].update(remainder="glass_bottle")
    items = {row[0]: Item(*row, **facts[row[0]]) for row in table}
    for name, filling in POTIONS.items():
        title = name.replace("_", " ").title()
        items.setdefault(name, replace(items[filling.form], name=name, title=title))
    return items


ITEMS: Mapping[str, Item] = MappingProxyType(_load())
GAME_ITEMS = tuple(name for name in ITEMS if name not in POTIONS or name in FORMS)
"""The items as the game counts them, with no name for each potion."""
_PLACED_BY = {item.places: item.name for item in ITEMS.values() if item.places}


def item_named(name: str) -> Item:
    """The item that has or had this name; a wrong one is refused with the nearest right one."""
    name = RENAMED.get(name, name)
    if name not in ITEMS:
        raise unknown("item", name, ITEMS)
    return ITEMS[name]


@lru_cache(maxsize=16)
def items_after(version: str) -> frozenset[str]:
    """The items that a release does not have yet."""
    return frozenset(item.name for item in ITEMS.values() if not has(version, item.since))


def item_for_block(block: str) -> str | None:
    """The item that places a block: torch for wall_torch, wheat_seeds for wheat, None for fire or water."""
    if block.endswith("_cauldron"):
        return "cauldron"
    if block.startswith("potted_"):
        return "flower_pot"
    plain = block.replace("wall_", "").removeprefix("attached_")
    return _PLACED_BY.get(block) or _PLACED_BY.get(plain) or _PLACED_BY.get(block.removesuffix("_plant"))
