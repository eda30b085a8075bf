"""Sand or gravel on its way down."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.bridge.senses import Entity, Stack
from sapwood.game import blocks
from sapwood.game.geometry import Pos, cell, standing_in
from sapwood.game.terrain import MIN_Y
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.dropped import scatter
from sapwood.sim.entities.thing import Thing

if TYPE_CHECKING:
    from sapwood.sim.level import Level

_GRAVITY, _DRAG, _SIZE = 0.04, 0.98, 0.98


class FallingBlock(Thing):
    def __init__(self, level: Level, pos: Pos, state: int) -> None:
        super().__init__(level, "falling_block", standing_in(pos), _SIZE, _SIZE)
        self.state = state

    def describe(self) -> Entity:
        return Entity(self.id, self.name, "other", self.position, (0.0, self.vy, 0.0))

    def act(self) -> int:
        self.vy -= _GRAVITY
        self.move()
        self.vy *= _DRAG
        if not self.on_ground and self.y >= MIN_Y:
            return 1
        self.remove()
        if blocks.REPLACEABLE[self.level.terrain.state(*(pos := cell(self.position)))]:
            self.level.set_block(pos, self.state)
        else:  # On a torch or a slab it breaks.
            scatter(self.level, Stack(blocks.name_of(self.state)), self.position)
        return NEVER
