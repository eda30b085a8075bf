"""What could hurt the body now, worked out once a tick for every reflex."""

import math

from msgspec import Struct

from sapwood.bridge.senses import Entity, Senses
from sapwood.game.dimensions import END, NETHER
from sapwood.game.geometry import PLAYER_HEIGHT, TICKS_PER_SECOND, Pos, Vec, cell, eyes
from sapwood.game.piglins import is_in_gold
from sapwood.game.sight import can_see
from sapwood.game.terrain import Terrain
from sapwood.perception.vicinity import Vicinity

THREAT_RANGE = 20.0
_APPEARS_WITHIN = 16.0  # less than the range, so that a mob at its edge does not appear again and again
_NEAREST = 16  # only so many are looked at, which bounds the rays that a tick casts
_GRUDGE_TICKS = 15 * TICKS_PER_SECOND
_FORGET_TICKS = 30 * TICKS_PER_SECOND
_TOUCHING = 2.0
_LEAST_SPEED = 0.15
_MISS = 1.0
_SPLASH = 3.0
_GRAVITY = 0.05


class Threat(Struct, frozen=True, gc=False):
    """A hostile or angry mob, or anyone who has lately hurt the body, which is what `provoked` says."""

    entity: Entity
    distance: float
    visible: bool
    provoked: bool = False


class Missile(Struct, frozen=True, gc=False):
    """An arrow or a potion that will land on the body in about `ticks`, unless it moves."""

    entity: Entity
    ticks: float


class _Sighting(Struct, gc=False):
    cells: tuple[Pos, Pos] | None = None
    visible: bool = False
    last_seen: int = -_FORGET_TICKS - 1


class Lookout:
    """Keeps `around` (hidden ones too), `threats` and `missiles`, each with the nearest first."""

    def __init__(self, vicinity: Vicinity) -> None:
        self._vicinity = vicinity
        self.around: list[Threat] = []
        self.threats: list[Threat] = []
        self.missiles: list[Missile] = []
        self._sightings: dict[int, _Sighting] = {}
        self._grudges: dict[int, int] = {}

    def hurt_by(self, attacker: int, tick: int) -> None:
        self._grudges[attacker] = tick + _GRUDGE_TICKS

    def terrain_changed(self) -> None:
        for sighting in self._sightings.values():
            sighting.cells = None

    def scan(self, senses: Senses, terrain: Terrain) -> list[Threat]:
        """Look around, and return the threats that have just come into view."""
        here, vicinity = senses.me.position, self._vicinity
        suspects, projectiles = vicinity.by_kind["hostile"], vicinity.by_kind["projectile"]
        if senses.dimension == NETHER and is_in_gold(p.item for p in senses.inventory.equipment.armour if p):
            suspects = {who: each for who, each in suspects.items() if each.name != "piglin" or each.angry}
        # In the End, an angry enderman is nearly always after the dragon, whose wings have caught it.
        if (neutrals := vicinity.by_kind["neutral"]) and senses.dimension != END:
            suspects = suspects | {who: each for who, each in neutrals.items() if each.angry}
        if self._grudges:
            self._grudges = {who: end for who, end in self._grudges.items() if end > senses.tick}
            suspects = suspects | {who: foe for who in self._grudges if (foe := senses.entity(who))}
        if projectiles or self.missiles:
            missiles = (_on_course(projectile, here) for projectile in projectiles.values())
            self.missiles = sorted(filter(None, missiles), key=lambda each: (each.ticks, each.entity.id))
        near, reach, dist = [], THREAT_RANGE, math.dist
        for entity in suspects.values():
            if (distance := dist(here, entity.position)) <= reach and entity.health != 0:
                near.append((distance, entity.id, entity))
                if len(near) == 2 * _NEAREST:  # in a horde, most can then be passed over at once
                    near = sorted(near)[:_NEAREST]
                    reach = near[-1][0]
        if not near and not self.around:
            return []
        near.sort()
        return self._look_at(near[:_NEAREST], senses, terrain)

    def _look_at(
        self, near: list[tuple[float, int, Entity]], senses: Senses, terrain: Terrain
    ) -> list[Threat]:
        eye = eyes(senses.me.position)
        eye_cell = cell(eye)
        self.around, self.threats, appeared, sightings = [], [], [], {}
        for distance, entity_id, entity in near:
            sighting = sightings[entity_id] = self._sightings.get(entity_id) or _Sighting()
            cells = eye_cell, cell(entity.position)
            if cells != sighting.cells or distance < _TOUCHING:
                sighting.cells, sighting.visible = cells, _in_view(terrain, eye, entity.position)
            threat = Threat(entity, distance, sighting.visible, entity_id in self._grudges)
            self.around.append(threat)
            if threat.visible or threat.provoked or entity.primed:
                self.threats.append(threat)
                if senses.tick - sighting.last_seen <= _FORGET_TICKS:
                    sighting.last_seen = senses.tick
                elif distance <= _APPEARS_WITHIN:
                    sighting.last_seen = senses.tick
                    appeared.append(threat)
        self._sightings = sightings
        return appeared


def _in_view(terrain: Terrain, eye: Vec, feet: Vec) -> bool:
    x, y, z = feet
    return can_see(terrain, eye, (x, y + 0.6, z)) or (
        # Under a low roof, the height of a head would be inside the rock or beyond it.
        can_see(terrain, eye, (x, y + 1.6, z)) and can_see(terrain, (x, y + 0.6, z), (x, y + 2.1, z))
    )


def _on_course(projectile: Entity, feet: Vec) -> Missile | None:
    vx, vy, vz = projectile.velocity
    speed_squared = vx * vx + vz * vz
    if speed_squared < _LEAST_SPEED**2:
        return None
    x, y, z = projectile.position
    dx, dz = feet[0] - x, feet[2] - z
    ticks = (dx * vx + dz * vz) / speed_squared
    margin = _SPLASH if "potion" in projectile.name else _MISS
    if not 0 < ticks < 2 * TICKS_PER_SECOND or math.hypot(dx - vx * ticks, dz - vz * ticks) > margin:
        return None
    drop = 0 if "fireball" in projectile.name else _GRAVITY * ticks * ticks / 2
    height = y + vy * ticks - drop - feet[1]
    return Missile(projectile, ticks) if -margin < height < PLAYER_HEIGHT + margin else None
