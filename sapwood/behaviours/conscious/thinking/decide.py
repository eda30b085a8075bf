"""The step with which a plan looks first and decides afterwards."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.step import Impossible, Step
from sapwood.trees import Script

_CONDITION = re.compile(r"\b(?:if|unless|otherwise|in case)\b", re.IGNORECASE)


class Decide(Step):
    """Put it after steps that look; you will be asked again with what they found."""

    def run(self, ctx: Any, job: Job) -> Script:
        if job.task is None:
            raise Impossible("only a model's plan can stop to decide")
        ctx.orchestrator.think.reconsider(job.task)
        while True:  # Its plan has been replaced, and so this node will be.
            yield None

    def __str__(self) -> str:
        return "decide what to do"


def up_to_the_decision(steps: Sequence[Step]) -> list[Step]:
    """What follows a `Decide` is a guess, and one with nothing before it has nothing to go on."""
    end = next((index for index, step in enumerate(steps) if isinstance(step, Decide) and index), len(steps))
    before = [step for step in steps[:end] if not isinstance(step, Decide)]
    return [*before, *steps[end : end + 1]] if before else []


def with_its_decision(request: str, steps: Sequence[Step], looks: Collection[str]) -> list[Step]:
    """A small model often looks for an "if", and then acts, or stops, whatever it has found."""
    looking = [index for index, step in enumerate(steps) if step.verb in looks]
    if looking and _CONDITION.search(request) and not isinstance(steps[-1], Decide):
        return [*steps[: looking[-1] + 1], Decide()]
    return list(steps)
