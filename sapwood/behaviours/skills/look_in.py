"""Telling what is in a chest."""

from sapwood.behaviours.actions.containers import look_in, shut, title
from sapwood.behaviours.actions.which_chest import ChestStep, ContainerName
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition
from sapwood.behaviours.words import spoken
from sapwood.trees import Script

_MOST_NAMED = 12


class LookIn(ChestStep):
    """Tell what a chest holds."""

    orders = (
        "look in|into|inside [the] chest [at {at}]",
        "check|inspect [the] chest [at {at}]",
        "look in|into|inside {container} [at {at}]",
    )
    at: MaybePosition = None
    container: ContainerName | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        meant, others = yield from self.chests(ctx, job)
        if (pos := next(iter(meant + others), None)) is None:
            raise Impossible(f"I see no {self.noun} nearby")
        contents = (yield from look_in(ctx, pos)).most_common()
        job.notes["seen"] = dict(contents)
        yield from shut(ctx)
        named = [f"{count} {spoken(item)}" for item, count in contents[:_MOST_NAMED]]
        if len(contents) > _MOST_NAMED:
            named.append(f"{len(contents) - _MOST_NAMED} more kinds")
        job.result = f"{title(ctx, pos)} holds {', '.join(named) or 'nothing'}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and "seen" in job.notes
