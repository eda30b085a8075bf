"""Filling buckets with water, lava or milk."""

from functools import partial

from sapwood.behaviours.actions.hunt import tend
from sapwood.behaviours.actions.inventory import holds, make_room
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.search import NotFound, easiest_source, may_take
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import solver
from sapwood.game.geometry import Pos, shift
from sapwood.game.mobs import MOBS
from sapwood.game.routing import Reach
from sapwood.trees import Failed, Script

_MOST_MISHAPS = 6


class Fill(Source):
    kind = "fill"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        fluids, item = step.sources, step.item
        if fluids[0] in MOBS:
            return (yield from tend(ctx, fluids, "bucket", item, total))
        mishaps = 0

        def open_to_the_air(pos: Pos) -> bool:
            return ctx.terrain.name(shift(pos, dy=1)).endswith("air") and may_take(ctx, pos)

        while (had := ctx.inventory[item]) < total:
            pos = yield from easiest_source(ctx, fluids, open_to_the_air)
            if pos is None:
                raise NotFound(fluids)
            yield from make_room(ctx, item, int(ctx.inventory["bucket"] > 1))
            try:
                yield from trek(ctx, Reach(pos))
                yield from use_on(ctx, "bucket", pos, "fill the bucket")
                yield from confirm(partial(holds, ctx, item, had + 1), "fill the bucket")
            except Failed:
                ctx.land.failures.blame(pos)
                mishaps += 1
                if mishaps > _MOST_MISHAPS or "bucket" not in ctx.inventory:
                    raise
