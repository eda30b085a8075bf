"""Getting any item."""

from sapwood.behaviours.actions.get.obtain import see_to
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.reserve import promised
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count, Item, ItemStep
from sapwood.trees import Script


class Obtain(ItemStep):
    """Get any item; gathers and crafts all it takes."""

    orders = ("get|obtain|gather|collect [{count}] {item} [nearby]", "hunt for [{count}] {item}")
    attempts = 2
    item: Item
    count: Count = 1

    def run(self, ctx: Context, job: Job) -> Script:
        kept = promised(ctx, besides=self.item)
        yield from see_to(ctx, {**kept, self.item: self._to_hold(ctx, job)}, job)

    def done(self, ctx: Context, job: Job) -> bool:
        return held(ctx, self.item) >= self._to_hold(ctx, job)

    def _to_hold(self, ctx: Context, job: Job) -> int:
        """Food that has been eaten since it was asked for counts as got."""
        if self.item != "food":
            return self.count
        meals = ctx.knowledge.meals.eaten
        return self.count - max(0, meals - int(job.notes.setdefault("meals", meals)))
