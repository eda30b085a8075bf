"""Crafting and smelting: the recipes, how to lay one out in a grid, and what a grid makes."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache
from types import MappingProxyType
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from sapwood.game.items import items_after
from sapwood.game.tables import rows
from sapwood.game.tags import COLOURS, TAGS, words
from sapwood.game.versions import NEWEST, has

Ingredient = tuple[str, ...]
"""Items of which any one will do. Empty for a cell that stays empty."""

Grid = tuple[tuple[str | None, ...], ...]
"""Rows of a crafting grid, top first, each cell an item's name or None."""

SMELT_TICKS = 200
WORKED_AT = {"smelt": "furnace", "brew": "brewing_stand", "smith": "smithing_table"}
"""The station of each kind of recipe but crafting."""


class Recipe(msgspec.Struct, frozen=True, dict=True):
    """One way to make `count` of `item`."""

    item: str
    count: int
    cells: tuple[Ingredient, ...]
    """Row after row."""
    width: int = 0
    """0 when the shape does not matter."""
    kind: Literal["craft", "smelt", "brew", "smith"] = "craft"

    @cached_property
    def ingredients(self) -> Mapping[Ingredient, int]:
        """How many cells take each ingredient, the choosiest ingredient first."""
        return Counter(sorted(filter(None, self.cells), key=len))

    @property
    def station(self) -> str | None:
        """The block that it is made at; None when the inventory's 2x2 grid will do."""
        if self.kind in WORKED_AT:
            return WORKED_AT[self.kind]
        fits = self.width <= 2 and len(self.cells) <= 2 * (self.width or 2)
        return None if fits else "crafting_table"


def _assign(cells: Sequence[Ingredient], stock: Mapping[str, int]) -> list[str | None] | None:
    """An item from the stock for each cell, or None if the stock cannot fill them all."""
    left = Counter(stock)
    chosen: list[str | None] = [None] * len(cells)

    def fill(cell: int, tried: set[str]) -> bool:
        """Fill a cell, if need be with an item that another cell can do without."""
        spare = next((item for item in cells[cell] if left[item] > 0), None)
        if spare is not None:
            left[spare] -= 1
            chosen[cell] = spare
            return True
        for other, item in enumerate(chosen):
            if item in cells[cell] and item not in tried and fill(other, tried | {item}):
                chosen[cell] = item
                return True
        return False

    return chosen if all(fill(cell, set()) for cell in range(len(cells)) if cells[cell]) else None


def lay_out(recipe: Recipe, stock: Mapping[str, int]) -> Grid | None:
    """The smallest grid that makes the recipe once from this stock, or None if something is short."""
    chosen = _assign(recipe.cells, stock)
    if chosen is None:
        return None
    width = recipe.width or min(len(chosen), 3 if recipe.station else 2)
    chosen += [None] * (-len(chosen) % width)
    return tuple(tuple(chosen[start : start + width]) for start in range(0, len(chosen), width))


def contents(grid: Sequence[Sequence[str | None]]) -> Counter[str]:
    """What one craft of a grid uses up."""
    return Counter(item for row in grid for item in row if item)


def batches(recipe: Recipe, stock: Mapping[str, int], times: int) -> list[tuple[Grid, int]]:
    """Grids, and how often to craft each, to make the recipe `times` over or while the stock lasts."""
    left, found = Counter(stock), []
    while times > 0 and (grid := lay_out(recipe, left)):
        used = contents(grid)
        repeats = min(times, *(left[item] // count for item, count in used.items()))
        left.subtract({item: count * repeats for item, count in used.items()})
        found.append((grid, repeats))
        times -= repeats
    return found


def _trimmed(grid: Sequence[Sequence[str | None]]) -> list[list[str | None]]:
    filled = {(y, x): item for y, row in enumerate(grid) for x, item in enumerate(row) if item}
    ys, xs = zip(*filled, strict=True)
    return [[filled.get((y, x)) for x in range(min(xs), max(xs) + 1)] for y in range(min(ys), max(ys) + 1)]


def makes(recipe: Recipe, grid: Sequence[Sequence[str | None]]) -> bool:
    """Whether a grid holds this recipe. A shape may lie anywhere in the grid, and may be mirrored."""
    used = contents(grid)
    if used.total() != sum(recipe.ingredients.values()):
        return False
    if not recipe.width:
        return _assign(recipe.cells, used) is not None
    shape = _trimmed(grid)
    return (len(shape[0]), len(shape) * recipe.width) == (recipe.width, len(recipe.cells)) and any(
        all(item in cell if item else not cell for item, cell in zip(items, recipe.cells, strict=True))
        for items in ([item for row in shape for item in row[::way]] for way in (1, -1))
    )


def match(grid: Sequence[Sequence[str | None]]) -> Recipe | None:
    """The newest release's recipe that a grid holds, if any."""
    first = next(iter(contents(grid)), "")
    return next((recipe for recipe in _crafted_from().get(first, ()) if makes(recipe, grid)), None)


_SMELTED_FROM = {
    "iron_ingot": "raw_iron iron_ore deepslate_iron_ore",
    "gold_ingot": "raw_gold gold_ore deepslate_gold_ore nether_gold_ore",
    "copper_ingot": "raw_copper copper_ore deepslate_copper_ore",
    **{gem: f"{gem}_ore deepslate_{gem}_ore" for gem in words("coal diamond emerald redstone")},
    "lapis_lazuli": "lapis_ore deepslate_lapis_ore",
    "quartz": "nether_quartz_ore",
    "netherite_scrap": "ancient_debris",
    **{f"cooked_{meat}": meat for meat in words("beef porkchop mutton chicken rabbit cod salmon")},
    "baked_potato": "potato",
    "dried_kelp": "kelp",
    "popped_chorus_fruit": "chorus_fruit",
    "charcoal": " ".join(TAGS["logs_that_burn"]),
    "glass": "sand red_sand",
    "stone": "cobblestone",
    "deepslate": "cobbled_deepslate",
    **{f"smooth_{rock}": rock for rock in words("stone sandstone red_sandstone basalt")},
    "smooth_quartz": "quartz_block",
    **{
        f"cracked_{block}": block
        for block in words(
            "stone_bricks nether_bricks deepslate_bricks deepslate_tiles polished_blackstone_bricks"
        )
    },
    "brick": "clay_ball",
    "nether_brick": "netherrack",
    "resin_brick": "resin_clump",
    "terracotta": "clay",
    **{f"{colour}_glazed_terracotta": f"{colour}_terracotta" for colour in COLOURS},
    "green_dye": "cactus",
    "lime_dye": "sea_pickle",
    "leaf_litter": " ".join(TAGS["leaves"]),
    "sponge": "wet_sponge",
}

SMELTING: Mapping[str, str] = MappingProxyType(
    {raw: result for result, inputs in _SMELTED_FROM.items() for raw in words(inputs)}
)
"""What a furnace turns each item into, in `SMELT_TICKS`. Melting gear down to nuggets is left out."""


_CHANGED = {"lodestone": "1.21.5", "lead": "1.21.6", "saddle": "1.21.6", "copper_trapdoor": "1.21.9"}
_CHANGED |= {"name_tag": "26.1"}
"""The release from which an older item has had its present recipe."""
_FORMER: list[list[Any]] = [
    ["lodestone", 1, ["aaa", "aba", "aaa"], [["chiseled_stone_bricks"], ["netherite_ingot"]]],
    ["lead", 2, ["aa ", "ab ", "  a"], [["string"], ["slime_ball"]]],
    ["copper_trapdoor", 2, ["aaa", "aaa"], [["copper_ingot"]]],
]


def _crafted(row: list[Any]) -> Recipe:
    item, count, pattern, choices = row
    key = {" ": (), **dict(zip("abcdefghi", map(tuple, choices), strict=False))}
    width = 0 if isinstance(pattern, str) else len(pattern[0])
    return Recipe(item, count, tuple(key[letter] for letter in "".join(pattern)), width)


@lru_cache(maxsize=16)
def all_recipes(version: str = NEWEST) -> tuple[Recipe, ...]:
    """Every crafting recipe of a release with fixed ingredients, then every smelting recipe."""
    earlier = {item for item, since in _CHANGED.items() if not has(version, since)}
    found = [_crafted(row) for row in rows("recipes") if row[0] not in earlier]
    found += [_crafted(row) for row in _FORMER if row[0] in earlier]
    found += [Recipe(item, 1, (words(inputs),), kind="smelt") for item, inputs in _SMELTED_FROM.items()]
    lacking = items_after(version)
    return tuple(filter(None, (_without(recipe, lacking) for recipe in found)) if lacking else found)


def _without(recipe: Recipe, lacking: frozenset[str]) -> Recipe | None:
    if recipe.item in lacking or any(cell and lacking.issuperset(cell) for cell in recipe.cells):
        return None
    if all(map(lacking.isdisjoint, recipe.cells)):
        return recipe
    cells = tuple(tuple(item for item in cell if item not in lacking) for cell in recipe.cells)
    return replace(recipe, cells=cells)


def recipes_for(item: str, version: str = NEWEST) -> list[Recipe]:
    """The game's recipes that make an item, smelting included."""
    return [recipe for recipe in all_recipes(version) if recipe.item == item]


@cache
def _crafted_from() -> dict[str, list[Recipe]]:
    users: dict[str, list[Recipe]] = {}
    for recipe in all_recipes():
        if recipe.kind == "craft":
            for item in {item for ingredient in recipe.ingredients for item in ingredient}:
                users.setdefault(item, []).append(recipe)
    return users
