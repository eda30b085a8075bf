"""Putting a region off limits."""

from sapwood.behaviours.actions.here import where_asker_is
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition
from sapwood.behaviours.words import written
from sapwood.game.geometry import shift

_PLOT = 16  # blocks each way that "protect here" covers


class Protect(Step):
    """Never dig or build between two corners, or around here."""

    orders = (
        "protect [from] {corner} [to] {opposite}",
        "protect here|this [area|place|house|building|base|farm|field|room]",
    )
    instant = True
    corner: MaybePosition = None
    opposite: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> None:
        if not job.trusted:
            raise Impossible("only an owner can protect a region")
        corner, opposite = self.corner, self.opposite
        if corner is None or opposite is None:
            middle = corner or opposite or where_asker_is(ctx, job)
            corner, opposite = shift(middle, -_PLOT, -_PLOT, -_PLOT), shift(middle, _PLOT, _PLOT, _PLOT)
        ctx.claims.protect(corner, opposite)
        ctx.conscious.instants.unsettle()  # A dig or a route that is under way may lie inside.
        job.notes["corners"] = corner, opposite
        job.result = f"I will leave {written(corner)} to {written(opposite)} as it is"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and not any(map(ctx.claims.may_alter, job.notes["corners"]))
