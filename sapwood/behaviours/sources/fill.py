"""Filling buckets with water, lava or milk, and bottles with water."""

from functools import partial

from sapwood.behaviours.actions.hunt import tend
from sapwood.behaviours.actions.inventory import holds
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.search import NotFound, easiest_source, may_take
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.game import solver
from sapwood.game.geometry import Pos, shift
from sapwood.game.mobs import MOBS
from sapwood.game.routing import Reach
from sapwood.trees import Failed, Script

_MOST_MISHAPS = 6


class Fill(Source):
    kind = "fill"

    def ways(self, version: str) -> list[solver.Gathering]:
        bottling = solver.Gathering(self.kind, "potion", ("water",), 1.0, consumes="glass_bottle")
        return [*solver.gatherings(self.kind), bottling]

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        fluids, item, (vessel,) = step.sources, step.item, step.uses
        deed = f"fill the {spoken(vessel)}"
        if fluids[0] in MOBS:
            return (yield from tend(ctx, fluids, vessel, item, total))
        mishaps = 0

        def open_to_the_air(pos: Pos) -> bool:
            return ctx.terrain.name(shift(pos, dy=1)).endswith("air") and may_take(ctx, pos)

        while (had := ctx.inventory[item]) < total:
            pos = yield from easiest_source(ctx, fluids, open_to_the_air)
            if pos is None:
                raise NotFound(fluids)
            yield from make_room(ctx, item, int(ctx.inventory[vessel] > 1))
            try:
                yield from trek(ctx, Reach(pos))
                yield from use_on(ctx, vessel, pos, deed)
                yield from confirm(partial(holds, ctx, item, had + 1), deed)
            except Failed:
                ctx.land.failures.blame(pos)
                mishaps += 1
                if mishaps > _MOST_MISHAPS or vessel not in ctx.inventory:
                    raise
