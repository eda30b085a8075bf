"""The dragon's breath: a cloud on the ground, which it breathes before its perch or spits from the air."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Self

from sapwood.bridge.senses import Entity
from sapwood.game import blocks
from sapwood.game.end import BREATH, DRAGON
from sapwood.game.geometry import Vec, cell, gaze
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.living import Living
from sapwood.sim.entities.projectiles import Projectile
from sapwood.sim.entities.thing import Thing

if TYPE_CHECKING:
    from sapwood.sim.mobs.ender_dragon import Dragon

_FORMING_TICKS, _PULSE, _RESPITE = 20, 5, 20
_DEPTH = 0.5
_THRUST = 0.1
_SPLASH = 4


class BreathCloud(Thing):
    """It hurts whoever stands in it once a second, through any armour. `radii` are its first and its last."""

    def __init__(self, dragon: Dragon, at: Vec, radii: tuple[float, float], ticks: int, damage: int) -> None:
        super().__init__(dragon.level, BREATH, at, 2 * radii[0], _DEPTH)
        self.radius = radii[0]
        self._dragon, self._damage = dragon, damage
        self._growth = (radii[1] - radii[0]) / ticks
        self._formed_at = self.level.clock.tick + _FORMING_TICKS
        self._ends_at = self._formed_at + ticks
        self._spared_until: dict[int, int] = {}

    @classmethod
    def before(cls, dragon: Dragon) -> Self:
        """On the ground in front of a dragon's head."""
        east, _, south = gaze(dragon.yaw, 0)
        x, y, z = cell(at := (dragon.head.x + 2.5 * east, dragon.head.y, dragon.head.z + 2.5 * south))
        while y > 0 and dragon.level.terrain.state(x, y, z) == blocks.AIR:
            y -= 1
        return cls(dragon, (at[0], y + 1, at[2]), (5, 5), 200, damage=3)

    def describe(self) -> Entity:
        return Entity(self.id, BREATH, "other", self.position, radius=round(self.radius, 1))

    def act(self) -> int:
        now = self.level.clock.tick
        if self.gone or now >= self._ends_at:
            self.remove()
            return NEVER
        if now >= self._formed_at:
            self.radius = self.width / 2 + self._growth * (now - self._formed_at)
            self.show()
            for thing in self.level.sectors.around(self.position, self.radius):
                if (
                    self._holds(thing)
                    and isinstance(thing, Living)
                    and now >= self._spared_until.get(thing.id, 0)
                ):
                    self._spared_until[thing.id] = now + _RESPITE
                    thing.hurt(self._damage, "indirect_magic", self._dragon)
        return _PULSE

    def _holds(self, thing: Thing) -> bool:
        level_with = -thing.height < thing.y - self.y < _DEPTH
        return (
            level_with
            and thing.name != DRAGON
            and math.dist(thing.position[::2], self.position[::2]) <= self.radius
        )


class DragonFireball(Projectile):
    """It flies straight and gathers speed, cannot be struck back, and does no harm but by its cloud."""

    entity, gravity, drag, water_drag = "dragon_fireball", 0.0, 0.95, 0.8

    def __init__(self, dragon: Dragon, mark: Vec) -> None:
        mouth = dragon.head.x, dragon.head.y + 1, dragon.head.z
        super().__init__(dragon, (mark[0] - mouth[0], mark[1] - mouth[1], mark[2] - mouth[2]), _THRUST, 0)
        self._dragon, self._push = dragon, (self.vx, self.vy, self.vz)
        self.put(*mouth)

    def act(self) -> int:
        self.vx, self.vy, self.vz = self.vx + self._push[0], self.vy + self._push[1], self.vz + self._push[2]
        return super().act()

    def spares(self, thing: Living) -> bool:
        return thing.name == DRAGON

    def land(self, victim: Living | None) -> None:
        """Its cloud forms under anyone who is near."""
        near = (
            thing for thing in self.level.sectors.around(self.position, _SPLASH) if isinstance(thing, Living)
        )
        caught = next(
            (thing for thing in near if self.distance(thing) < _SPLASH and not self.spares(thing)), self
        )
        self.level.sound("entity.dragon_fireball.explode", self.position)
        BreathCloud(self._dragon, caught.position, (3, 7), 600, damage=6)
