"""What an order lets it take that it would otherwise leave alone."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.mind.tasks import Urgency


def is_ordered(job: Job) -> bool:
    """Whether a job is an owner's or the program's, and not a stranger's or a goal of the agent's own."""
    return job.task is None or (job.trusted and job.task.priority is not Urgency.GOAL)


def pointing_at(ctx: Context, job: Job, names: Iterable[str]) -> AbstractContextManager[None]:
    """Inside this `with`, crops of these names may be reaped, if the job `is_ordered`."""
    return ctx.claims.permit(names if is_ordered(job) else ())
