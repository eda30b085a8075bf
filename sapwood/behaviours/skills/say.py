"""Saying something."""

from typing import Annotated

from pydantic import Field

from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.trees import Script


class Say(Step):
    """Say something in chat."""

    verbatim = True
    silent = True
    text: Annotated[str, Field(min_length=1, max_length=1000)]

    def run(self, ctx: Context, job: Job) -> Script:
        if "queued" not in job.notes:
            ctx.say(self.text)
            job.notes["queued"] = True
            job.progress(note="waiting to speak")
        while not self.done(ctx, job):
            yield None

    def done(self, ctx: Context, job: Job) -> bool:
        """A server does not echo a line to its sender, so the most that can be known is that it was sent."""
        return "queued" in job.notes and not ctx.conscious.voice.is_waiting(self.text)
