"""TNT that has been lit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.bridge.senses import Entity
from sapwood.game.geometry import Pos, standing_in
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.thing import Thing
from sapwood.sim.explosion import explode

if TYPE_CHECKING:
    from sapwood.sim.level import Level

FUSE_TICKS, POWER = 80, 4
_GRAVITY, _DRAG, _SIZE = 0.04, 0.98, 0.98


class LitTnt(Thing):
    def __init__(self, level: Level, pos: Pos) -> None:
        super().__init__(level, "tnt", standing_in(pos), _SIZE, _SIZE)
        self._goes_off = level.clock.tick + FUSE_TICKS

    def describe(self) -> Entity:
        return Entity(self.id, self.name, "other", self.position, primed=True)

    def act(self) -> int:
        self.vy = (self.vy - _GRAVITY) * _DRAG
        self.move()
        if self.level.clock.tick < self._goes_off:
            return 1
        self.remove()
        explode(self, POWER)
        return NEVER
