"""Saying something."""

from typing import Annotated

from pydantic import Field

from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.conscious.voice import is_sayable
from sapwood.behaviours.context import Context
from sapwood.trees import Script

_ECHO_TICKS = 200


class Say(Step):
    """Say something in chat."""

    verbatim = True
    silent = True
    text: Annotated[str, Field(min_length=1, max_length=1000)]

    def run(self, ctx: Context, job: Job) -> Script:
        if not is_sayable(self.text):
            raise Impossible("chat takes none of those characters")
        if "queued" not in job.notes:
            ctx.say(self.text)
            job.notes["queued"] = True
            job.progress(note="waiting to speak")
        while ctx.conscious.voice.is_waiting(self.text):
            yield None
        if not (yield from wait_until(lambda: self.done(ctx, job), _ECHO_TICKS)):
            raise Impossible("the server did not show my line, so I may be muted")

    def done(self, ctx: Context, job: Job) -> bool:
        voice = ctx.conscious.voice
        return "queued" in job.notes and not (voice.is_waiting(self.text) or voice.is_unconfirmed(self.text))
