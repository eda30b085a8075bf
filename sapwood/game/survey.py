"""Which blocks lie around, and which of them are the least work to get to."""

import functools
import heapq
from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import FACES, Pos, Vec
from sapwood.game.terrain import MAX_Y, MIN_Y, ChunkKey, Column, Terrain, chunks_by_distance

RANGE = 80
"""How far from the body blocks are sought."""

# Work is counted in blocks walked.
_VERTICAL = 5.0
_TUNNELLING = 6.0
_ARM_UP, _ARM_DOWN = 4, 1
_WET = 40.0
_FIRST_LOOK, _MOST_LOOKS = 48, 1024  # cells of one chunk

_Cells = NDArray[np.int32]


class Survey:
    """Keeps the names in each chunk, so that seeking what is not there costs almost nothing."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._names: dict[ChunkKey, tuple[Column, int, frozenset[str]]] = {}

    def refresh(self, near: Vec) -> Iterator[None]:
        """Take stock of the chunks in range, pausing after each that is new or changed."""
        known, self._names = self._names, dict(self._names)
        current = {}
        for _, key in chunks_by_distance(near, RANGE):
            if (column := self._terrain.column(key)) is None:
                continue
            entry = known.get(key)
            if entry is None or entry[0] is not column or entry[1] != column.version:
                states = np.flatnonzero(np.bincount(column.states.reshape(-1))).tolist()
                entry = self._names[key] = column, column.version, frozenset(map(blocks.name_of, states))
                yield
            current[key] = entry
        self._names = current

    def names(self) -> frozenset[str]:
        """The blocks that were in range at the last refresh."""
        return frozenset[str]().union(*(entry[2] for entry in self._names.values()))

    def easiest(
        self,
        names: Iterable[str],
        near: Vec,
        accept: Callable[[Pos], bool],
        *,
        exposed_only: bool = False,
        underground: bool = False,
    ) -> Iterator[tuple[float, Pos]]:
        """The accepted cells that hold any of the named blocks, each after the work of getting there."""
        wanted = frozenset(names)
        pace = _TUNNELLING if underground else 1.0
        queue: list[tuple[float, Pos | ChunkKey, Iterator[tuple[float, Pos]] | None]] = [
            (gap * pace, key, None)
            for gap, key in _ring(int(near[0] // 1), int(near[2] // 1))
            if key in self._names and not wanted.isdisjoint(self._names[key][2])
        ]
        while queue:
            work, place, rest = heapq.heappop(queue)
            if len(place) == 2:
                rest = self._ranked(place, wanted, near, pace, exposed_only)
            elif accept(place):
                yield work, place
            if rest is not None and (following := next(rest, None)):
                heapq.heappush(queue, (*following, rest))

    def _ranked(
        self, key: ChunkKey, names: frozenset[str], near: Vec, pace: float, exposed_only: bool
    ) -> Iterator[tuple[float, Pos]]:
        column = self._terrain.column(key)
        if column is None:
            return
        found = column.find(names)
        if exposed_only:
            found = found[self._exposed(key, found)]
        x, y, z = (found & 15) + key[0] * 16, (found >> 8) + MIN_Y, (found >> 4 & 15) + key[1] * 16
        rise = y - near[1]
        climb = np.maximum(rise - _ARM_UP, 0) + np.maximum(-rise - _ARM_DOWN, 0)
        work = np.hypot(x + 0.5 - near[0], z + 0.5 - near[2]) * pace + climb * _VERTICAL + np.abs(rise) / 4
        above = column.states.reshape(-1).take(found + 256, mode="clip")
        work += np.frombuffer(blocks.WATER, np.bool_).take(above) * _WET * pace
        # Stone gives tens of thousands of cells a chunk, and the first few nearly always do.
        given = 0
        for most in _FIRST_LOOK, _MOST_LOOKS:
            if given < len(work):
                last = min(most, len(work)) - 1
                best = np.flatnonzero(work <= np.partition(work, last)[last])
                for index in best[np.argsort(work[best], kind="stable")][given:].tolist():
                    yield float(work[index]), (int(x[index]), int(y[index]), int(z[index]))
                given = len(best)

    def _exposed(self, key: ChunkKey, found: _Cells) -> NDArray[np.bool_]:
        west, north = key[0] * 16, key[1] * 16
        around = self._terrain.box((west - 1, MIN_Y - 1, north - 1), (west + 16, MAX_Y + 1, north + 16))
        x, y, z = (found & 15) + 1, (found >> 8) + 1, (found >> 4 & 15) + 1
        exposed = np.zeros(len(found), np.bool_)
        for dx, dy, dz in FACES.values():
            exposed |= _see_through().take(around[y + dy, z + dz, x + dx])
        return exposed


@functools.lru_cache(maxsize=4)
def _ring(x: int, z: int) -> list[tuple[float, ChunkKey]]:
    return chunks_by_distance((x + 0.5, 0, z + 0.5), RANGE)


@functools.cache
def _see_through() -> NDArray[np.bool_]:
    hiding = np.frombuffer(blocks.OPAQUE, np.bool_) | np.frombuffer(blocks.LAVA, np.bool_)
    return ~(hiding | blocks.mask("barrier"))
