"""Throwing things away."""

from sapwood.behaviours.actions.give import stand_back, throw
from sapwood.behaviours.actions.inventory import aside
from sapwood.behaviours.actions.transfers import share_of
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, ItemStep, Share
from sapwood.game.groups import members
from sapwood.trees import Script, phase


class Drop(ItemStep):
    """Throw items on the ground."""

    orders = ("drop|toss|discard [{count}] {item}", "throw away [{count}] {item}")
    item: Item
    count: Share = 1

    def run(self, ctx: Context, job: Job) -> Script:
        total = share_of(ctx, job, self.item, self.count)
        yield from throw(ctx, job, self.item, total, lambda: aside(ctx))
        yield from phase("stand back", stand_back(ctx, members(self.item)))

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and job.notes.get("moved", 0) >= job.notes["total"]

    def reserves(self) -> dict[str, int]:
        return {self.item: self.count}
