"""Getting things for whoever asked."""

from contextlib import suppress

from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.give import hand_over, was_picked_up
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count, Item, ItemStep
from sapwood.game.groups import count_held
from sapwood.game.stacks import tally
from sapwood.trees import Script


class Bring(ItemStep):
    """Obtain, then give to whoever asked."""

    orders = ("bring|fetch [me] [{count}] {item}", "get me [{count}] {item}")
    item: Item
    count: Count = 1

    def run(self, ctx: Context, job: Job) -> Script:
        if not job.notes.get("moved") and "moving" not in job.notes:
            if special := count_held(tally(ctx.inventory.special), self.item):
                with suppress(Impossible):  # It parts with those only if no plain one can be had.
                    yield from obtain(ctx, {self.item: self.count + special}, job)
            yield from obtain(ctx, {self.item: self.count}, job)
        yield from hand_over(ctx, job, job.requester, self.item, self.count)

    def done(self, ctx: Context, job: Job) -> bool:
        return was_picked_up(job)

    def reserves(self) -> dict[str, int]:
        return {self.item: self.count}
