"""What an offer's price would take to get, emeralds aside."""

import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from sapwood.behaviours.actions.get.plan import seconds_for
from sapwood.behaviours.actions.permission import pointing_at
from sapwood.behaviours.actions.reap import seed_of
from sapwood.behaviours.actions.search import find_sources
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.bridge.senses import Offer
from sapwood.game import solver
from sapwood.game.claims import CROPS
from sapwood.game.trading import EMERALD
from sapwood.trees import Script

_PRECIOUS = ("diamond",)  # sold only on an order to
_A_TRIP = 600.0  # seconds of gathering, after which it looks at the prices again
_MOST_PLOTS, _PLENTY = 128, 10_000


class Effort(NamedTuple):
    """The `seconds` to get the price once, and how many such `lots` to get on one trip."""

    seconds: float
    lots: int


def appraise(
    ctx: Context, job: Job, offers: Iterable[Offer], took: Mapping[str, float]
) -> Script[dict[Offer, Effort]]:
    """`took` is the seconds apiece that goods have really taken. Of a crop, only what is ripe counts."""
    prices = {offer: [cost for cost in offer.costs if cost.item != EMERALD] for offer in offers}
    goods = sorted({cost.item for price in prices.values() for cost in price})
    barred = [item for item in goods if item in _PRECIOUS or ctx.land.failures.shuns(("goods", item))]
    most = {item: 0 if item in barred else _PLENTY for item in goods}
    with not_by_trade(ctx), pointing_at(ctx, next(iter(ctx.conscious.in_hand()), job), CROPS):
        each = yield from seconds_for(ctx, goods)
        for way in (way for way in _harvests() if most.get(way.item)):
            plots = yield from find_sources(ctx, way.sources, _MOST_PLOTS)
            spare = way.average - (way.item == seed_of(way.sources[0]))
            most[way.item] = ctx.inventory[way.item] + int(len(plots) * spare)
    efforts = {}
    for offer, price in prices.items():
        seconds = sum(max(each[cost.item], took.get(cost.item, 0)) * cost.count for cost in price)
        supply = min((most[cost.item] // cost.count for cost in price), default=_PLENTY)
        lots = min(supply, max(1, int(_A_TRIP / max(seconds, 1))))
        efforts[offer] = Effort(seconds if supply else math.inf, lots)
    return efforts


@contextmanager
def not_by_trade(ctx: Context) -> Iterator[None]:
    """Inside this `with`, no plan buys anything."""
    traders = ctx.land.traders
    outer, traders.shopping = traders.shopping, True
    try:
        yield
    finally:
        traders.shopping = outer


@cache
def _harvests() -> list[solver.Gathering]:
    return solver.gatherings("harvest")
