"""Skills that make more of something: craft and smelt."""

from pydantic import field_validator

from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import ALL, Count, Item, ItemStep, Share, spoken
from sapwood.behaviours.skills.labour.pack import held
from sapwood.behaviours.skills.obtain import obtain
from sapwood.game.groups import members
from sapwood.game.recipes import SMELTING
from sapwood.trees import Script


class Craft(ItemStep):
    """Make count more, getting what is missing."""

    orders = ("craft|make [{count}] {item}",)
    attempts = 2
    item: Item
    count: Count = 1

    def run(self, ctx: Context, job: Job) -> Script:
        total = job.notes.setdefault("total", held(ctx, self.item) + self.count)
        yield from obtain(ctx, {self.item: total}, job)

    def done(self, ctx: Context, job: Job) -> bool:
        return "total" in job.notes and held(ctx, self.item) >= job.notes["total"]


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
        if "total" not in job.notes:
            # "Smelt iron ingots" names what comes out, as people often do.
            raws = [raw for raw in SMELTING if raw in members(self.item)]
            raws = raws or [raw for raw, result in SMELTING.items() if result in members(self.item)]
            raw = max(raws, key=ctx.inventory.__getitem__)
            count = ctx.inventory[raw] if self.count == ALL else self.count
            if not count:
                raise Impossible(f"I have no {spoken(raw)}")
            job.notes.update(result=SMELTING[raw], total=ctx.inventory[SMELTING[raw]] + count)
        yield from obtain(ctx, {job.notes["result"]: job.notes["total"]}, job)

    def done(self, ctx: Context, job: Job) -> bool:
        return "total" in job.notes and ctx.inventory[job.notes["result"]] >= job.notes["total"]
