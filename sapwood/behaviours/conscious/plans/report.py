"""What the agent says of its tasks. Every word comes from the task's record, so none of it is a guess."""

import re
from collections.abc import Sequence

from sapwood.behaviours.conscious.plans.step import Step
from sapwood.mind.tasks import State, Task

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


def _silent(steps: Sequence[Step]) -> bool:
    return all(step.silent for step in steps)
