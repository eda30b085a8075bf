"""Not going over an edge after a blow or a blast."""

import math

from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.place import scaffolding
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Equip, Move, Place
from sapwood.bridge.events import Hurt
from sapwood.game import blocks
from sapwood.game.dimensions import NETHER
from sapwood.game.geometry import SIDES, Pos, beside, cell, shift
from sapwood.game.routing.brinks import is_deadly
from sapwood.trees import Reflex, Routine, Script

_THROWN_TICKS, _LONGEST_FALL, _BRAKING_TICKS = 12, 40, 3
_DRIFT_TICKS = 3, 8
_PLUMMETING, _STILL = -0.7, 0.05


class Cling(Reflex):
    """Thrown toward a deadly edge in the Nether, it leans back, and lays a block under itself if it can."""

    def __init__(self) -> None:
        super().__init__("cling", self._is_going_over, Routine("lean back", _save_itself), cooldown=0)
        self.why = "it is going over an edge"
        self._thrown_until = 0

    def _is_going_over(self, ctx: Context) -> bool:
        if ctx.senses.dimension != NETHER:
            return False
        me = ctx.me
        if any(type(event) is Hurt and event.entity == me.id and event.by for event in ctx.senses.events):
            self._thrown_until = ctx.tick + _THROWN_TICKS
        if me.in_lava or (me.on_ground and me.velocity[1] <= 0):
            return False
        if ctx.tick < self._thrown_until or _is_adrift(ctx):
            return _is_headed_over(ctx)
        return me.velocity[1] < _PLUMMETING and is_deadly(ctx.terrain, _drifted(ctx, 0))


def _is_headed_over(ctx: Context) -> bool:
    return any(is_deadly(ctx.terrain, _drifted(ctx, ticks)) for ticks in _DRIFT_TICKS)


def _is_adrift(ctx: Context) -> bool:
    """A blast throws it even from behind a shield, and then nothing has hurt it."""
    is_moving = math.hypot(*ctx.me.velocity[::2]) > _STILL
    return is_moving and not any(type(command) is Move for command in ctx.motor.running.values())


def _save_itself(ctx: Context) -> Script:
    east, _, south = ctx.me.velocity
    lean = max(abs(east), abs(south)) or 1.0
    back, block = (-round(east / lean), 0, -round(south / lean)), scaffolding(ctx)
    legs = None
    try:
        for tick in range(_LONGEST_FALL):
            # Whatever threw it strikes again in a second, so it goes back to its shield as soon as it can.
            if ctx.me.in_lava or not (_is_headed_over(ctx) or is_deadly(ctx.terrain, _drifted(ctx, 0))):
                return
            if tick and ctx.me.on_ground:  # It may be sliding off the far side of what it has landed on.
                yield from ctx.do(Move((standpoint(ctx),)), patience=_BRAKING_TICKS)
                return
            here = _drifted(ctx, 0)
            legs = ctx.start(Move((shift(here, *back),), sprint=True))
            held = ctx.inventory.equipment.hand
            if block and is_deadly(ctx.terrain, here):
                if not held or held.item != block:
                    ctx.start(Equip(block))
                elif ledge := _ledge(ctx):
                    ctx.start(Place(ledge))
            yield None
    finally:
        if legs:
            ctx.cancel(legs)


def _drifted(ctx: Context, ticks: int) -> Pos:
    (x, y, z), (east, _, south) = ctx.me.position, ctx.me.velocity
    return cell((x + east * ticks, y, z + south * ticks))


def _ledge(ctx: Context) -> Pos | None:
    """A cell just under the body that has a block beside it to build on."""
    for pos in (shift(_drifted(ctx, 1), dy=-down) for down in (1, 2, 3)):
        held = any(blocks.SOLID[ctx.terrain.state(*beside(pos, side))] for side in SIDES)
        if held and pos[1] + 1 <= ctx.me.position[1] + ctx.me.velocity[1] and ctx.claims.may_alter(pos):
            return pos
    return None
