"""What blocks leave when dug, without enchantments: as chances, as an average, or as one seeded roll."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random

import msgspec

from sapwood.game.blocks import block_of, properties
from sapwood.game.digging import can_harvest, tool_kind
from sapwood.game.items import item_for_block
from sapwood.game.tables import rows
from sapwood.game.tags import TAGS, TREES, words


class Drop(msgspec.Struct, frozen=True):
    """With some chance, from `least` to `most` of an item. A roll below zero gives none, as in the game."""

    item: str
    least: int = 1
    most: int = 1
    chance: float = 1.0
    otherwise: str | None = None
    """What drops instead when the chance fails."""


def roll(drops: Iterable[Drop], rng: Random) -> Counter[str]:
    """One outcome of these drops."""
    found: Counter[str] = Counter()
    for drop in drops:
        if drop.chance == 1 or rng.random() < drop.chance:
            count = drop.least if drop.least == drop.most else rng.randint(drop.least, drop.most)
            if count > 0:
                found[drop.item] += count
        elif drop.otherwise:
            found[drop.otherwise] += 1
    return found


def expected(drops: Iterable[Drop]) -> dict[str, float]:
    """The average outcome of these drops."""
    found: dict[str, float] = {}
    for drop in drops:
        counts = [max(count, 0) for count in range(drop.least, drop.most + 1)]
        found[drop.item] = found.get(drop.item, 0.0) + drop.chance * sum(counts) / len(counts)
        if drop.otherwise:
            found[drop.otherwise] = found.get(drop.otherwise, 0.0) + 1 - drop.chance
    return found


def _crop(produce: str, seed: str) -> tuple[Drop, ...]:
    return Drop(produce), Drop(seed), *[Drop(seed, chance=4 / 7)] * 3


def _leaves(tree: str) -> tuple[Drop, ...]:
    sapling = f"{tree}_sapling" if tree in TREES else tree
    drops = [Drop("stick", 1, 2, 0.02)]
    if tree != "mangrove":
        drops.append(Drop(sapling, chance=0.025 if tree == "jungle" else 0.05))
    if tree in ("oak", "dark_oak"):
        drops.append(Drop("apple", chance=0.005))
    return tuple(drops)


RIPE_AGE = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}
RIPE_AGE |= {"cocoa": 2, "nether_wart": 3, "sweet_berry_bush": 3}
_RIPE = {
    "wheat": _crop("wheat", "wheat_seeds"),
    "carrots": _crop("carrot", "carrot"),
    "potatoes": (*_crop("potato", "potato"), Drop("poisonous_potato", chance=0.02)),
    "beetroots": _crop("beetroot", "beetroot_seeds"),
    "cocoa": (Drop("cocoa_beans", 3, 3),),
    "nether_wart": (Drop("nether_wart", 2, 4),),
    "sweet_berry_bush": (Drop("sweet_berries", 2, 3),),
}
_ORES = {"copper": ("raw_copper", 2, 5), "lapis": ("lapis_lazuli", 4, 9), "redstone": ("redstone", 4, 5)}
_COUNTED: dict[str, tuple[Drop, ...]] = {
    **{f"{rock}{ore}_ore": (Drop(*drop),) for ore, drop in _ORES.items() for rock in ("", "deepslate_")},
    **{leaves: _leaves(leaves.removesuffix("_leaves")) for leaves in TAGS["leaves"]},
    **dict.fromkeys(words("short_grass tall_grass fern large_fern"), (Drop("wheat_seeds", chance=0.125),)),
    **{bed: (Drop(bed),) for bed in TAGS["beds"]},
    **dict.fromkeys(words("sweet_berry_bush cave_vines cave_vines_plant pumpkin_stem melon_stem"), ()),
    "gravel": (Drop("flint", chance=0.1, otherwise="gravel"),),
    "clay": (Drop("clay_ball", 4, 4),),
    "snow_block": (Drop("snowball", 4, 4),),
    "melon": (Drop("melon_slice", 3, 7),),
    "dead_bush": (Drop("stick", 0, 2),),
    "brown_mushroom_block": (Drop("brown_mushroom", -6, 2),),
    "red_mushroom_block": (Drop("red_mushroom", -6, 2),),
    "amethyst_cluster": (Drop("amethyst_shard", 2, 2),),
    "bookshelf": (Drop("book", 3, 3),),
    "campfire": (Drop("charcoal", 2, 2),),
    "ender_chest": (Drop("obsidian", 8, 8),),
    "glowstone": (Drop("glowstone_dust", 2, 4),),
    "sea_lantern": (Drop("prismarine_crystals", 2, 3),),
    "nether_gold_ore": (Drop("gold_nugget", 2, 6),),
    "chorus_plant": (Drop("chorus_fruit", 0, 1),),
    "creaking_heart": (Drop("resin_clump", 1, 3),),
    "resin_clump": (Drop("resin_clump"),),
}
_KEPT_BY_SHEARS = TAGS["leaves"] + words(
    "short_grass fern dead_bush seagrass vine glow_lichen cobweb hanging_roots small_dripleaf nether_sprouts "
    "pale_hanging_moss twisting_vines weeping_vines"
)
_SHEARED = {
    **{name: (Drop(name),) for name in _KEPT_BY_SHEARS},
    "tall_grass": (Drop("short_grass", 2, 2),),
    "large_fern": (Drop("fern", 2, 2),),
    "tall_seagrass": (Drop("seagrass", 2, 2),),
}
_PLAIN: dict[str, str | None] = dict(rows("drops"))


@lru_cache(maxsize=4096)
def block_drops(state: int, held: str | None = None) -> tuple[Drop, ...]:
    """What digging this state with `held` may leave.

    Either half of a door, bed or tall plant gives the whole; the other half then goes with no drop.
    """
    block, values = block_of(state), properties(state)
    name, tool = block.name, tool_kind(held)
    if not can_harvest(block, held):
        return ()
    if tool == "shears" and name in _SHEARED:
        return _SHEARED[name]
    if name in RIPE_AGE and int(values["age"]) == RIPE_AGE[name]:
        return _RIPE[name]
    if values.get("berries") == "true":
        return (Drop("glow_berries"),)
    if name == "amethyst_cluster" and tool == "pickaxe":
        return (Drop("amethyst_shard", 4, 4),)
    if name in _COUNTED:
        return _COUNTED[name]
    item = "snowball" if name == "snow" else _PLAIN.get(name, item_for_block(name))
    several = (
        values.get("layers") or values.get("candles") or values.get("pickles") or values.get("flower_amount")
    )
    count = 2 if values.get("type") == "double" else int(several or 1)
    return (Drop(item, count, count),) if item else ()
