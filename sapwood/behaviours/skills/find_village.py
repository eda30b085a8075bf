"""Finding a village: the nearest that it has seen, or else by a long walk."""

import math

from sapwood.behaviours.actions.trade.village import find_village, middle_of
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.game.geometry import feet_cell
from sapwood.game.trading import VILLAGER
from sapwood.trees import Script

_AMONG = 48


class FindVillage(Step):
    """Go to a village; searches if need be."""

    orders = (
        "find|locate|visit [me|us] [a|the|some] [nearest|closest] village|villages|villagers",
        "look|search|explore for [a|the|some] [nearest|closest] village|villages|villagers",
        "go|head|walk to a village",
    )
    arrives = True
    attempts = 1

    def run(self, ctx: Context, job: Job) -> Script:
        middle = middle_of(ctx, (yield from find_village(ctx, job.notes)))
        if ctx.mind.places.find("village") is None:
            ctx.mind.places.mark("village", feet_cell(ctx.me.position), ctx.land.dimension)
        job.result = f"found a village at {written(middle)}"

    def done(self, ctx: Context, job: Job) -> bool:
        villagers = (each for each in ctx.senses.entities if each.name == VILLAGER)
        return job.finished and any(math.dist(each.position, ctx.me.position) <= _AMONG for each in villagers)

    def __str__(self) -> str:
        return "find a village"
