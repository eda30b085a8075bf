"""Telling what is in a chest."""

from sapwood.behaviours.actions.containers import look_in, shut, the_chest
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition
from sapwood.behaviours.words import spoken, written
from sapwood.trees import Script

_MOST_NAMED = 12


class LookIn(Step):
    """Tell what a chest holds."""

    orders = ("look in|into|inside [the] chest [at {at}]", "check|inspect [the] chest [at {at}]")
    at: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> Script:
        pos = the_chest(ctx, job, self.at)
        contents = (yield from look_in(ctx, pos)).most_common()
        job.notes["seen"] = dict(contents)
        yield from shut(ctx)
        named = [f"{count} {spoken(item)}" for item, count in contents[:_MOST_NAMED]]
        if len(contents) > _MOST_NAMED:
            named.append(f"{len(contents) - _MOST_NAMED} more kinds")
        job.result = f"the chest at {written(pos)} holds {', '.join(named) or 'nothing'}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and "seen" in job.notes
