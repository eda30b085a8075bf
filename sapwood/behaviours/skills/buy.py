"""Buying from a villager or the wandering trader.

It asks the traders whose profession may have the item. If it lacks the emeralds, it earns them by selling
whatever is quickest to get. If the item comes at a higher level, it trades with that villager until then.
It waits for the morning and for fresh stock, and tries up to three villages.
"""

from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.permission import is_ordered
from sapwood.behaviours.actions.trade.prospects import Wanted
from sapwood.behaviours.actions.trade.shopping import Shopping
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count, Item, ItemStep
from sapwood.behaviours.words import spoken
from sapwood.game.enchantments import read_enchantment
from sapwood.game.groups import members
from sapwood.game.trading import EMERALD, WANDERER, sellers
from sapwood.trees import Script


class Buy(ItemStep):
    """Buy from a villager; earns the emeralds."""

    orders = ("buy|purchase [{count}] {item} [with {enchantment}]", "trade for [{count}] {item}")
    patient = True
    attempts = 1
    item: Item
    count: Count = 1
    enchantment: Annotated[str, AfterValidator(read_enchantment)] | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        total = job.notes.setdefault("total", self._held(ctx) + self.count)
        is_stocked = any(set(sellers().get(item, ())) - {WANDERER} for item in self._wanted.items)
        shopping = Shopping(ctx, job, thorough=True, invited=is_ordered(job), roving=is_stocked)

        def lacking() -> int:
            job.progress(min(max(self._held(ctx) - total + self.count, 0), self.count), self.count)
            return int(total - self._held(ctx))

        if not (is_stocked or shopping.traders()):
            is_rare = any(item in sellers() for item in self._wanted.items)
            who = (
                "only a wandering trader sells that, and I see none" if is_rare else "no villager sells that"
            )
            raise Impossible(who)
        yield from shopping.earn(total) if self.item == EMERALD else shopping.buy(self._wanted, lacking)
        job.result = f"bought {self._held(ctx) - total + self.count} {spoken(self.item)}"

    def done(self, ctx: Context, job: Job) -> bool:
        return "total" in job.notes and self._held(ctx) >= job.notes["total"]

    def gains(self) -> dict[str, int]:
        return {self.item: self.count}

    @property
    def _wanted(self) -> Wanted:
        is_a_book = self.enchantment and self.item == "book"
        return Wanted(members("enchanted_book" if is_a_book else self.item), self.enchantment)

    def _held(self, ctx: Context) -> int:
        if self.enchantment:
            return sum(stack.count for stack in ctx.inventory.special if self._wanted.matches(stack))
        return sum(ctx.inventory[item] for item in self._wanted.items)
