"""Arrows and thrown potions."""

from __future__ import annotations

from abc import abstractmethod
from math import ceil, dist, hypot

from sapwood.bridge.senses import Entity
from sapwood.game import blocks
from sapwood.game.geometry import Vec, cell
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.living import Living
from sapwood.sim.entities.thing import Thing

_GRAVITY, _DRAG, _WATER_DRAG = 0.05, 0.99, 0.6
_LOFT = 0.2  # Mobs aim this much higher for each block of range.
_SCATTER = 0.0172275
_MARGIN = 0.3  # The game widens a target's box by this much.
_PROBES = 4
_FLIGHT_LIMIT = 200
SPLASH_RADIUS = 4
EFFECT_TICKS = {"poison": 900, "slowness": 1800, "weakness": 1800}
HARMING = 6


class Projectile(Thing):
    def __init__(self, name: str, shooter: Living, mark: Vec, speed: float, inaccuracy: float) -> None:
        x, y, z = shooter.x, shooter.y + shooter.eye_height - 0.1, shooter.z
        super().__init__(shooter.level, name, (x, y, z), 0.25, 0.25)
        self.shooter = shooter
        dx, dz = mark[0] - x, mark[2] - z
        aim = dx, mark[1] - y + hypot(dx, dz) * _LOFT, dz
        length, error = hypot(*aim) or 1.0, _SCATTER * inaccuracy
        self.vx, self.vy, self.vz = (
            speed * (part / length + self.level.random.triangular(-error, error)) for part in aim
        )
        self._spent_at = self.level.clock.tick + _FLIGHT_LIMIT

    @abstractmethod
    def land(self, victim: Living | None) -> None: ...

    def describe(self) -> Entity:
        return Entity(self.id, self.name, "projectile", self.position, (self.vx, self.vy, self.vz))

    def act(self) -> int:
        state, stride = self.level.terrain.state, hypot(self.vx, self.vy, self.vz)
        near = [
            thing
            for thing in self.level.sectors.around(self.position, stride + 3)
            if isinstance(thing, Living) and thing is not self.shooter
        ]
        x, y, z = self.position
        for _ in range(_PROBES):
            ahead = x + self.vx / _PROBES, y + self.vy / _PROBES, z + self.vz / _PROBES
            victim = next((thing for thing in near if _strikes(ahead, thing)), None) if near else None
            block = state(*cell(ahead))
            walled = blocks.SOLID[block] and ahead[1] % 1 * 16 < blocks.HEIGHT[block]
            if walled or victim:
                self.put(x, y, z)
                self.land(None if walled else victim)
                self.remove()
                return NEVER
            x, y, z = ahead
        self.put(x, y, z)
        drag = _WATER_DRAG if blocks.WATER[block] else _DRAG
        self.vx, self.vy, self.vz = self.vx * drag, self.vy * drag - _GRAVITY, self.vz * drag
        if self.level.clock.tick < self._spent_at:
            return 1
        self.remove()
        return NEVER


def _strikes(point: Vec, target: Living) -> bool:
    reach = target.width / 2 + _MARGIN
    return (
        abs(point[0] - target.x) <= reach
        and abs(point[2] - target.z) <= reach
        and -_MARGIN <= point[1] - target.y <= target.height + _MARGIN
    )


class Arrow(Projectile):
    def __init__(self, shooter: Living, target: Living) -> None:
        super().__init__("arrow", shooter, (target.x, target.y + target.height / 3, target.z), 1.6, 6)

    def land(self, victim: Living | None) -> None:
        self.level.sound("entity.arrow.hit", self.position)
        if victim:
            damage = ceil(hypot(self.vx, self.vy, self.vz) * self.level.random.triangular(1.65, 2.79))
            victim.hurt(damage, "arrow", self.shooter, (victim.x - self.vx, victim.y, victim.z - self.vz))


class Potion(Projectile):
    """`effect` is one of `EFFECT_TICKS`, or None for a potion of harming."""

    def __init__(self, witch: Living, target: Living, effect: str | None) -> None:
        mark = target.x + target.vx, target.y + target.eye_height - 0.5, target.z + target.vz
        super().__init__("potion", witch, mark, 0.75, 8)
        self.effect = effect

    def land(self, victim: Living | None) -> None:
        self.level.sound("entity.splash_potion.break", self.position)
        for thing in self.level.sectors.around(self.position, SPLASH_RADIUS):
            share = 1.0 if thing is victim else 1 - dist(self.position, thing.position) / SPLASH_RADIUS
            if isinstance(thing, Living) and thing.name != "witch" and share > 0:
                if self.effect:
                    thing.afflict(self.effect, round(EFFECT_TICKS[self.effect] * share))
                else:
                    thing.hurt(round(HARMING * share), "indirect_magic", self.shooter)
