"""Taking things from a chest."""

from sapwood.behaviours.actions.containers import allow, allowed, look_in, meant_chests, shut, take_out
from sapwood.behaviours.actions.inventory import portions
from sapwood.behaviours.actions.transfers import ALL, transferred
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, ItemStep, MaybePosition, Share
from sapwood.behaviours.words import spoken
from sapwood.game.groups import members
from sapwood.trees import Script, phase


class Withdraw(ItemStep):
    """Take items from a chest."""

    orders = (
        "withdraw [{count}] {item} [from] [the] [chest] [at {at}]",
        "withdraw|take|get [{count}] {item} from [the] chest [at {at}]",
    )
    item: Item
    count: Share = 1
    at: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> Script:
        items, taken = members(self.item), (yield from transferred(ctx, job))
        chests = [] if self.at else [pos for pos, seen in allowed(ctx) if not seen.keys().isdisjoint(items)]
        if job.trusted:  # an owner's word opens a chest, and nobody else's does
            chests += meant_chests(ctx, job, self.at)[:1]
        if not chests and not taken:
            raise Impossible(f"I know of no chest with {spoken(self.item)} that I may take from")
        for pos in dict.fromkeys(chests):
            if taken >= self.count != ALL:
                break
            contents = yield from phase("open the chest", look_in(ctx, pos))
            allow(ctx, pos)
            wanted = contents.total() if self.count == ALL else self.count - taken
            for item, count in portions(contents.items(), items, wanted):
                taken += yield from take_out(ctx, pos, item, count, job)
        yield from shut(ctx)
        if taken < max(self.count, 1):
            raise Impossible(
                f"there was {f'only {taken}' if taken else 'no'} {spoken(self.item)} in the chest"
            )
        job.result = f"took {taken} {spoken(self.item)}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and job.notes.get("moved", 0) >= max(self.count, 1)
