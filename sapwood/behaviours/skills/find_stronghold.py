"""Finding a stronghold."""

import math

from sapwood.behaviours.actions.crossing.go_to import go_to_dimension
from sapwood.behaviours.actions.endgame.descent import AT_HAND, descend
from sapwood.behaviours.actions.endgame.portals import eyes_lacking
from sapwood.behaviours.actions.endgame.stronghold import fetch_eyes, find_portal_room, known_portal
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.game.dimensions import OVERWORLD
from sapwood.trees import Script, phase

_TO_THROW = 2


class FindStronghold(Step):
    """Follow eyes of ender to the End's portal."""

    orders = (
        "find|locate [a|the] [nearest] stronghold",
        "find|locate [an|the] end portal",
        "look|search for [a|the] stronghold",
    )
    arrives = True

    def run(self, ctx: Context, job: Job) -> Script:
        yield from fetch_eyes(ctx, job)
        yield from go_to_dimension(ctx, job, OVERWORLD)
        portal = yield from find_portal_room(ctx, job, _TO_THROW)
        yield from phase("dig down to the portal", descend(ctx, job, portal))

    def done(self, ctx: Context, job: Job) -> bool:
        portal = known_portal(ctx)
        if not (
            portal and ctx.senses.dimension == OVERWORLD and math.dist(ctx.me.position, portal) <= AT_HAND
        ):
            return False
        job.result = f"found the portal at {written(portal)}, with {eyes_lacking(ctx, portal)} frames empty"
        return True
