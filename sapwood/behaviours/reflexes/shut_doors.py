"""Putting back the doors, gates and hatches that an interrupted journey left swung."""

import math
from dataclasses import dataclass

from sapwood.behaviours.actions.move.doors import handle_from, is_held, put_back
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.game.geometry import BLOCK_REACH, TICKS_PER_SECOND, Pos, standing_in
from sapwood.game.routing import Near
from sapwood.game.routing.ground import NEVER
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Reflex, Routine, Script, until

_RETRY_TICKS = 10 * TICKS_PER_SECOND  # and twice as long after each failure
_EFFORT = 3000


class ShutDoors(Reflex):
    """Puts back a door that it swung to get by. With a threat about, only one that is in reach."""

    def __init__(self) -> None:
        super().__init__("shut doors", self._next, Routine("put back", self._put_back), cooldown=0)
        self.why = "it left a door swung"
        self._rests: dict[Pos, tuple[int, int]] = {}  # until when a door is left, and for how long that was

    def _next(self, ctx: Context) -> Pos | None:
        doors = ctx.land.doors
        if not (disturbed := doors.disturbed()):
            self._rests.clear()
        for door in disturbed:
            due = door not in doors.on_route and ctx.tick >= self._rests.get(door, (0, 0))[0]
            if due and not is_held(ctx, door) and (not ctx.percepts.threats or _is_at_hand(ctx, door)):
                return door
        return None

    def _put_back(self, ctx: Context) -> Script:
        door = self._next(ctx)
        assert door is not None

        def overtaken() -> bool:
            threatened = bool(ctx.percepts.threats) and not _is_at_hand(ctx, door)
            return threatened or door not in ctx.land.doors.disturbed()

        try:
            if not handle_from(ctx, door, ctx.me.position):
                # It keeps to its own side, or it might shut itself out of where it was going.
                going = travel(ctx, _ByTheHandle(ctx, door), alter=False, effort=_EFFORT, avoid={door: NEVER})
                if not (yield from until(going, overtaken)):
                    return
            yield from put_back(ctx)
            if door in ctx.land.doors.disturbed():
                raise Failed(f"I could not put back the door at {written(door)}")
        except Failed:
            rest = 2 * self._rests[door][1] if door in self._rests else _RETRY_TICKS
            self._rests[door] = ctx.tick + rest, rest
            raise


@dataclass(frozen=True)
class _ByTheHandle:
    ctx: Context
    door: Pos

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        near = math.dist(pos, self.door) < BLOCK_REACH
        return near and handle_from(self.ctx, self.door, standing_in(pos)) is not None

    def gap(self, pos: Pos) -> float:
        return Near(standing_in(self.door), 1).gap(pos)

    def __str__(self) -> str:
        return f"the door at {written(self.door)}"


def _is_at_hand(ctx: Context, door: Pos) -> bool:
    """Whether it can be swung from here, or after a step out of the doorway."""
    position = ctx.me.position
    return math.dist(position, standing_in(door)) < 1 or handle_from(ctx, door, position) is not None
