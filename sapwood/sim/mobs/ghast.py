"""The ghast: it drifts about, and every three seconds shoots a fireball that bursts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.game.geometry import Pos
from sapwood.game.sight import can_see
from sapwood.sim.entities.fireballs import Fireball
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.flier import Flier

if TYPE_CHECKING:
    from sapwood.sim.level import Level

SPAWN_CHANCE = 1 / 20
NOTICES_WITHIN_HEIGHT = 4
CHARGE_TICKS, REST_TICKS = 20, 40
DRIFT, DRIFT_SPEED = 16, 0.2
_GLANCE = 10


class Ghast(Flier, plays="ghast"):
    _charge = 0

    @classmethod
    def suits(cls, level: Level, pos: Pos) -> bool:
        return level.random.random() < SPAWN_CHANCE

    @classmethod
    def likes_light(cls, level: Level, pos: Pos, *, lucky: bool = False) -> bool:
        return True

    def wants(self, prey: Living) -> bool:
        return prey is self.target or abs(prey.y - self.y) <= NOTICES_WITHIN_HEIGHT

    def think(self, now: int) -> int:
        if self.course is None:
            self.stroll()
        return min(super().think(now), 4 * _GLANCE)

    def stroll(self, pace: float = 1.0, reach: int = DRIFT) -> None:
        x, y, z = (part + self.level.random.uniform(-reach, reach) for part in self.position)
        if can_see(self.level.terrain, self.eyes, (x, y + self.eye_height, z)):
            self.speed = DRIFT_SPEED
            self.fly_to((x, y, z))

    def engage(self, target: Living, gap: float, now: int) -> int:
        if gap > self.species.shoots or not self.sees(target):
            self._charge -= _GLANCE * (self._charge > 0)
            return _GLANCE
        self._charge += _GLANCE
        if self._charge == CHARGE_TICKS // 2:
            self.level.sound("entity.ghast.warn", self.position, volume=4)
        elif self._charge >= CHARGE_TICKS:
            self._charge = -REST_TICKS
            self.level.sound("entity.ghast.shoot", self.position, volume=4)
            Fireball(
                self, (target.x - self.x, target.y + target.height / 2 - self.eyes[1], target.z - self.z)
            )
        return _GLANCE
