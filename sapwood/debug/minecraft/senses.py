"""Senses, stored as what changed from one tick to the next.

Nothing is rounded, since a decision may turn on the last bit. A part of the senses that a body handed out
twice as one object comes back as one object, since the agent tells change by identity.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from sapwood.bridge.commands import Result
from sapwood.bridge.events import Event
from sapwood.bridge.senses import Entity, GameMode, Inventory, Me, Senses, Window

_KEPT = (
    "me",
    "inventory",
    "window",
    "players",
    "dimension",
    "difficulty",
    "online",
    "game_mode",
    "version",
    "biome",
)
_START = Senses(0, 0, Me(0, (0.0, 0.0, 0.0)), version="1.21.4")
"""Format 1 gives no version. Its agents played by the rules of this one."""
_MOTION_WIDTH = 8
_Motion = tuple[float, ...]


class _Change(Struct, omit_defaults=True):
    """What is unset is as it was. `tick` and `time` are unset when they have gone up by one.

    `order` is the id of every entity. Those `drawn` are given whole, and those `moved` take a row of motion.
    """

    tick: int | UnsetType = UNSET
    time: int | UnsetType = UNSET
    me: Me | UnsetType = UNSET
    inventory: Inventory | UnsetType = UNSET
    window: Window | UnsetType | None = UNSET
    players: tuple[str, ...] | UnsetType = UNSET
    dimension: str | UnsetType = UNSET
    difficulty: str | UnsetType = UNSET
    online: bool | UnsetType = UNSET
    game_mode: GameMode | UnsetType = UNSET
    version: str | UnsetType = UNSET
    biome: str | UnsetType | None = UNSET
    events: tuple[Event, ...] = ()
    results: tuple[Result, ...] = ()
    order: list[int] | UnsetType = UNSET
    drawn: list[Entity] = []
    moved: list[int] | UnsetType = UNSET


class SensesRun(Struct, frozen=True, array_like=True):
    """The senses of consecutive ticks."""

    changes: list[_Change]
    motion: bytes


def compact(run: Sequence[Senses], before: Senses | None) -> SensesRun:
    changes, motion = [], list[_Motion]()
    for senses in run:
        change = _Change(events=senses.events, results=senses.results)
        for name in ("tick", "time"):
            if before is None or getattr(senses, name) != getattr(before, name) + 1:
                setattr(change, name, getattr(senses, name))
        for name in _KEPT:
            now = getattr(senses, name)
            if before is None or not _same(now, getattr(before, name)):
                setattr(change, name, now)
        if before is None or senses.entities is not before.entities:
            _note_entities(change, senses.entities, before.entities if before else (), motion)
        changes.append(change)
        before = senses
    return SensesRun(changes, _pack(motion, _movers(changes)))


def expand(run: SensesRun, before: Senses | None) -> Iterator[Senses]:
    motion = iter(_unpack(run.motion, _movers(run.changes)))
    senses = before or _START
    for change in run.changes:
        parts = {"tick": senses.tick + 1, "time": senses.time + 1, "entities": senses.entities}
        parts |= {
            name: part for name in ("tick", "time", *_KEPT) if (part := getattr(change, name)) is not UNSET
        }
        if change.moved is not UNSET:
            entities = {entity.id: entity for entity in (*senses.entities, *change.drawn)}
            for mover in change.moved:
                entities[mover] = _moved(entities[mover], next(motion))
            order = entities if change.order is UNSET else change.order
            parts["entities"] = tuple(entities[entity_id] for entity_id in order)
        senses = replace(senses, events=change.events, results=change.results, **parts)
        yield senses


def _same(now: object, before: object) -> bool:
    return now is before or (isinstance(now, str) and now == before)


def _note_entities(
    change: _Change, now: Sequence[Entity], before: Sequence[Entity], motion: list[_Motion]
) -> None:
    known = {entity.id: entity for entity in before}
    change.moved = []
    if (order := [entity.id for entity in now]) != list(known):
        change.order = order
    for entity in now:
        old = known.get(entity.id)
        if entity is old:
            continue
        row = (*entity.position, *entity.velocity, entity.yaw, entity.pitch)
        if old is not None and _moved(old, row) == entity:
            change.moved.append(entity.id)
            motion.append(row)
        else:
            change.drawn.append(entity)


def _moved(entity: Entity, row: Sequence[float]) -> Entity:
    return replace(entity, position=tuple(row[:3]), velocity=tuple(row[3:6]), yaw=row[6], pitch=row[7])


def _movers(changes: Sequence[_Change]) -> list[int]:
    return [mover for change in changes if change.moved is not UNSET for mover in change.moved]


def _pack(motion: Sequence[_Motion], movers: Sequence[int]) -> bytes:
    """Each entity's rows in turn, as second differences of their bits: zeros, while its speed is steady."""
    rows = np.array(motion, "<f8").reshape(-1, _MOTION_WIDTH)[np.argsort(movers, kind="stable")]
    bits = np.diff(np.pad(rows.view("<i8"), ((2, 0), (0, 0))), n=2, axis=0)
    return bits.T.tobytes()


def _unpack(packed: bytes, movers: Sequence[int]) -> list[list[float]]:
    bits = np.frombuffer(packed, "<i8").reshape(_MOTION_WIDTH, len(movers)).T.cumsum(axis=0).cumsum(axis=0)
    rows = np.empty(bits.shape)
    rows[np.argsort(movers, kind="stable")] = bits.view("<f8")
    return [row.tolist() for row in rows]
