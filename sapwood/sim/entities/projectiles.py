"""Whatever a mob or a player shoots or throws. It hits the first living thing or block in its way."""

from __future__ import annotations

from abc import abstractmethod
from math import ceil, dist, hypot

from sapwood.bridge.senses import Entity
from sapwood.game import blocks
from sapwood.game.ballistics import SCATTER, box_at, entry, impact
from sapwood.game.geometry import Vec, cell
from sapwood.game.terrain import MIN_Y
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.living import Living
from sapwood.sim.entities.thing import Thing

MOB_SHOT_SPEED = 1.6
_LOFT = 0.2  # Mobs aim this much higher for each block of range.
_MARGIN = 0.3  # The game widens a target's box by this much.
_SHORT = 0.05  # It stops so far outside what it meets.
_BULKIEST = 8  # No target reaches farther from its feet.
SPLASH_RADIUS = 4
EFFECT_TICKS = {"poison": 900, "slowness": 1800, "weakness": 1800}
HARMING, TRIDENT_DAMAGE = 6, 8


def lob(shooter: Living, target: Living | Vec) -> Vec:
    """The heading that a mob gives a shot that drops, at a point or at the lower third of a target."""
    x, y, z = (target.x, target.y + target.height / 3, target.z) if isinstance(target, Living) else target
    dx, dz = x - shooter.x, z - shooter.z
    return dx, y - (shooter.y + shooter.eye_height - 0.1) + hypot(dx, dz) * _LOFT, dz


class Projectile(Thing):
    """It leaves its shooter's eyes along `heading`. A kind gives its `entity` name, and how it `land`s."""

    entity: str
    gravity, drag, water_drag = 0.05, 0.99, 0.6
    flight_limit = 1_200

    def __init__(self, shooter: Living, heading: Vec, speed: float, inaccuracy: float = 1) -> None:
        start = shooter.x, shooter.y + shooter.eye_height - 0.1, shooter.z
        super().__init__(shooter.level, self.entity, start, 0.25, 0.25)
        self.shooter = shooter
        length, error = hypot(*heading) or 1.0, SCATTER * inaccuracy
        self.vx, self.vy, self.vz = (
            speed * (part / length + self.level.random.triangular(-error, error)) for part in heading
        )
        self._spent_at = self.level.clock.tick + self.flight_limit

    @abstractmethod
    def land(self, victim: Living | None) -> None: ...

    def harm(self, victim: Living, damage: float, cause: str) -> bool:
        """Hurt in the shooter's name, from the side that it came from."""
        return victim.hurt(damage, cause, self.shooter, (victim.x - self.vx, victim.y, victim.z - self.vz))

    def describe(self) -> Entity:
        return Entity(self.id, self.name, "projectile", self.position, (self.vx, self.vy, self.vz))

    def act(self) -> int:
        if self.gone:  # What it did on landing has woken it.
            return NEVER
        level, start = self.level, self.position
        end = self.x + self.vx, self.y + self.vy, self.z + self.vz
        share, victim = impact(level.terrain, start, end), None
        for thing in (*level.sectors.around(start, dist(start, end) + _BULKIEST), *level.parts.values()):
            if isinstance(thing, Living) and thing.solid and not self.spares(thing):
                met = entry(box_at(thing.position, thing.width, thing.height, _MARGIN), start, end)
                if met is not None and (share is None or met < share):
                    share, victim = met, thing
        if share is not None:
            share = max(share - _SHORT / (dist(start, end) or 1.0), 0)
            self.put(self.x + self.vx * share, self.y + self.vy * share, self.z + self.vz * share)
            self.land(victim)
            self.remove()
            return NEVER
        self.put(*end)
        drag = self.water_drag if blocks.WATER[level.terrain.state(*cell(end))] else self.drag
        self.vx, self.vy, self.vz = self.vx * drag, self.vy * drag - self.gravity, self.vz * drag
        if level.clock.tick < self._spent_at and self.sector.views and self.y > MIN_Y:
            return 1
        self.remove()
        return NEVER

    def spares(self, thing: Living) -> bool:
        return thing is self.shooter


class Arrow(Projectile):
    """Its damage is its `power` times its speed. `effect` is that of a tipped one, with its ticks."""

    entity = "arrow"
    power = 2.0
    effect: tuple[str, int] | None = None

    def land(self, victim: Living | None) -> None:
        self.level.sound("entity.arrow.hit", self.position)
        damage = ceil(hypot(self.vx, self.vy, self.vz) * self.power)
        if victim and self.harm(victim, damage, "arrow") and self.effect:
            victim.afflict(*self.effect)


class Trident(Projectile):
    entity = "trident"
    water_drag = 0.99

    def land(self, victim: Living | None) -> None:
        self.level.sound("item.trident.hit", self.position)
        if victim:
            self.harm(victim, TRIDENT_DAMAGE, "trident")


class Potion(Projectile):
    """`effect` is one of `EFFECT_TICKS`, or None for a potion of harming."""

    entity = "potion"
    effect: str | None = None

    def land(self, victim: Living | None) -> None:
        self.level.sound("entity.splash_potion.break", self.position)
        for thing in self.level.sectors.around(self.position, SPLASH_RADIUS + 1):
            box = box_at(thing.position, thing.width, thing.height, _MARGIN)
            nearest = [min(max(at, box[axis]), box[axis + 3]) for axis, at in enumerate(self.position)]
            share = 1.0 if thing is victim else 1 - dist(self.position, nearest) / SPLASH_RADIUS
            if isinstance(thing, Living) and thing.name != "witch" and share > 0:
                if self.effect:
                    thing.afflict(self.effect, round(EFFECT_TICKS[self.effect] * share))
                else:
                    thing.hurt(round(HARMING * share), "indirect_magic", self.shooter)
