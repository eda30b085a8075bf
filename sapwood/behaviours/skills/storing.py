"""Skills for chests: deposit, withdraw and look in."""

from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import ALL, Item, ItemStep, MaybePosition, Share, spoken, written
from sapwood.behaviours.skills.giving import share_of
from sapwood.behaviours.skills.labour.chests import (
    allow,
    allowed,
    chests_near,
    look_in,
    put_in,
    shut,
    take_out,
)
from sapwood.behaviours.skills.labour.pack import moved, portions
from sapwood.bridge.senses import tally
from sapwood.game.geometry import Pos
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.trees import Script

IN_THE_ROOM = 12  # "the chest" is no further off than this
_MOST_NAMED = 12


def meant_chests(ctx: Context, job: Job, at: Pos | None) -> list[Pos]:
    """What "the chest" may mean, likeliest first: those by whoever asked, or else those by the body."""
    if at is not None:
        return [at]
    if "chests" not in job.notes:
        asker = ctx.senses.player(job.requester)
        found = chests_near(ctx, asker.position, IN_THE_ROOM) if asker else []
        job.notes["chests"] = found or chests_near(ctx, ctx.me.position, IN_THE_ROOM)
    return [(x, y, z) for x, y, z in job.notes["chests"]]


def _chest(ctx: Context, job: Job, at: Pos | None) -> Pos:
    for pos in (*meant_chests(ctx, job, at), *(pos for pos, _ in allowed(ctx))):
        return pos
    raise Impossible("I see no chest nearby")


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
        pos = _chest(ctx, job, self.at)
        stored = yield from moved(ctx, job)
        carried = tally(ctx.inventory.slots)
        items = members(self.item) if self.item else [item for item in carried if not _is_gear(item)]
        total = share_of(ctx, job, self.item, self.count) if self.item else stored + carried.total()
        yield from look_in(ctx, pos)
        if ctx.conscious.is_owner(job.requester):
            allow(ctx, pos)
        left_over = 0
        for item, count in portions(carried.items(), items, total - stored):
            left_over += count - (yield from put_in(ctx, pos, item, count, job))
        yield from shut(ctx)
        stored = job.notes.get("moved", 0)
        if left_over:
            raise Impossible(f"the chest at {written(pos)} is full; {stored} went in and {left_over} did not")
        if self.item and stored < total:
            raise Impossible(f"I had only {stored} {spoken(self.item)} to put in")
        job.result = f"put {stored} {spoken(self.item or 'items')} in the chest at {written(pos)}"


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
        items, taken = members(self.item), (yield from moved(ctx, job))
        chests = [] if self.at else [pos for pos, seen in allowed(ctx) if not seen.keys().isdisjoint(items)]
        if ctx.conscious.is_owner(job.requester):  # an owner's word opens a chest, and nobody else's does
            chests += meant_chests(ctx, job, self.at)[:1]
        if not chests and not taken:
            raise Impossible(f"I know of no chest with {spoken(self.item)} that I may take from")
        for pos in dict.fromkeys(chests):
            if taken >= self.count != ALL:
                break
            contents = yield from look_in(ctx, pos)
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


class LookIn(Step):
    """Tell what a chest holds."""

    orders = ("look in|into|inside [the] chest [at {at}]", "check|inspect [the] chest [at {at}]")
    at: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> Script:
        pos = _chest(ctx, job, self.at)
        contents = (yield from look_in(ctx, pos)).most_common()
        yield from shut(ctx)
        named = [f"{count} {spoken(item)}" for item, count in contents[:_MOST_NAMED]]
        if len(contents) > _MOST_NAMED:
            named.append(f"{len(contents) - _MOST_NAMED} more kinds")
        job.result = f"the chest at {written(pos)} holds {', '.join(named) or 'nothing'}"


def _is_gear(name: str) -> bool:
    item = ITEMS.get(name)
    return item is not None and bool(item.durability or (item.food and not item.unsafe) or name == "torch")
