"""Putting things in a chest."""

from collections import Counter

from sapwood.behaviours.actions.containers import allow, look_in, put_in, shut, the_chest
from sapwood.behaviours.actions.inventory import fits, to_part_with
from sapwood.behaviours.actions.transfers import ALL, share_of, transferred
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, ItemStep, MaybePosition, Share
from sapwood.behaviours.words import spoken, written
from sapwood.bridge import Inventory
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.trees import Failed, Script, phase


class Deposit(ItemStep):
    """Put items in a chest; with no item, all but gear and food."""

    orders = (
        "deposit|store|stash [{count}] {item} [in|into] [the] [chest] [at {at}]",
        "deposit|store|stash everything|all [in|into] [the] [chest] [at {at}]",
        "put [{count}] {item} in|into [the] chest [at {at}]",
    )
    item: Item | None = None
    count: Share = ALL
    at: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> Script:
        pos = the_chest(ctx, job, self.at)
        stored = yield from transferred(ctx, job)
        total = share_of(ctx, job, self.item, self.count) if self.item else None
        yield from phase("open the chest", look_in(ctx, pos))
        if job.trusted:
            allow(ctx, pos)
        carried = self._carried(ctx)
        total = job.notes["total"] = stored + carried.counts.total() if total is None else total
        left_over: Counter[str] = Counter()
        for item, count in to_part_with(carried, carried.counts, total - stored):
            left_over[item] = count - (yield from put_in(ctx, pos, item, count, job))
        window = ctx.senses.window
        yield from shut(ctx)
        stored = job.notes.get("moved", 0)
        if window and any(fits(window.slots, item) for item in +left_over):
            raise Failed(f"the chest at {written(pos)} did not take it")
        if lost := left_over.total():
            raise Impossible(f"the chest at {written(pos)} is full; {stored} went in and {lost} did not")
        if stored < total:
            raise Impossible(f"I had only {stored} {spoken(self.item or 'items')} to put in")
        job.result = f"put {stored} {spoken(self.item or 'items')} in the chest at {written(pos)}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and job.notes.get("moved", 0) >= job.notes["total"]

    def reserves(self) -> dict[str, int]:
        return {self.item: self.count} if self.item else {}

    def _carried(self, ctx: Context) -> Inventory:
        """What the order may mean. "Everything" leaves out what is enchanted or named."""
        stacks = filter(None, ctx.inventory.slots)
        if self.item:
            return Inventory(tuple(stack for stack in stacks if stack.item in members(self.item)))
        return Inventory(tuple(stack for stack in stacks if not (stack.special or _is_gear(stack.item))))


def _is_gear(name: str) -> bool:
    item = ITEMS.get(name)
    return item is not None and bool(item.durability or (item.food and not item.unsafe) or name == "torch")
