"""Making more of something."""

from sapwood.behaviours.actions.get.obtain import see_to
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count, Item, ItemStep
from sapwood.trees import Script


class Craft(ItemStep):
    """Make count more, getting what is missing."""

    orders = ("craft|make [{count}] {item}",)
    attempts = 2
    item: Item
    count: Count = 1

    def run(self, ctx: Context, job: Job) -> Script:
        total = job.notes.setdefault("total", held(ctx, self.item) + self.count)
        yield from see_to(ctx, {self.item: total}, job)

    def done(self, ctx: Context, job: Job) -> bool:
        return "total" in job.notes and held(ctx, self.item) >= job.notes["total"]
