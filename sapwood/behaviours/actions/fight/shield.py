"""Blocking with a shield."""

import math

from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.bridge.commands import Look, Use
from sapwood.bridge.events import Swung
from sapwood.game.geometry import Vec, eyes
from sapwood.game.mobs import MOBS, extent
from sapwood.perception import Threat
from sapwood.trees import Script

_OPEN_TICKS = 8  # from a swing until the shield blocks again
_LUNGE = 2.6  # Its own width farther off than this, a mob can still land a blow in that time.
_LONGEST_WAIT = 30


def has_shield(ctx: Context) -> bool:
    offhand = ctx.inventory.equipment.offhand
    return offhand is not None and offhand.item == "shield"


def block_with_shield(ctx: Context, toward: Vec, ticks: int) -> Script:
    ctx.start(Look(toward))
    yield from ctx.do(Use(offhand=True, hold=True), patience=ticks)


class Fencing:
    """When to come out from behind the shield: just after the blows that were due have landed on it."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._rests_until: dict[int, int] = ctx.blackboard.setdefault("mobs recovering", {})
        self._waited = 0

    def watch(self) -> None:
        """Call this every tick."""
        senses = self._ctx.senses
        for event in senses.events:
            if type(event) is Swung and (mob := senses.entity(event.entity)) and mob.name in MOBS:
                for rested in [who for who, tick in self._rests_until.items() if tick < senses.tick]:
                    del self._rests_until[rested]
                self._rests_until[mob.id] = senses.tick + MOBS[mob.name].recovery

    def has_an_opening(self, brawlers: list[Threat], struck: Entity) -> bool:
        """One that is struck is thrown back before it can answer, unless it is heavy."""
        is_heavy = struck.name in MOBS and MOBS[struck.name].steadiness > 0
        due = any(self._is_due(foe) for foe in brawlers if is_heavy or foe.entity.id != struck.id)
        self._waited = self._waited + 1 if due and self._waited < _LONGEST_WAIT else 0
        return not self._waited

    def front(self, threats: list[Threat]) -> Vec:
        """Where to face. A shield covers half of the circle, so that is between all who are close."""
        here = eyes(self._ctx.me.position)
        close = [foe for foe in threats if self._is_due(foe)]
        if len(close) < 2:
            return eyes((close or threats)[0].entity.position)
        bearings = [
            math.atan2(foe.entity.position[2] - here[2], foe.entity.position[0] - here[0]) for foe in close
        ]
        return here[0] + sum(map(math.cos, bearings)), here[1], here[2] + sum(map(math.sin, bearings))

    def _is_due(self, foe: Threat) -> bool:
        mob = foe.entity
        is_close = foe.distance < _LUNGE + extent(mob.name, mob.size, mob.baby)[0]
        return is_close and self._rests_until.get(mob.id, 0) < self._ctx.tick + _OPEN_TICKS
