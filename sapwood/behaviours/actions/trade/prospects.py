"""Whom to go to for something: by the offers that it has seen, and by the odds of those that it has not."""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import Literal, NamedTuple

from sapwood.behaviours.knowledge.traders import KnownTrader
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Offer, Stack
from sapwood.game.geometry import WALKING_SPEED, Vec
from sapwood.game.trading import EMERALD, EXPERIENCE_AT, trade_sets

EMERALD_SECONDS = 45.0
"""About how long one takes to earn."""


_LOOK_SECONDS, _RESTOCK_SECONDS, _SECONDS_A_POINT = 10.0, 600.0, 15.0


class Wanted(NamedTuple):
    """Any of these items, with an enchantment if one is named."""

    items: Collection[str]
    enchantment: str | None = None

    def matches(self, stack: Stack) -> bool:
        return stack.item in self.items and (not self.enchantment or stack.level(self.enchantment) > 0)

    def __str__(self) -> str:
        what = "that" if len(self.items) > 1 else min(self.items)
        return spoken(f"{what} with {self.enchantment}" if self.enchantment else what)


class Prospect(NamedTuple):
    """The next thing to do about one trader, and roughly how long it would take to come to the goods so."""

    seconds: float
    move: Literal["deal", "look", "wait", "train"]
    trader: KnownTrader
    offer: Offer | None = None


def emeralds_in(costs: Iterable[Stack]) -> int:
    return sum(cost.count for cost in costs if cost.item == EMERALD)


def prospects(
    traders: Iterable[KnownTrader], wanted: Wanted, here: Vec, *, selling: bool = False
) -> list[Prospect]:
    """Best first. When `selling`, it is the price that must be what is wanted, and the goods emeralds."""
    found = [
        prospect._replace(seconds=prospect.seconds + math.dist(trader.position, here) / WALKING_SPEED)
        for trader in traders
        for prospect in (*_seen(trader, wanted, selling), *_unseen(trader, wanted, selling))
    ]
    return sorted(found, key=lambda prospect: prospect.seconds)


def _seen(trader: KnownTrader, wanted: Wanted, selling: bool) -> Iterator[Prospect]:
    for offer in trader.offers or ():
        if (
            offer.gives.item == EMERALD and wanted.matches(offer.costs[0])
            if selling
            else wanted.matches(offer.gives)
        ):
            price = offer.costs[0].count if selling else EMERALD_SECONDS * emeralds_in(offer.costs)
            if offer.stock:
                yield Prospect(price / offer.gives.count, "deal", trader, offer)
            elif not trader.wanders:
                yield Prospect(price / offer.gives.count + _RESTOCK_SECONDS, "wait", trader, offer)


def _unseen(trader: KnownTrader, wanted: Wanted, selling: bool) -> Iterator[Prospect]:
    """A librarian is never trained for the slim chance of one book."""
    may_train = not (wanted.enchantment and "enchanted_book" in wanted.items)
    for each in trade_sets(trader.profession):
        if selling:
            fitting = [t for t in each.trades if t.gives[0] == EMERALD and t.costs[0][0] in wanted.items]
        else:
            fitting = [trade for trade in each.trades if trade.gives[0] in wanted.items]
        chance = min(1.0, each.drawn * len(fitting) / len(each.trades))
        if chance and each.level <= trader.rank and trader.offers is None:
            yield Prospect(_LOOK_SECONDS / chance, "look", trader)
        elif chance and each.level > trader.rank and may_train:
            points = EXPERIENCE_AT[each.level - 1] - max(trader.experience, EXPERIENCE_AT[trader.rank - 1])
            yield Prospect(_RESTOCK_SECONDS + max(points, 0) * _SECONDS_A_POINT / chance, "train", trader)
