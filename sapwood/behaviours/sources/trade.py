"""Buying from villagers and the wandering trader, and selling to them for emeralds."""

import math

from sapwood.behaviours.actions.trade.prospects import EMERALD_SECONDS, Wanted, emeralds_in
from sapwood.behaviours.actions.trade.shopping import NoTrader, Shopping, usable_traders
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traders import VILLAGE_SITE, KnownTrader
from sapwood.behaviours.source import Source
from sapwood.bridge.senses import Offer, Stack
from sapwood.game import solver
from sapwood.game.dimensions import OVERWORLD
from sapwood.game.geometry import WALKING_SPEED
from sapwood.game.tags import words
from sapwood.game.trading import EMERALD, VILLAGER, trade_sets
from sapwood.trees import Script

ONLY_SOLD = words(
    "bell chainmail_helmet chainmail_chestplate chainmail_leggings chainmail_boots cod_bucket "
    "experience_bottle globe_banner_pattern tipped_arrow"
)
"""What nothing else gives. For these alone, `get` looks for a village and trains a trader."""

_TO_A_VILLAGE, _TO_TRAIN = 2400.0, 1500.0
_A_DEAL, _AN_UNSEEN_OFFER = 4.0, 20.0
_AN_EMERALD_HELD, _AN_EMERALD_LACKING, _OTHER_GOODS = 2.0, 300.0, 60.0


class Trading(Source):
    kind = "trade"

    def ways(self, version: str) -> list[solver.Gathering]:
        return [solver.Gathering(self.kind, item, (VILLAGER,), 1.0, seconds=_TO_TRAIN) for item in ONLY_SOLD]

    def ways_here(self, ctx: Context) -> list[solver.Gathering]:
        """The offers that it has seen, and those that a trader whom it has yet to ask may well have."""
        ways: dict[solver.Gathering, None] = {}
        for trader in () if ctx.land.traders.shopping else usable_traders(ctx):
            doubt = _AN_UNSEEN_OFFER * (trader.offers is None)
            for offer in _likely_offers(trader):
                seconds = _A_DEAL + doubt + _seconds_to_pay(ctx, offer)
                way = solver.Gathering(
                    self.kind, offer.gives.item, (trader.profession,), offer.gives.count, seconds=seconds
                )
                ways[way] = None
        return [way for way in ways if not ctx.land.failures.shuns((self.kind, way.item))]

    def near(self, ctx: Context) -> dict[str, float]:
        if ctx.land.traders.shopping:
            return {}
        here, village = ctx.me.position, ctx.land.sites.nearest(VILLAGE_SITE, ctx.me.position)
        found = {VILLAGER: math.dist(village, here) / WALKING_SPEED if village else _TO_A_VILLAGE}
        found = found if ctx.land.dimension == OVERWORLD else {}
        for trader in usable_traders(ctx):
            seconds = math.dist(trader.position, here) / WALKING_SPEED
            found[trader.profession] = min(seconds, found.get(trader.profession, seconds))
        return found

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        job = next(reversed(ctx.conscious.in_hand()), Job())
        is_the_only_way = step.item in ONLY_SOLD
        shopping = Shopping(
            ctx, job, thorough=is_the_only_way or step.item == EMERALD, roving=is_the_only_way
        )
        try:
            if step.item == EMERALD:
                yield from shopping.earn(total)
            else:
                yield from shopping.buy(Wanted([step.item]), lambda: total - ctx.inventory[step.item])
        except NoTrader:
            ctx.land.failures.blame((self.kind, step.item))  # so that the next plan goes another way
            raise


def _likely_offers(trader: KnownTrader) -> list[Offer]:
    if trader.offers is not None:
        return [offer for offer in trader.offers if offer.stock]
    return [
        Offer(0, Stack(*trade.gives), tuple(Stack(*cost) for cost in trade.costs))
        for each in trade_sets(trader.profession)
        if each.level <= trader.rank
        for trade in each.trades
    ]


def _seconds_to_pay(ctx: Context, offer: Offer) -> float:
    """Earning is priced high, so that it sets about it only for what would otherwise take a long search."""
    if offer.gives.item == EMERALD:
        return EMERALD_SECONDS * offer.gives.count
    price = emeralds_in(offer.costs)
    each = _AN_EMERALD_HELD if ctx.inventory[EMERALD] >= max(price, 1) else _AN_EMERALD_LACKING
    return max(price, 1) * each + _OTHER_GOODS * (len(offer.costs) > 1)
