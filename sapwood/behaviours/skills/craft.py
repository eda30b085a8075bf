"""Making more of something."""

from sapwood.behaviours.actions.amounts import provide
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
        if "total" not in job.notes:
            job.notes["total"] = held(ctx, self.item) + self.count
            yield from job.save()
        yield from provide(ctx, job, {self.item: job.notes["total"]})

    def done(self, ctx: Context, job: Job) -> bool:
        return "total" in job.notes and held(ctx, self.item) >= job.notes["total"]

    def gains(self) -> dict[str, int]:
        return {self.item: self.count}
