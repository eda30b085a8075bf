"""Enchantments: what takes each, how a table rolls them, and what they do."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product
from random import Random
from typing import Literal

import msgspec
from msgspec.structs import replace

from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.game.spelling import unknown
from sapwood.game.stacks import Stack
from sapwood.game.tables import rows
from sapwood.game.terrain import Terrain

MOST_SHELVES = 15
OFFERS = 3
_MOST_PROTECTION, _FULL_PROTECTION = 20, 25
_SPREAD = 0.15
_ANOTHER = 50

Effect = Literal["damage", "damage_protection", "knockback", "fishing_time_reduction"]


class Enchantment(msgspec.Struct, frozen=True, array_like=True):
    """A pair of numbers is a figure at level 1, and what each further level adds."""

    name: str
    highest: int
    weight: int
    least_power: tuple[int, int]
    most_power: tuple[int, int]
    anvil_cost: int
    at_a_table: bool
    in_loot: bool
    rivals: frozenset[str]
    effects: dict[Effect, tuple[float, float, frozenset[str] | None]]
    """Such a pair, and the victims or the causes of damage that it is limited to."""
    items: frozenset[str]
    table_items: frozenset[str] | None

    def level_for(self, power: int) -> int:
        """The level that a roll of this power gives; 0 if none."""
        levels = range(self.highest, 0, -1)
        return next((n for n in levels if _at(self.least_power, n) <= power <= _at(self.most_power, n)), 0)


def _at(figure: tuple[float, float], level: int) -> float:
    return figure[0] + figure[1] * (level - 1)


@cache
def enchantments() -> Mapping[str, Enchantment]:
    return {each.name: each for each in msgspec.convert(rows("enchantments"), list[Enchantment])}


@cache
def _gear() -> dict[str, tuple[int, tuple[str, ...]]]:
    return {item: (enchantability, tuple(materials)) for item, enchantability, materials in rows("gear")}


def enchantability(item: str) -> int:
    """0 for what a table does not take."""
    return _gear().get(item, (0, ()))[0]


def repaired_with(item: str) -> tuple[str, ...]:
    """The materials that mend an item on an anvil."""
    return _gear().get(item, (0, ()))[1]


def clash(one: str, other: str) -> bool:
    """Whether no item may have both."""
    return other in enchantments()[one].rivals or one in enchantments()[other].rivals


def bonus(stack: Stack | None, effect: Effect, against: str = "") -> float:
    """What a stack's enchantments add to an effect, `against` a mob or a cause of damage.

    Power and Punch count here as Sharpness and Knockback do, so ask about a bow only for its arrows.
    """
    total = 0.0
    for name, level in stack.enchantments if stack else ():
        if (known := enchantments().get(name)) and effect in known.effects:
            base, step, limited_to = known.effects[effect]
            if limited_to is None or against in limited_to:
                total += _at((base, step), level)
    return total


def unprotected(armour: Iterable[Stack | None], cause: str) -> float:
    """The share of some damage that the enchantments on armour let through."""
    points = sum(bonus(piece, "damage_protection", cause) for piece in armour)
    return 1 - min(points, _MOST_PROTECTION) / _FULL_PROTECTION


def shelves_around(terrain: Terrain, table: Pos) -> int:
    """The bookshelves that power a table: two cells off, at its level or one up, with nothing between."""
    found = sum(
        terrain.name(shift(table, dx, dy, dz)) == "bookshelf"
        and bool(blocks.REPLACEABLE[terrain.state(*shift(table, int(dx / 2), dy, int(dz / 2)))])
        for dx, dy, dz in product(range(-2, 3), (0, 1), range(-2, 3))
        if 2 in (abs(dx), abs(dz))
    )
    return min(found, MOST_SHELVES)


def offer_levels(shelves: int, rng: Random) -> list[int]:
    """The level that each of a table's offers needs; 0 where it makes none."""
    first, second, third = (rng.randint(1, 8) + shelves // 2 + rng.randint(0, shelves) for _ in range(OFFERS))
    levels = max(first // 3, 1), second * 2 // 3 + 1, max(third, shelves * 2)
    return [level if level >= price else 0 for price, level in enumerate(levels, 1)]


def roll_enchantments(item: str, levels: int, rng: Random, *, loot: bool = False) -> dict[str, int]:
    """What an item gets for so many levels, at a table or as loot."""
    spread = enchantability(item) // 4
    power = levels + 1 + rng.randint(0, spread) + rng.randint(0, spread)
    power = max(1, round(power * (1 + rng.triangular(-_SPREAD, _SPREAD))))
    left = {
        each.name: level
        for each in enchantments().values()
        if (each.in_loot if loot else each.at_a_table)
        and (item == "book" or item in (each.table_items or each.items))
        and (level := each.level_for(power))
    }
    chosen: dict[str, int] = {}
    while left and (not chosen or rng.randrange(_ANOTHER) <= power):
        power //= 2 if chosen else 1
        [name] = rng.choices(list(left), [enchantments()[name].weight for name in left])
        chosen[name] = left.pop(name)
        left = {other: level for other, level in left.items() if not clash(name, other)}
    return chosen


def with_enchantments(stack: Stack, levels: Mapping[str, int]) -> Stack:
    """A stack with these in place of its own. A book becomes an enchanted book."""
    item = "enchanted_book" if stack.item == "book" and levels else stack.item
    return replace(stack, item=item, enchantments=tuple(sorted(levels.items())))


def read_enchantment(text: str) -> str:
    """The enchantment that a name means, as in "Silk Touch". A level after it is passed over."""
    name = "_".join(re.sub(r" (\d+|[iv]+)$", "", text.casefold().replace("_", " ").strip()).split())
    if name not in enchantments():
        raise unknown("enchantment", name, enchantments())
    return name
