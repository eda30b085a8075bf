"""Selling to a villager. It sells whole lots and never more than it was told, and gets any that it lacks."""

from functools import partial

from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.permission import is_ordered
from sapwood.behaviours.actions.trade.deal import deal
from sapwood.behaviours.actions.trade.prospects import Wanted
from sapwood.behaviours.actions.trade.shopping import Shopping
from sapwood.behaviours.actions.transfers import ALL
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traders import KnownTrader
from sapwood.behaviours.skills.fields import Item, ItemStep, Share
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Offer
from sapwood.game.groups import members
from sapwood.game.trading import buyers
from sapwood.trees import Failed, Script


class Sell(ItemStep):
    """Sell to a villager for emeralds."""

    orders = ("sell [{count}] {item}", "trade [{count}] {item} for emerald|emeralds")
    patient = True
    attempts = 1
    item: Item
    count: Share = ALL

    def run(self, ctx: Context, job: Job) -> Script:
        notes, items = job.notes, members(self.item)
        if not notes.setdefault("left", self.count if self.count > 0 else held(ctx, self.item)):
            raise Impossible(f"I have no {spoken(self.item)}")
        is_bought = any(item in buyers() for item in items)
        shopping = Shopping(ctx, job, thorough=True, invited=is_ordered(job), roving=is_bought)
        if not (is_bought or shopping.traders()):
            raise Impossible("no villager buys that")
        take = partial(self._sell_to, ctx, job, shopping)
        yield from shopping.sell(Wanted(items), take, lambda: notes["left"])
        emeralds = f"{notes['earned']} emerald{'s' * (notes['earned'] > 1)}"
        job.result = f"sold {notes['sold']} {spoken(self.item)} for {emeralds}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and job.notes.get("sold", 0) > 0

    def reserves(self) -> dict[str, int]:
        return {self.item: self.count}

    def _sell_to(
        self, ctx: Context, job: Job, shopping: Shopping, trader: KnownTrader, offer: Offer
    ) -> Script:
        notes, lot = job.notes, offer.costs[0]

        def count(sale: Offer) -> None:
            notes["left"] -= sale.costs[0].count
            notes["sold"] = notes.get("sold", 0) + sale.costs[0].count
            notes["earned"] = notes.get("earned", 0) + sale.gives.count
            job.progress(notes["sold"], notes["sold"] + notes["left"])

        if not (times := min(notes["left"] // lot.count, offer.stock or 0)):
            if "sold" not in notes:
                raise Impossible(f"the {spoken(trader.profession)} buys {lot.count} at a time")
            notes["left"] = 0
            return
        left = notes["left"]
        yield from shopping.fetch({lot.item: lot.count * times})
        yield from deal(ctx, trader, offer, times, count)
        if notes["left"] == left:
            raise Failed(f"the {spoken(trader.profession)}'s offer has changed")
