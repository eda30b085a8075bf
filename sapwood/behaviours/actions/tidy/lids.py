"""Covering its holes from above."""

import math
from collections.abc import Callable

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.holes import filling
from sapwood.behaviours.actions.move.reach import Beside, in_reach
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.actions.stations import is_occupied
from sapwood.behaviours.actions.tidy.attempts import EFFORT, attempt, fetch_dirt
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traces import Trace, Traces
from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script

_SPARE_TURNS = 24  # for the holes that it makes on the way, and the middle of a wide one


class _AtTheRim(Beside):
    def __init__(self, lid: Pos, traces: Traces) -> None:
        super().__init__(lid)
        self._traces = traces

    def is_outside(self, pos: Pos) -> bool:
        lid = self.cells[0]
        return pos[1] >= lid[1] and pos[::2] != lid[::2] and not self._traces.is_dug_out(shift(pos, dy=1))

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return self.is_outside(pos) and super().reached(terrain, pos)


def is_worth_covering(ctx: Context, hole: Trace) -> bool:
    """To dig dirt for a dent would only move it."""
    return ctx.land.traces.opening(hole)[1] > 1 or filling(ctx) is not None


def cover(ctx: Context, due: Callable[[], list[Trace]]) -> Script:
    """Put a lid on each hole, level with the ground around it."""
    for _ in range(2 * len(due()) + _SPARE_TURNS):
        if not (left := due()):
            break
        hole = min(left, key=lambda hole: math.dist(hole.at, ctx.me.position))
        yield from attempt(ctx, hole, _cover(ctx, hole))


def _cover(ctx: Context, hole: Trace) -> Script:
    traces = ctx.land.traces
    yield from _go_to_the_rim(ctx, hole)
    if traces.is_owed(hole) and filling(ctx) is None:
        yield from fetch_dirt(ctx, lambda: filling(ctx), most=3)
        yield from _go_to_the_rim(ctx, hole)
    if not traces.is_owed(hole):
        return
    lid, _ = traces.opening(hole)
    if (item := filling(ctx, urgent=True)) is None:
        raise Failed("I have nothing to cover it with")
    if not blocks.REPLACEABLE[ctx.terrain.state(*lid)]:
        if not ctx.claims.may_break(lid):
            raise Failed("someone has put something there")
        yield from break_block(ctx, lid)
    yield from place_block(ctx, item, lid)


def _go_to_the_rim(ctx: Context, hole: Trace) -> Script:
    lid, _ = ctx.land.traces.opening(hole)
    rim = _AtTheRim(lid, ctx.land.traces)
    if not (rim.is_outside(standpoint(ctx)) and in_reach(ctx, lid)) or is_occupied(ctx, lid):
        yield from travel(ctx, rim, effort=EFFORT)
