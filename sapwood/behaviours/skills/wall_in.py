"""Shutting the body in on request."""

from sapwood.behaviours.actions.fight.stance import LIE_LOW
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.shelter import gaps, stay_put, stock_up, wall_in
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.trees import Script


class WallIn(Step):
    """Shut yourself in with blocks, safe from mobs."""

    orders = ("wall [yourself] in", "hide")
    stance = LIE_LOW

    def run(self, ctx: Context, job: Job) -> Script:
        # Digging for blocks moves the body, which changes how many are needed.
        for _ in range(2):
            yield from stock_up(ctx, len(gaps(ctx.terrain, standpoint(ctx))))
        yield from wall_in(ctx)
        stay_put(ctx)

    def done(self, ctx: Context, job: Job) -> bool:
        return not gaps(ctx.terrain, standpoint(ctx))
