"""Lighting an area."""

import math
from typing import Annotated

from pydantic import Field

from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.reach import Beside
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.notes import note_position
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.game.geometry import Pos
from sapwood.game.lighting import torch_spots
from sapwood.trees import Failed, Script


class Light(Step):
    """Put torches where it is dark nearby."""

    orders = ("light [up] [the|this area] [{radius}]", "light [up] here|around")
    radius: Annotated[int, Field(ge=1, le=32)] = 8

    def run(self, ctx: Context, job: Job) -> Script:
        around = note_position(ctx, job, "around", standpoint(ctx))

        def usable(pos: Pos) -> bool:
            return ctx.claims.may_alter(pos) and not ctx.land.failures.shuns(pos)

        spots = []
        for pos in torch_spots(ctx.terrain, around, self.radius, usable):
            spots.append(pos)
            yield None
        job.notes["spots"] = list(spots)
        yield from obtain(ctx, {"torch": len(spots)}, job)
        while spots:
            pos = min(spots, key=lambda spot: math.dist(spot, ctx.me.position))
            spots.remove(pos)
            try:
                yield from trek(ctx, Beside(pos))
                yield from place_block(ctx, "torch", pos, against="down", keep=True)
            except Failed:
                ctx.land.failures.blame(pos)
                raise
            job.notes["lit"] = job.notes.get("lit", 0) + 1
            job.progress(job.notes["lit"], job.notes["lit"] + len(spots))
        lit = job.notes.get("lit", 0)
        job.result = f"placed {lit} torch{'es' * (lit > 1)}" if lit else "no torch was needed"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and all(ctx.terrain.name((x, y, z)) == "torch" for x, y, z in job.notes["spots"])
