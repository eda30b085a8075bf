"""Climbing out of reach on request."""

from typing import Annotated

from pydantic import Field

from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.cover import pillar_up, stock_up
from sapwood.behaviours.skills.fields import Count
from sapwood.behaviours.skills.travel import standpoint
from sapwood.trees import Script

_HIGHEST = 64


class PillarUp(Step):
    """Go up on a pillar of blocks, out of reach of mobs."""

    orders = ("pillar|tower [up] [{height}] [blocks|block]",)

    height: Annotated[Count, Field(le=_HIGHEST)] = 3

    def run(self, ctx: Context, job: Job) -> Script:
        climbed = standpoint(ctx)[1] - job.notes.get("foot", standpoint(ctx)[1])
        yield from stock_up(ctx, self.height - max(climbed, 0))
        foot = job.notes.setdefault("foot", standpoint(ctx)[1])
        yield from pillar_up(ctx, foot + self.height)

    def done(self, ctx: Context, job: Job) -> bool:
        job.result = f"pillared up {self.height} blocks"
        return "foot" in job.notes and standpoint(ctx)[1] >= job.notes["foot"] + self.height

    def __str__(self) -> str:
        return f"pillar up {self.height} blocks"
