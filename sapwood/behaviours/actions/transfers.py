"""Throwing items and moving them in and out of chests, so that none is ever moved twice."""

from sapwood.behaviours.actions.results import LAG_TICKS
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Failure
from sapwood.bridge.commands import Toss, Transfer
from sapwood.trees import Failed, Script

ALL = -1
"""The count that "all" stands for."""
SOME = -2
"""The count that "some" stands for: a handful, or fewer if that is all there is."""

_SAVES, _BETWEEN_SAVES = 3, 40


def transferred(ctx: Context, job: Job) -> Script[int]:
    """How many items `transfer` has moved for a job, with any that an interruption left under way."""
    if "moving" in job.notes:
        yield from ctx.wait(LAG_TICKS)
        _settle(ctx, job)
    return int(job.notes.get("moved", 0))


def transfer(ctx: Context, job: Job, command: Toss | Transfer, total: int) -> Script[int]:
    """Throw or transfer items toward a job's `total`, and return how many really went.

    How many are held is on disk before the command is given. Whatever cuts it short, even a kill, the
    inventory then shows how far it got.
    """
    before = job.notes.setdefault("moved", 0)
    job.progress(before, total, f"moving {spoken(command.item)}")
    yield from _write_ahead(ctx, job, command)
    picked_up = ctx.knowledge.pickups.own[command.item]
    try:
        result = yield from ctx.do(command)
    except GeneratorExit:
        _settle_if_plain(ctx, job, command)
        raise
    if result.failure is Failure.LOST:
        yield from ctx.wait(LAG_TICKS)
    # What it picked up meanwhile would hide as much of the move, and that part would be made again.
    job.notes["moving"][1] += ctx.knowledge.pickups.own[command.item] - picked_up
    _settle(ctx, job)
    job.progress(job.notes["moved"], total)
    return int(job.notes["moved"] - before)


def _write_ahead(ctx: Context, job: Job, command: Toss | Transfer) -> Script:
    inward = isinstance(command, Transfer) and command.to == "inventory"
    noted = None
    try:
        while noted != ctx.inventory[command.item]:  # It may pick one up while it waits.
            noted = ctx.inventory[command.item]
            job.notes["moving"] = [command.item, noted, command.count, inward]
            job.notes["carrying"] = ctx.inventory.counts.total()
            yield from _save(ctx, job)
    except BaseException:
        del job.notes["moving"]
        raise


def _save(ctx: Context, job: Job) -> Script:
    for _ in range(_SAVES):
        if (yield from job.save()):
            return
        yield from ctx.wait(_BETWEEN_SAVES)
    raise Failed("I cannot write to my memory file, so a restart could make me do it twice")


def inventory_can_tell(ctx: Context, job: Job) -> bool:
    """Whether all else that is carried is as it was before the move under way, as it is not after a death."""
    item, had, _, _ = job.notes["moving"]
    return bool(0 < job.notes.get("carrying", 0) - had == ctx.inventory.counts.total() - ctx.inventory[item])


def _settle_if_plain(ctx: Context, job: Job, command: Toss | Transfer) -> None:
    """Count an interrupted move now if it has been answered, as what interrupts may change the inventory."""
    if ctx.me.health > 0 and _moved(ctx, job) == command.count:
        _settle(ctx, job)


def _moved(ctx: Context, job: Job) -> int:
    item, had, most, inward = job.notes["moving"]
    change = ctx.inventory[item] - had
    return int(max(0, min(most, change if inward else -change)))


def _settle(ctx: Context, job: Job) -> None:
    item, _, most, inward = job.notes["moving"]
    if not (inward or ctx.inventory.counts) and job.notes.get("carrying", 0) > most:
        raise Impossible(f"I lost all that I had just then, and cannot tell if the {spoken(item)} went first")
    job.notes["moved"] += _moved(ctx, job)
    del job.notes["moving"]
