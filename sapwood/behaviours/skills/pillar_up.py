"""Climbing out of reach on request."""

from typing import Annotated

from pydantic import Field

from sapwood.behaviours.actions.fight.stance import LIE_LOW
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.notes import stay_in_dimension
from sapwood.behaviours.actions.shelter import pillar_up, stay_put, stock_up
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count
from sapwood.trees import Script

_HIGHEST = 64


class PillarUp(Step):
    """Go up on a pillar of blocks, out of reach of mobs."""

    orders = ("pillar|tower [up] [{height}] [blocks|block]",)
    stance = LIE_LOW

    height: Annotated[Count, Field(le=_HIGHEST)] = 3

    def run(self, ctx: Context, job: Job) -> Script:
        stay_in_dimension(ctx, job)
        climbed = standpoint(ctx)[1] - job.notes.get("foot", standpoint(ctx)[1])
        yield from stock_up(ctx, self.height - max(climbed, 0))
        foot = job.notes.setdefault("foot", standpoint(ctx)[1])
        yield from pillar_up(ctx, foot + self.height)
        stay_put(ctx)

    def done(self, ctx: Context, job: Job) -> bool:
        job.result = f"pillared up {self.height} blocks"
        return "foot" in job.notes and standpoint(ctx)[1] >= job.notes["foot"] + self.height

    def __str__(self) -> str:
        return f"pillar up {self.height} blocks"
