"""Raw events placed in space, and those that the eyes make of what a server only sends as positions."""

import math
from collections.abc import Callable, Iterator

from msgspec import Struct

from sapwood.bridge.events import Hurt
from sapwood.bridge.senses import Entity, EntityKind, Senses
from sapwood.game.geometry import Vec, eyes, gaze
from sapwood.game.sight import can_see
from sapwood.game.terrain import Terrain
from sapwood.perception.percept import SENSE_RANGE
from sapwood.perception.vicinity import Vicinity

GLANCE_TICKS = 5
"""How often movement and gazes are sampled. Threats and a server's events are taken every tick."""

_LIVING: tuple[EntityKind, ...] = ("player", "hostile", "neutral", "animal")
_MOBS_FOLLOWED = 256  # past so many things, the movement of further mobs goes unnoticed
_LEAST_STEP = 0.2
_ARRIVAL_RANGE = 16.0
_STARE_RANGE = 12.0
_STARE_MISS = 0.9  # how far from the face a gaze may pass, in blocks


class Moved(Struct, frozen=True, gc=False):
    """A living thing covered `blocks` since the last glance."""

    entity: int
    blocks: float


class Stared(Struct, frozen=True):
    """A player's gaze is on the body."""

    entity: int


class Arrived(Struct, frozen=True):
    entity: int


class Departed(Struct, frozen=True):
    entity: int


class Appeared(Struct, frozen=True):
    """A threat came into view."""

    entity: int


class Killed(Struct, frozen=True):
    """Something that the body had hurt has died."""

    entity: int


class Signal(Struct, frozen=True, gc=False):
    """A raw event with whom it came from, where and how far off. For a `Hurt`, the source is the attacker."""

    event: object
    source: Entity | None
    position: Vec | None
    distance: float
    senses: Senses
    terrain: Terrain

    @property
    def who(self) -> str | None:
        """A player's name or a mob's type."""
        if self.source:
            return self.source.label if self.source.kind == "player" else self.source.name
        return getattr(self.event, "sender", None) or getattr(self.event, "player", None)

    @property
    def from_player(self) -> bool:
        return self.source.kind == "player" if self.source else self.who is not None

    @property
    def about_me(self) -> bool:
        return getattr(self.event, "entity", None) == self.senses.me.id

    @property
    def visible(self) -> bool:
        """Whether there is a line of sight. It costs a ray, so it is worked out only when asked."""
        if self.position is None:
            return True
        x, y, z = self.position
        return can_see(self.terrain, eyes(self.senses.me.position), (x, y + 1.2 if self.source else y, z))


def locate(event: object, senses: Senses, terrain: Terrain, find: Callable[[int], Entity | None]) -> Signal:
    """Place an event. One that happens nowhere, or to the body itself, is at no distance."""
    source_id = event.by if isinstance(event, Hurt) else getattr(event, "entity", None)
    source = None if source_id is None else find(source_id)
    position = source.position if source else getattr(event, "at", None)
    distance = math.dist(senses.me.position, position) if position else 0.0
    return Signal(event, source, position, distance, senses, terrain)


class Glances:
    """Compares one look around with the last."""

    def __init__(self, vicinity: Vicinity) -> None:
        self._vicinity = vicinity
        self._positions: dict[int, Vec] = {}
        self._company: dict[int, Entity] = {}

    def take(self, senses: Senses, terrain: Terrain) -> Iterator[Signal]:
        here, by_kind = senses.me.position, self._vicinity.by_kind
        positions: dict[int, Vec] = {}
        company: dict[int, Entity] = {}
        for entity in [by_kind[kind][each] for kind in _LIVING for each in sorted(by_kind[kind])]:
            position = entity.position
            if (distance := math.dist(here, position)) > SENSE_RANGE:
                continue
            if len(positions) >= _MOBS_FOLLOWED and entity.kind != "player":
                continue
            positions[entity.id] = position
            before = self._positions.get(entity.id, position)
            if before is not position and (step := math.dist(before, position)) > _LEAST_STEP:
                yield Signal(Moved(entity.id, step), entity, position, distance, senses, terrain)
            if entity.kind != "player":
                continue
            if entity.id in self._company:
                company[entity.id] = entity
            elif distance <= _ARRIVAL_RANGE:
                company[entity.id] = entity
                yield Signal(Arrived(entity.id), entity, position, distance, senses, terrain)
            if distance <= _STARE_RANGE and _faces(entity, here, distance):
                yield Signal(Stared(entity.id), entity, position, distance, senses, terrain)
        for player in self._company.values():
            if player.id not in company:
                yield Signal(Departed(player.id), player, player.position, SENSE_RANGE, senses, terrain)
        self._positions, self._company = positions, company


def _faces(player: Entity, point: Vec, distance: float) -> bool:
    """Whether a player's gaze passes near the face of someone who stands at a point."""
    dx, dy, dz = gaze(player.yaw, player.pitch)
    x, y, z = player.position
    return math.dist((x + dx * distance, y + dy * distance, z + dz * distance), point) <= _STARE_MISS
