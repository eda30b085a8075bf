"""Throwing items and moving them in and out of chests, so that none is ever moved twice."""

from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.results import LAG_TICKS
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Failure
from sapwood.bridge.commands import Toss, Transfer
from sapwood.trees import Script

ALL = -1
"""The count that "all" stands for."""


def share_of(ctx: Context, job: Job, item: str, count: int) -> int:
    """How many a job is to part with, settled when it first asks. It must have them all."""
    if "total" not in job.notes:
        have = held(ctx, item)
        if have < max(count, 1):
            raise Impossible(f"I have {f'only {have}' if have else 'no'} {spoken(item)}")
        job.notes["total"] = have if count == ALL else count
    return int(job.notes["total"])


def transferred(ctx: Context, job: Job) -> Script[int]:
    """How many items `transfer` has moved for a job, with any that an interruption left under way."""
    if "moving" in job.notes:
        yield from ctx.wait(LAG_TICKS)
        _settle(ctx, job)
    return int(job.notes.get("moved", 0))


def transfer(ctx: Context, job: Job, command: Toss | Transfer, total: int) -> Script[int]:
    """Throw or transfer items toward a job's `total`, and return how many really went.

    The attempt is saved before it is made, so that no interruption or restart can make it happen twice.
    """
    inward = isinstance(command, Transfer) and command.to == "inventory"
    before = job.notes.setdefault("moved", 0)
    job.notes["moving"] = [command.item, ctx.inventory[command.item], command.count, inward]
    job.progress(before, total, f"moving {spoken(command.item)}")
    if (yield from ctx.do(command)).failure is Failure.LOST:
        yield from ctx.wait(LAG_TICKS)
    _settle(ctx, job)
    job.progress(job.notes["moved"], total)
    return int(job.notes["moved"] - before)


def _settle(ctx: Context, job: Job) -> None:
    item, had, most, inward = job.notes.pop("moving")
    change = ctx.inventory[item] - had
    job.notes["moved"] += max(0, min(most, change if inward else -change))
