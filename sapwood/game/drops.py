"""What blocks leave when dug: as chances, as an average, or as one seeded roll."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import Any

import msgspec

from sapwood.game.blocks import block_of, properties
from sapwood.game.digging import can_harvest, tool_kind
from sapwood.game.stacks import Held, item_of, level_of
from sapwood.game.tables import rows

RIPE_AGE = {"wheat": 7, "carrots": 7, "potatoes": 7, "beetroots": 3}
RIPE_AGE |= {"cocoa": 2, "nether_wart": 3, "sweet_berry_bush": 3}
DESPAWN_TICKS = 6_000
"""How long a dropped stack lasts."""
_MOST_FORTUNE = 3


class Drop(msgspec.Struct, frozen=True):
    """An item, and the chance of getting one of it, two, three and so on."""

    item: str
    chances: tuple[float, ...] = (1,)
    instead: bool = False
    """It shares a roll with the drop before it, so that at most one of them falls."""


def read_drops(cell: list[Any]) -> tuple[Drop, ...]:
    """Drops as the tables hold them."""
    return tuple(Drop(item, tuple(chances), *instead) for item, chances, *instead in cell)


def roll(drops: Iterable[Drop], rng: Random) -> Counter[str]:
    """One outcome of these drops."""
    found: Counter[str] = Counter()
    luck = 0.0
    for drop in drops:
        if not drop.instead:
            luck = 0.0 if drop.chances[-1] == 1 else rng.random()
        for count, chance in enumerate(drop.chances, 1):
            if 0 <= luck < chance:
                found[drop.item] += count
            luck -= chance
    return found


def expected(drops: Iterable[Drop]) -> dict[str, float]:
    """The average outcome of these drops."""
    found: dict[str, float] = {}
    for drop in drops:
        average = sum(count * chance for count, chance in enumerate(drop.chances, 1))
        found[drop.item] = found.get(drop.item, 0.0) + average
    return found


def _load() -> dict[str, list[list[Any]]]:
    """By block, each case and its drops. A block that is not here drops itself."""
    cases: dict[str, list[list[Any]]] = {}
    for name, *case in rows("drops"):
        cases.setdefault(name, []).append(case)
    return cases


_CASES = _load()


def block_drops(state: int, held: Held = None) -> tuple[Drop, ...]:
    """What digging this state with `held` may leave, Silk Touch and Fortune included.

    Either half of a door, bed or tall plant gives the whole; the other half then goes with no drop.
    """
    fortune = min(level_of(held, "fortune"), _MOST_FORTUNE)
    return _drops(state, item_of(held), level_of(held, "silk_touch") > 0, fortune)


@lru_cache(maxsize=4096)
def _drops(state: int, held: str | None, silk_touch: bool, fortune: int) -> tuple[Drop, ...]:
    block, tool = block_of(state), tool_kind(held)
    if not can_harvest(block, held):
        return ()
    if block.name not in _CASES:
        return (Drop(block.name),)
    facts = properties(state) | {
        "tool": tool if tool in ("shears", "pickaxe") else "other",
        "silk_touch": str(int(silk_touch)),
        "fortune": str(fortune),
    }
    for when, drops in _CASES[block.name]:
        if all(facts[key] in values for key, values in when.items()):
            return read_drops(drops)
    return ()
