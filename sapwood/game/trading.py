"""Villagers and the wandering trader: their professions, their day, and what each may come to offer."""

from collections.abc import Callable, Mapping
from functools import cache

import msgspec

from sapwood.game.tables import rows

EMERALD = "emerald"
VILLAGER, WANDERER = "villager", "wandering_trader"
JOB_SITES: Mapping[str, str] = {
    "armorer": "blast_furnace",
    "butcher": "smoker",
    "cartographer": "cartography_table",
    "cleric": "brewing_stand",
    "farmer": "composter",
    "fisherman": "barrel",
    "fletcher": "fletching_table",
    "leatherworker": "cauldron",
    "librarian": "lectern",
    "mason": "stonecutter",
    "shepherd": "loom",
    "toolsmith": "smithing_table",
    "weaponsmith": "grindstone",
}
"""The block at which each profession works. A nitwit, and a villager with no profession, have no offers."""
RANKS = ("novice", "apprentice", "journeyman", "expert", "master")
EXPERIENCE_AT = (0, 10, 70, 150, 250)
"""What it takes to reach each rank. Levels count from 1."""
PROMOTION_TICKS = 40
"""A villager moves up a level so long after its window has closed."""
WORK, MEET, REST = range(2000, 9000), range(9000, 11_000), range(12_000, 24_000)
"""The times of day for the job site, where it restocks, for the bell, and for bed."""


class Trade(msgspec.Struct, frozen=True, array_like=True):
    """Items come with their counts. What is `enchanted` costs more than is listed, by what it has got."""

    gives: tuple[str, int]
    costs: tuple[tuple[str, int], ...]
    stock: int
    experience: int
    volatility: float
    """The share of the first price that each point of demand adds."""
    enchanted: bool = False
    variants: tuple[str, ...] = ()
    """If any are named, only villagers of these lands offer it."""


class TradeSet(msgspec.Struct, frozen=True, array_like=True):
    """On reaching a level, a trader draws so many of these trades for good."""

    profession: str
    level: int
    drawn: int
    trades: tuple[Trade, ...]


@cache
def trade_sets(profession: str) -> tuple[TradeSet, ...]:
    """Lowest level first. The wandering trader's profession is its name."""
    return tuple(each for each in _all_sets() if each.profession == profession)


@cache
def sellers() -> Mapping[str, tuple[str, ...]]:
    """By item, the professions that may sell it."""
    return _professions(lambda trade: trade.gives[0])


@cache
def buyers() -> Mapping[str, tuple[str, ...]]:
    """By item, the professions that may give emeralds for it."""
    return _professions(lambda trade: trade.costs[0][0] if trade.gives[0] == EMERALD else None)


def _professions(item_of: Callable[[Trade], str | None]) -> dict[str, tuple[str, ...]]:
    found: dict[str, dict[str, None]] = {}
    for each in _all_sets():
        for item in filter(None, map(item_of, each.trades)):
            found.setdefault(item, {})[each.profession] = None
    return {item: tuple(professions) for item, professions in found.items()}


@cache
def _all_sets() -> list[TradeSet]:
    return msgspec.convert(rows("trades"), list[TradeSet])
