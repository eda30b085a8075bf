"""Shutting the body in on request."""

from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.cover import gaps, stock_up, wall_in
from sapwood.behaviours.skills.travel import standpoint
from sapwood.trees import Script


class WallIn(Step):
    """Shut yourself in with blocks, safe from mobs."""

    orders = ("wall [yourself] in", "hide")

    def run(self, ctx: Context, job: Job) -> Script:
        # Digging for blocks moves the body, which changes how many are needed.
        for _ in range(2):
            yield from stock_up(ctx, len(gaps(ctx.terrain, standpoint(ctx))))
        yield from wall_in(ctx)

    def done(self, ctx: Context, job: Job) -> bool:
        return not gaps(ctx.terrain, standpoint(ctx))
