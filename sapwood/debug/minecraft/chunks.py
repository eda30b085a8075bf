"""Terrain in a recording: the chunks that the agent read, and how they changed."""

import zlib
from collections import defaultdict, deque
from functools import lru_cache, partial
from itertools import takewhile
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from sapwood.debug.format import RecordingError, inflate
from sapwood.game.geometry import Vec
from sapwood.game.terrain import COLUMN_SHAPE, ChunkKey, Column, States, Terrain

_CELLS = int(np.prod(COLUMN_SHAPE))
_MAP_RADIUS = 1
"""Chunks around the body that are kept even if unread, for a replay to show."""
_MOST_EDITS = 2000
"""Past this many, a chunk is written whole again."""
_CHUNKS_REMEMBERED = 2048
_CHUNKS_UNPACKED = 16


class ChunkChange(Struct, frozen=True, array_like=True):
    """A chunk as it is from `tick` on: as `packed` holds it, or else as it was, with `edits` by flat index.

    `fresh` says that it is a new `Column`. With no `version`, the chunk is no longer known.
    """

    tick: int
    key: ChunkKey
    version: int | None = None
    fresh: bool = False
    packed: bytes | None = None
    edits: dict[int, int] = {}


class Sighting(NamedTuple):
    """A copy of a chunk that is new or has changed, or None for one that has gone."""

    change: ChunkChange
    states: States | None


class _NotedColumns(dict[ChunkKey, Column]):
    """Notes each key that is asked for."""

    def __init__(self, columns: dict[ChunkKey, Column]) -> None:
        super().__init__(columns)
        self.asked: set[ChunkKey] = set()

    def get(self, key: ChunkKey, default: Any = None) -> Any:
        self.asked.add(key)
        return dict.get(self, key, default)

    def __getitem__(self, key: ChunkKey) -> Column:
        self.asked.add(key)
        return super().__getitem__(key)

    def __contains__(self, key: Any) -> bool:
        self.asked.add(key)
        return super().__contains__(key)


class ChunkWatch:
    """The part of the work that is done on the tick: it only copies."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._columns = terrain.columns = _NotedColumns(terrain.columns)
        self._seen: dict[ChunkKey, tuple[Column, int]] = {}
        self._ever_seen = WeakValueDictionary[ChunkKey, States]()
        self._middle: ChunkKey | None = None

    def sightings(self, tick: int, position: Vec) -> list[Sighting]:
        middle = int(position[0] // 16), int(position[2] // 16)
        if middle != self._middle:
            self._middle, around = middle, range(-_MAP_RADIUS, _MAP_RADIUS + 1)
            for dx in around:
                for dz in around:
                    self._terrain.column((middle[0] + dx, middle[1] + dz))
        look_up = partial(dict.get, self._columns)
        stale = [
            key
            for key, (column, version) in self._seen.items()
            if column.version != version or look_up(key) is not column
        ]
        asked, self._columns.asked = self._columns.asked, set()
        new = sorted(key for key in asked.difference(self._seen) if look_up(key))
        return [self._sight(tick, key, look_up(key)) for key in stale + new]

    def close(self) -> None:
        self._terrain.columns = dict(self._columns.items())

    def _sight(self, tick: int, key: ChunkKey, column: Column | None) -> Sighting:
        if column is None:
            del self._seen[key]
            return Sighting(ChunkChange(tick, key), None)
        self._seen[key] = column, column.version
        fresh = self._ever_seen.get(key) is not column.states
        self._ever_seen[key] = column.states
        return Sighting(ChunkChange(tick, key, column.version, fresh), column.states.copy())


class _Written(NamedTuple):
    packed: bytes
    edits: dict[int, int]


class ChunkPacker:
    """Writes a chunk whole once, and after that only the cells that differ."""

    def __init__(self) -> None:
        self._written = LRUCache[ChunkKey, _Written](_CHUNKS_REMEMBERED)
        self._unpack = lru_cache(_CHUNKS_UNPACKED)(_unpack)

    def pack(self, sighting: Sighting) -> ChunkChange:
        change, states = sighting
        if states is None:
            return change
        cells, written = states.reshape(-1), self._written.get(change.key)
        if written:
            differing = np.flatnonzero(_edited(self._unpack(written.packed), written.edits) != cells)
            if len(differing) + len(written.edits) <= _MOST_EDITS:
                edits = dict(zip(differing.tolist(), cells[differing].tolist(), strict=True))
                self._written[change.key] = _Written(written.packed, written.edits | edits)
                return replace(change, edits=edits)
        packed = _pack(cells)
        self._written[change.key] = _Written(packed, {})
        return replace(change, packed=packed)


class _Recalled(Column):
    """A column that can be weakly referred to."""


class ChunkHistory:
    """Gives each chunk as it was on any tick. `states` has ours for each of the recording's."""

    def __init__(self, changes: list[ChunkChange], states: States) -> None:
        self.changes = changes
        self._states = states
        self._by_key: defaultdict[ChunkKey, list[ChunkChange]] = defaultdict(list)
        for change in changes:
            self._by_key[change.key].append(change)

    def column(self, key: ChunkKey, tick: int) -> Column | None:
        past = list(takewhile(lambda change: change.tick <= tick, self._by_key.get(key, ())))
        if not past or past[-1].version is None:
            return None
        packed, edits = b"", dict[int, int]()
        for change in past:
            if change.packed:
                packed, edits = change.packed, {}
            edits |= change.edits
        column = _Recalled(self._states.take(_edited(_unpack(packed), edits)).reshape(COLUMN_SHAPE))
        column.version = past[-1].version
        return column


class ChunkPlayback:
    """Keeps a terrain as the body's was, tick by tick.

    Agents tell a changed chunk by its `Column` and its version, so a chunk that left and came back as the
    same object does so here too.
    """

    def __init__(self, history: ChunkHistory) -> None:
        self.terrain = Terrain()
        self._history = history
        self._due = deque(history.changes)
        self._alive = WeakValueDictionary[ChunkKey, Column]()

    def advance(self, tick: int) -> None:
        while self._due and self._due[0].tick <= tick:
            change = self._due.popleft()
            column = self._history.column(change.key, change.tick)
            if column is None:
                self.terrain.columns.pop(change.key, None)
                continue
            if not change.fresh and (kept := self._alive.get(change.key)):
                kept.states[:], kept.version, column = column.states, column.version, kept
            self.terrain.columns[change.key] = self._alive[change.key] = column


def _pack(cells: States) -> bytes:
    """All low bytes and then all high bytes, which deflate far better apart."""
    return zlib.compress(cells.astype("<u2").view(np.uint8).reshape(-1, 2).T.tobytes())


def _unpack(packed: bytes) -> States:
    planes = inflate(packed, 2 * _CELLS)
    if planes is None or len(planes) != 2 * _CELLS:
        raise RecordingError("The recording holds a damaged chunk; record it again.")
    return np.frombuffer(np.frombuffer(planes, np.uint8).reshape(2, -1).T.tobytes(), "<u2")


def _edited(cells: States, edits: dict[int, int]) -> States:
    edited = cells.copy()
    edited[list(edits)] = list(edits.values())
    return edited
