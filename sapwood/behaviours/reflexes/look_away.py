"""Not staring at endermen."""

import math

from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.bridge.commands import Look
from sapwood.game.geometry import eyes, gaze
from sapwood.game.mobs import MOBS
from sapwood.game.sight import can_see
from sapwood.game.staring import ENDERMAN_EYES, meets_eyes
from sapwood.trees import Reflex, Routine, Script

_LOOKOUT_TICKS = 10
_AT_WORK, _AT_REST = 2.0, 9.0
"""Leeways. At rest this is asked only twice a second, so it looks away before one can walk into its gaze."""
_AWAY = 0.7  # in radians


class LookAway(Reflex):
    """Takes its eyes off a calm enderman, before the look has lasted long enough to anger it."""

    def __init__(self) -> None:
        super().__init__("look away", self._eyed, Routine("avert its eyes", self._avert))
        self.why = "it is about to stare at an enderman"
        self._next_check = 0

    def _eyed(self, ctx: Context) -> Entity | None:
        if ctx.tick < self._next_check:
            return None
        endermen = [entity for entity in ctx.senses.entities if entity.name == "enderman"]
        if not endermen:
            self._next_check = ctx.tick + _LOOKOUT_TICKS
            return None
        me, eye = ctx.me, eyes(ctx.me.position)
        leeway = _AT_WORK if ctx.motor.running else _AT_REST
        for enderman in endermen:
            x, y, z = enderman.position
            if (
                meets_eyes(eye, me.yaw, me.pitch, enderman.position, leeway)
                and not enderman.angry
                and math.dist(eye, enderman.position) <= MOBS["enderman"].sight
                and can_see(ctx.terrain, eye, (x, y + ENDERMAN_EYES, z))
            ):
                return enderman
        return None

    def _avert(self, ctx: Context) -> Script:
        me, (x, y, z) = ctx.me, eyes(ctx.me.position)
        endermen = [entity.position for entity in ctx.senses.entities if entity.name == "enderman"]
        pitch = me.pitch + (_AWAY if me.pitch < -_AWAY else -_AWAY)
        # One that is close fills much of the view, so it may have to turn as well.
        for yaw in (me.yaw + turn * math.pi / 2 for turn in (0, 2, 1, 3)):
            if not any(meets_eyes((x, y, z), yaw, pitch, each, _AT_REST) for each in endermen):
                break
        else:
            self._next_check = ctx.tick + _LOOKOUT_TICKS
        dx, dy, dz = gaze(yaw, pitch)
        yield from ctx.do(Look((x + dx, y + dy, z + dz)))
