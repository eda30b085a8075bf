"""What an order lets it take that it would otherwise leave alone."""

from collections.abc import Iterable
from contextlib import AbstractContextManager

from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.mind.tasks import Urgency


def is_ordered(job: Job) -> bool:
    """Whether a job is an owner's or the program's, and not a stranger's or a goal of the agent's own."""
    return job.task is None or (job.trusted and job.task.priority is not Urgency.GOAL)


def was_named(job: Job, mob: str) -> bool:
    """Whether an order itself names a mob. A model that plans "I need leather" may name one unasked."""
    task = job.task
    if task is None or job.notes is not task.notes:  # it is a tree's step, or another skill's
        return is_ordered(job)
    return is_ordered(job) and spoken(mob) in spoken(f"{task.text} {task.request}").casefold()


def pointing_at(ctx: Context, job: Job, names: Iterable[str]) -> AbstractContextManager[None]:
    """Inside this `with`, crops of these names may be reaped, if the job `is_ordered`."""
    return ctx.claims.permit(names if is_ordered(job) else ())
