"""Getting to the work, and out of it again."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product

from sapwood.behaviours.actions.build.chores import Chore, Remove, Workplace
from sapwood.behaviours.actions.move.travel import find_route, standpoint, travel
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.tidy.attempts import prepare_to_climb
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.earthworks import ANY, EMPTY, Earthwork
from sapwood.game.geometry import Pos, shift
from sapwood.game.routing import Toward
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script

_ON_SITE, _OVERLAND = 16, 40
_WALKING_EFFORT, _EFFORT = 600, 3000
_BREACH, _CLAIMS_A_TICK = 2, 40
_ON_A_SCAFFOLD = 400.0  # ticks added for standing where a scaffold would spoil the work


class _Face(Workplace):
    """A search does not see its own tunnel, but a block that touches the body is always in view."""

    touching_only = False

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        cells = (chore.pos for chore in self._chores if self.touching_only or isinstance(chore, Remove))
        touches = any(abs(x - pos[0]) + abs(z - pos[2]) == 1 and y - pos[1] in (0, 1) for x, y, z in cells)
        if touches and not blocks.WATER[terrain.state(*pos)]:
            return True
        return not self.touching_only and super().reached(terrain, pos)


def approach(ctx: Context, chores: Sequence[Chore], *, right_up: bool = False) -> Script:
    """Walk to where a chore can be done, and only if that will not do, dig or build a way."""
    goal, (x, y, z) = _Face(chores, ctx.claims), chores[0].pos
    goal.touching_only = right_up
    if math.dist(ctx.me.position[::2], (x, z)) > _OVERLAND and not ctx.land.traces.is_buried((x, y, z)):
        yield from come_up(ctx)
        yield from trek(ctx, Toward(x, z, _ON_SITE))
    route = yield from find_route(ctx, goal, alter=False, effort=_WALKING_EFFORT)
    if route and route.complete:
        yield from travel(ctx, goal, alter=False, effort=_WALKING_EFFORT)
    else:
        yield from prepare_to_climb(ctx, y)
        yield from trek(ctx, goal, effort=_EFFORT)


def break_through(ctx: Context, work: Earthwork, chores: Sequence[Chore], *, right_up: bool) -> Script:
    """`approach`, through what it has itself laid around the body and the chore. That is laid again later."""
    span, claims = range(-_BREACH, _BREACH + 1), ctx.claims
    around = (shift(pos, *by) for pos in (standpoint(ctx), chores[0].pos) for by in product(span, repeat=3))
    laid = [pos for pos in dict.fromkeys(around) if work.want(pos) != ANY and pos in ctx.land.works.laid]
    try:
        for count, pos in enumerate(laid):
            claims.own(pos)
            if count % _CLAIMS_A_TICK == 0:
                yield None
        yield from approach(ctx, chores, right_up=right_up)
    finally:
        for pos in laid:
            if work.is_right(ctx.terrain, pos):
                claims.disown(pos)


@dataclass(frozen=True)
class _Rim:
    """Outside an earthwork as seen from above, and no lower than a height."""

    work: Earthwork
    y: int

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return self.gap(pos) == 0

    def gap(self, pos: Pos) -> float:
        low, high = self.work.low, self.work.high
        inward = min(pos[0] - low[0], high[0] - pos[0], pos[2] - low[2], high[2] - pos[2]) + 1
        return max(0, inward) + 3 * max(0, self.y - pos[1])

    def __str__(self) -> str:
        return "the rim"


def climb_out(ctx: Context, work: Earthwork, began: int) -> Script:
    """Leave a pit that it has dug down from a height, through the wall, since a pillar would stay in it."""
    here, rim = standpoint(ctx), _Rim(work, min(began, work.high[1] + 1))
    is_inside = work.is_hollow(here) or work.is_hollow(shift(here, dy=1))
    if work.heading or not is_inside or here[1] + 1 >= rim.y:
        return
    route = yield from find_route(ctx, rim, alter=False, effort=_EFFORT)
    if not (route and route.complete):
        aloft = work.wanted == EMPTY
        aloft[0] = False
        yield None
        with suppress(Failed):
            yield from travel(
                ctx, rim, effort=_EFFORT, avoid=dict.fromkeys(work.cells(aloft), _ON_A_SCAFFOLD)
            )
