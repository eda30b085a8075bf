"""A question that the agent can answer from what it senses and remembers."""

from abc import abstractmethod
from typing import Any

from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.mind.privacy import confidant_of


class Question(Step):
    """A step that only answers. It does so at once, and disturbs no work."""

    instant = True
    silent = True

    @abstractmethod
    def answer(self, ctx: Any, audience: str) -> str:
        """A sentence that is fit for the `audience`: a player who whispered, or `EVERYONE`."""

    def run(self, ctx: Any, job: Job) -> None:
        task, audience = job.task, confidant_of(job.task)
        job.result = self.answer(ctx, audience)
        is_reported = task and task.position == len(task.steps) - 1 and not _all_silent(ctx, job)
        if not (is_reported or (task and task.quiet)):
            ctx.conscious.voice.say(job.result, audience or None, job.cause)


def _all_silent(ctx: Any, job: Job) -> bool:
    return all(step.silent for step in ctx.conscious.steps(job.task))
