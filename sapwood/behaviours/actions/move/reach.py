"""Getting within arm's reach of a block, or face to face with someone."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from sapwood.behaviours.actions.move.interruptions import counting_interruptions
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.yard import leave_mine
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.dimensions import NETHER
from sapwood.game.geometry import Pos, Vec, eyes, feet_cell, shift, standing_in
from sapwood.game.routing import Near, Reach
from sapwood.game.sight import can_reach_block, can_see
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, script

_ROOF = 3  # solid blocks overhead that make a place underground
_TOUCHING = 1.2
_A_STEP = 100  # cells for the router to look at
_MOST_CHASES = 60  # routes in a row that may end no nearer to someone who keeps moving


@dataclass(frozen=True)
class Meet:
    """Near someone who stands at a point, with no wall between."""

    point: Vec
    radius: float = 2.5

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return self.holds(terrain, standing_in(pos))

    def holds(self, terrain: Terrain, position: Vec) -> bool:
        distance = math.dist(position, self.point)
        if distance > self.radius or abs(position[1] - self.point[1]) > _TOUCHING:
            return False
        return distance <= _TOUCHING or can_see(terrain, eyes(position), eyes(self.point))

    def gap(self, pos: Pos) -> float:
        return Near(self.point, self.radius / 2).gap(pos)

    def __str__(self) -> str:
        return str(Near(self.point))


class Beside(Reach):
    """In reach of a cell and out of its way, so as to place a block there."""

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return self.cells[0] not in (pos, shift(pos, dy=1)) and super().reached(terrain, pos)


class _Elsewhere(Reach):
    def __init__(self, pos: Pos, tried: Pos) -> None:
        super().__init__(pos)
        self._tried = tried

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return pos != self._tried and pos != shift(self.cells[0], dy=1) and super().reached(terrain, pos)


def in_reach(ctx: Context, pos: Pos) -> bool:
    return can_reach_block(ctx.terrain, eyes(ctx.me.position), pos)


@script
def reach(ctx: Context, pos: Pos) -> Script:
    """Get to where a block can be dug or used."""
    if not in_reach(ctx, pos):
        with counting_interruptions(ctx, goal := Reach(pos)):
            yield from leave_mine(ctx, goal)
            yield from travel(ctx, goal)
            yield from _step_closer(ctx, pos)


def _step_closer(ctx: Context, pos: Pos) -> Script:
    """The router counts on the middle of a cell and a full floor. Where that falls short, try another."""
    if not in_reach(ctx, pos) and ctx.me.on_ground:
        with suppress(Failed):
            yield from travel(ctx, _Elsewhere(pos, standpoint(ctx)), alter=False, effort=_A_STEP)


def is_underground(ctx: Context) -> bool:
    """Whether the ground lies well above the body on every side, as it does in a cave or a shaft."""
    if ctx.senses.dimension == NETHER:  # It is all one cave, with no surface to come up to.
        return False
    x, y, z = feet_cell(ctx.me.position)
    for dx, dz in (2, 0), (-2, 0), (0, 2), (0, -2):
        if sum([blocks.OPAQUE[state] for state in ctx.terrain.shaft(x + dx, z + dz, y + 2, y + 40)]) < _ROOF:
            return False
    return True


def close_in(
    ctx: Context,
    locate: Callable[[], Vec | None],
    go: Callable[..., Script],
    radius: float = 2.5,
) -> Script[bool]:
    """`go` to meet someone who may be on the move. False if `locate` loses sight of them."""
    nearest, setbacks = math.inf, 0
    while (point := locate()) is not None:
        goal = Meet(point, radius)
        if goal.holds(ctx.terrain, ctx.me.position):
            return True
        distance = math.dist(point, ctx.me.position)
        setbacks, nearest = (0 if distance < nearest - 1 else setbacks + 1), min(nearest, distance)
        if setbacks > _MOST_CHASES:
            raise Failed("I cannot catch up")

        def strayed(point: Vec = point, slack: float = max(2.0, distance / 3)) -> bool:
            return ctx.senses.tick % 5 == 0 and ((now := locate()) is None or math.dist(now, point) > slack)

        yield from go(ctx, goal, until=strayed)
        if locate() == point and goal.reached(ctx.terrain, feet_cell(ctx.me.position)):
            return True
        yield None
    return False
