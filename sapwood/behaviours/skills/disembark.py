"""Getting out of a boat."""

from sapwood.behaviours.actions.move.boat import take_boat_back
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Jump
from sapwood.trees import Script


class Disembark(Step):
    """Get out of a boat."""

    orders = ("disembark", "get|step|hop out of the|your|that boat", "leave|exit the|your|that boat")
    personal = True

    def run(self, ctx: Context, job: Job) -> Script:
        yield from take_boat_back(ctx)
        if ctx.me.riding is not None:
            yield from ctx.do(Jump())

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and ctx.me.riding is None

    def __str__(self) -> str:
        return "get out of the boat"
