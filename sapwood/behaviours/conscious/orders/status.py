"""The answer to "status"."""

from collections.abc import Sequence

from py_trees.behaviour import Behaviour

from sapwood.behaviours.conscious.plans.branches import Branches
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.report import recite, sentence
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.mind.privacy import may_hear_of
from sapwood.mind.tasks import Task, Tasks
from sapwood.trees import Status

MOST_NAMED = 3
PRIVATE = "a private errand"


def status(
    tasks: Tasks, steps: Sequence[Step], branches: Branches, jobs: Sequence[Job], audience: str
) -> str:
    """What is being done and what waits, given the primary task's `steps` and the `jobs` in hand."""
    task, waiting, branch = tasks.primary, tasks.waiting, branches.current
    if branch is not None and (task is None or branch.status is Status.RUNNING):
        now = sentence(": ".join([f"Working on {branch.name}", *_doing(branch, jobs)]))
        task, waiting, branch = None, [task, *waiting] if task else waiting, None
    elif task is None and branches.held:
        held, why = next(iter(branches.held.items()))
        now = f'"{held.name}" is {why}; say "resume".'
    elif task is None:
        now = 'Paused; say "resume".' if tasks.paused else "Nothing in hand." if waiting else "I'm idle."
    elif not may_hear_of(audience, task):
        now = f"Working on {PRIVATE}."
    elif task.planned:
        place = f" (step {task.position + 1} of {len(steps)})" if len(steps) > 1 else ""
        progress = f": {task.progress}" if str(task.progress) else ""
        now = sentence(f"Working on {recite([steps[task.position]])}{place}{progress}")
    else:
        now = f'Thinking about "{task.text}".'
    names = [_title(task, audience) + _hindrance(tasks, task, audience) for task in waiting[:MOST_NAMED]]
    if len(waiting) > MOST_NAMED:
        names.append(f"{len(waiting) - MOST_NAMED} more")
    if branch is not None:
        names.append(f'"{branch.name}"')
    return f"{now} Waiting: {', '.join(names)}." if names else now


def _doing(branch: Behaviour, jobs: Sequence[Job]) -> list[str]:
    """The skill that a branch is running and its progress, or else its deepest running node."""
    job = next((job for job in jobs if job.skill and not job.task), None)
    tip = branch.tip() or branch
    parts = [recite([job.skill]), str(job.shown)] if job and job.skill else [tip.name]
    return [part for part in parts if part not in ("", branch.name)]


def _hindrance(tasks: Tasks, task: Task, audience: str) -> str:
    if task.paused:
        return " (paused)"
    is_put_off = task not in tasks.pressing and task.reason
    return f" ({task.reason})" if is_put_off and may_hear_of(audience, task) else ""


def _title(task: Task, audience: str) -> str:
    return f'"{task.text}"' if may_hear_of(audience, task) else PRIVATE
