"""What the agent says of its tasks. Every word comes from the task's record, so none of it is a guess."""

import re
from collections.abc import Sequence

from py_trees.behaviour import Behaviour

from sapwood.behaviours.conscious.plans.branches import Branches
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.mind.tasks import State, Task, Tasks
from sapwood.trees import Status

MOST_NAMED = 3
_ME = re.compile(r"(?<!\S)me(?!\S)")

AGREED = "OK: "
"""How an order that is begun at once is acknowledged."""


def recite(steps: Sequence[Step]) -> str:
    """Steps as the agent says them back: the "me" of an order is "you" in its mouth."""
    return ", then ".join(str(step) if step.verbatim else _ME.sub("you", str(step)) for step in steps)


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def acknowledgement(task: Task, steps: Sequence[Step], at_once: bool) -> str:
    if not task.open:
        return sentence(f"I can't take that on: {task.reason}")
    if at_once and _silent(steps):
        return ""
    if at_once:
        return sentence(f"{AGREED}{recite(steps)}")
    return f'Queued: {recite(steps)}. To go first, an order ends with "now".'


def outcome(task: Task, steps: Sequence[Step]) -> str:
    """The final report; empty where whoever ended the task has already spoken."""
    match task.state:
        case State.DONE if not _silent(steps):
            return sentence(f"Done: {'; '.join(task.results) or recite(steps)}")
        case State.BLOCKED:
            attempt = recite([steps[task.position]]) if task.planned else f'do "{task.request}"'
            return sentence(f"I couldn't {attempt}: {task.reason}")
        case State.EXPIRED:
            return f'I gave up on "{task.text}": {task.reason}.'
    return ""


def status(tasks: Tasks, steps: Sequence[Step], branches: Branches, jobs: Sequence[Job]) -> str:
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
    elif task.planned:
        place = f" (step {task.position + 1} of {len(steps)})" if len(steps) > 1 else ""
        progress = f": {task.progress}" if str(task.progress) else ""
        now = sentence(f"Working on {recite([steps[task.position]])}{place}{progress}")
    else:
        now = f'Thinking about "{task.text}".'
    names = [f'"{task.text}"' + (" (paused)" if task.paused else "") for task in waiting[:MOST_NAMED]]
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


def _silent(steps: Sequence[Step]) -> bool:
    return all(step.silent for step in steps)
