"""Throwing things away."""

from sapwood.behaviours.actions.amounts import in_hand
from sapwood.behaviours.actions.give import stand_back, throw
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.room import aside
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, ItemStep, Share
from sapwood.behaviours.words import spoken
from sapwood.game.groups import members
from sapwood.trees import Failed, Script, phase


class Drop(ItemStep):
    """Throw items on the ground."""

    orders = ("drop|toss|discard [{count}] {item}", "throw away [{count}] {item}")
    item: Item
    count: Share = 1

    def run(self, ctx: Context, job: Job) -> Script:
        total = yield from in_hand(ctx, job, self.item, self.count)
        yield from throw(ctx, job, self.item, total, lambda: aside(ctx))
        left = held(ctx, self.item)
        yield from phase("stand back", stand_back(ctx, members(self.item)))
        if (back := held(ctx, self.item) - left) > 0:
            job.notes["moved"] -= min(back, total)
            raise Failed(f"I keep picking the {spoken(self.item)} up again")

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and job.notes.get("moved", 0) >= job.notes["total"]

    def reserves(self) -> dict[str, int]:
        return {self.item: self.count}
