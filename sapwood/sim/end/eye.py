"""A thrown eye of ender."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sapwood.bridge.senses import Entity, Stack
from sapwood.game.end import EYE_IN_FLIGHT
from sapwood.game.terrain import ChunkKey
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.dropped import scatter
from sapwood.sim.entities.thing import Thing

if TYPE_CHECKING:
    from sapwood.sim.players.avatar import Avatar

LIFE, SHATTER_CHANCE = 80, 0.2
LEAD, RISE = 12, 8
"""It goes so far toward a stronghold and so far up. To one that is nearer, it goes down."""
_GRAIN = 4096  # A server gives a moving entity's place in such parts of a block.


class Eye(Thing):
    """It passes through blocks, toward the corner of the chunk in which a stronghold starts."""

    def __init__(self, player: Avatar, start: ChunkKey) -> None:
        super().__init__(
            player.level, EYE_IN_FLIGHT, (player.x, player.y + player.height / 2, player.z), 0.25, 0.25
        )
        east, south = start[0] * 16 - self.x, start[1] * 16 - self.z
        share = LEAD / max(math.hypot(east, south), LEAD)
        self._mark = self.x + east * share, self.y + RISE if share < 1 else 0.0, self.z + south * share
        self._ends_at = self.level.clock.tick + LIFE

    def describe(self) -> Entity:
        x, y, z = (round(part * _GRAIN) / _GRAIN for part in self.position)
        return Entity(self.id, self.name, "other", (x, y, z))

    def act(self) -> int:
        level = self.level
        self.put(self.x + self.vx, self.y + self.vy, self.z + self.vz)
        east, south = self._mark[0] - self.x, self._mark[2] - self.z
        gap, speed = math.hypot(east, south) or 1e-9, math.hypot(self.vx, self.vz)
        brake = 0.8 if gap < 1 else 1.0
        speed = (speed + 0.0025 * (gap - speed)) * brake
        self.vx, self.vy, self.vz = east / gap * speed, self.vy * brake, south / gap * speed
        self.vy += 0.015 * (math.copysign(1, self._mark[1] - self.y) - self.vy)
        if level.clock.tick < self._ends_at:
            return 1
        level.sound("entity.ender_eye.death", self.position)
        self.remove()
        if level.random.random() >= SHATTER_CHANCE:
            scatter(level, Stack("ender_eye"), self.position, delay=0)
        return NEVER
