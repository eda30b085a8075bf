"""Smelting and cooking."""

from collections import Counter

from pydantic import field_validator

from sapwood.behaviours.actions.amounts import provide, share
from sapwood.behaviours.actions.inventory import portions
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, ItemStep, Share
from sapwood.behaviours.words import spoken
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.game.recipes import SMELTING, recipes_for
from sapwood.trees import Script


class Smelt(ItemStep):
    """Smelt or cook a raw item."""

    orders = ("smelt|cook [{count}] {item}",)
    attempts = 2
    item: Item
    count: Share = 1

    @field_validator("item")
    @classmethod
    def _can_be_smelted(cls, item: str) -> str:
        if not any(each in SMELTING or each in SMELTING.values() for each in members(item)):
            raise ValueError(f"A furnace does nothing with {spoken(item)}.")
        return item

    def run(self, ctx: Context, job: Job) -> Script:
        if "totals" not in job.notes:
            job.notes["totals"], job.notes["spared"] = self._settle(ctx)
            yield from job.save()
        spared = {item: min(count, ctx.inventory[item]) for item, count in job.notes["spared"].items()}
        yield from provide(ctx, job, {**spared, **job.notes["totals"]})

    def done(self, ctx: Context, job: Job) -> bool:
        totals = job.notes.get("totals", {})
        return bool(totals) and all(ctx.inventory[item] >= total for item, total in totals.items())

    def gains(self) -> dict[str, int]:
        products = {SMELTING[raw] for raw in members(self.item) if raw in SMELTING} or {self.item}
        return dict.fromkeys(products, self.count) if len(products) == 1 and self.count > 0 else {}

    def _settle(self, ctx: Context) -> tuple[dict[str, int], dict[str, int]]:
        """How many of each product to end with; and what is held that would make them some other way."""
        counts, named = ctx.inventory.counts, members(self.item)
        # "Smelt iron ingots" names what comes out, as people often do.
        raws = [raw for raw in SMELTING if raw in named] or [
            raw for raw in SMELTING if SMELTING[raw] in named
        ]
        wanted = share(raws[0], self.count, counts.total())
        batch = Counter(dict(portions(unpromised(ctx).items(), raws, wanted)))
        batch[raws[0]] += max(0, self.count - batch.total())
        if not batch.total():
            raise Impossible(f"I have no {spoken(raws[0])}")
        totals: dict[str, int] = {}
        for raw, count in (+batch).items():
            totals[SMELTING[raw]] = totals.get(SMELTING[raw], counts[SMELTING[raw]]) + count
        ways = (recipe for product in totals for recipe in recipes_for(product))
        others = {item for recipe in ways for choice in recipe.ingredients for item in choice}
        # Logs stay free, as they may be the only fuel.
        spared = [
            item for item in counts if item in others and item not in raws and not ITEMS[item].fuel_ticks
        ]
        return totals, {item: counts[item] for item in spared}
