"""Which blocks lie around, and which of them are the least work to get to."""

import functools
import heapq
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import FACES, Pos, Vec, shift
from sapwood.game.terrain import MIN_Y, WORLD_HEIGHT, ChunkKey, Column, Terrain, chunks_by_distance

RANGE = 80
"""How far from the body blocks are sought."""

# Work is counted in blocks walked.
_VERTICAL = 5.0
_TUNNELLING = 6.0
_ARM_UP, _ARM_DOWN = 4, 1
_WET = 80.0

_LAYER = 8  # a chunk is ranked in layers this thick, as one of stone holds tens of thousands of cells
_LAYER_STARTS = np.arange(0, WORLD_HEIGHT + 1, _LAYER) * 256
_MOST_LOOKS = 256  # cells of one layer


def trudge(start: Vec, end: Vec) -> float:
    """About how much work it is to get from one point to another."""
    return math.dist(start[::2], end[::2]) + _VERTICAL * abs(start[1] - end[1])


class _Stock(NamedTuple):
    column: Column
    version: int
    names: frozenset[str]


class Survey:
    """Keeps the names in each chunk, so that seeking what is not there costs almost nothing."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain
        self._stock: dict[ChunkKey, _Stock] = {}

    def refresh(self, near: Vec, within: float = RANGE) -> Iterator[None]:
        """Take stock of the chunks `within` a distance, pausing after each that is new or changed."""
        ring = _ring(math.floor(near[0]), math.floor(near[2]))
        self._stock = {key: self._stock[key] for _, key in ring if key in self._stock}
        for gap, key in ring:
            if gap > within or (column := self._terrain.column(key)) is None:
                continue
            stock = self._stock.get(key)
            if stock is None or stock.column is not column or stock.version != column.version:
                self._stock[key] = _Stock(column, column.version, _names_in(column))
                yield

    def names(self) -> frozenset[str]:
        """The blocks that it has seen in the chunks that were in range at the last refresh."""
        return frozenset[str]().union(*(stock.names for stock in self._stock.values()))

    def easiest(
        self,
        names: Iterable[str],
        near: Vec,
        accept: Callable[[Pos], bool],
        *,
        exposed_only: bool = False,
        underground: bool = False,
    ) -> Iterator[tuple[float, Pos]]:
        """The accepted cells that hold any of the named blocks, easiest first, each after its work."""
        ranking = _Ranking(self._terrain, frozenset(names), near, underground, exposed_only)
        for gap, key in _ring(math.floor(near[0]), math.floor(near[2])):
            if key in self._stock and not ranking.names.isdisjoint(self._stock[key].names):
                ranking.add_chunk(key, gap)
        return ((work, pos) for work, pos in ranking if accept(pos))


class _Ranking:
    """Cells in order of work. A chunk is opened, and then a layer of it, only once it could hold the next."""

    def __init__(
        self, terrain: Terrain, names: frozenset[str], near: Vec, underground: bool, exposed_only: bool
    ) -> None:
        self.names = names
        self._terrain, self._near, self._exposed_only = terrain, near, exposed_only
        self._pace = _TUNNELLING if underground else 1.0
        self._queue: list[tuple[float, int, Callable[[], Pos | None]]] = []
        self._serial = itertools.count()

    def __iter__(self) -> Iterator[tuple[float, Pos]]:
        while self._queue:
            work, _, unfold = heapq.heappop(self._queue)
            if (pos := unfold()) is not None:
                yield work, pos

    def add_chunk(self, key: ChunkKey, gap: float) -> None:
        self._push(gap * self._pace, lambda: self._open_chunk(key, gap * self._pace))

    def _push(self, least: float, unfold: Callable[[], Pos | None]) -> None:
        heapq.heappush(self._queue, (least, next(self._serial), unfold))

    def _open_chunk(self, key: ChunkKey, least: float) -> None:
        if (column := self._terrain.column(key)) is None:
            return
        found = column.find(self.names)
        for layer, (start, end) in enumerate(itertools.pairwise(found.searchsorted(_LAYER_STARTS).tolist())):
            if start < end:
                floor = MIN_Y + layer * _LAYER
                rise = floor - self._near[1]
                climb = max(rise - _ARM_UP, -(rise + _LAYER - 1) - _ARM_DOWN, 0)
                corner = key[0] * 16, floor, key[1] * 16
                opening = functools.partial(self._open_layer, column, corner, found[start:end])
                self._push(least + climb * _VERTICAL, opening)

    def _open_layer(self, column: Column, corner: Pos, found: NDArray[np.int32]) -> None:
        if self._exposed_only:
            found = found[self._exposed(corner, found)]
        x, y, z = (found & 15) + corner[0], (found >> 8) + MIN_Y, (found >> 4 & 15) + corner[2]
        rise = y - self._near[1]
        climb = np.maximum(np.maximum(rise - _ARM_UP, -rise - _ARM_DOWN), 0)
        above = column.states.reshape(-1).take(found + 256, mode="clip")
        wading = np.frombuffer(blocks.WATER, np.bool_).take(above) * _WET
        walk = np.hypot(x + (0.5 - self._near[0]), z + (0.5 - self._near[2])) + wading
        work = walk * self._pace + climb * _VERTICAL + np.abs(rise) / 4
        order = iter(np.argsort(work, kind="stable")[:_MOST_LOOKS].tolist())

        def offer_next() -> None:
            if (index := next(order, None)) is not None:
                self._push(float(work[index]), lambda: take(index))

        def take(index: int) -> Pos:
            offer_next()
            return int(x[index]), int(y[index]), int(z[index])

        offer_next()

    def _exposed(self, corner: Pos, found: NDArray[np.int32]) -> NDArray[np.bool_]:
        around = self._terrain.box(shift(corner, -1, -1, -1), shift(corner, 16, _LAYER, 16))
        x, y, z = (found & 15) + 1, (found >> 8) % _LAYER + 1, (found >> 4 & 15) + 1
        sides = [around[y + dy, z + dz, x + dx] for dx, dy, dz in FACES.values()]
        return np.asarray(_see_through().take(sides).any(axis=0))


def _names_in(column: Column) -> frozenset[str]:
    levels = column.states.reshape(WORLD_HEIGHT, -1)
    mixed = (levels != levels[:, :1]).any(axis=1)  # most levels are all air
    states = np.flatnonzero(np.bincount(np.concatenate([levels[:, 0], levels[mixed].reshape(-1)])))
    return frozenset(map(blocks.name_of, states.tolist()))


@functools.lru_cache(maxsize=4)
def _ring(x: int, z: int) -> list[tuple[float, ChunkKey]]:
    return chunks_by_distance((x + 0.5, 0, z + 0.5), RANGE)


@functools.cache
def _see_through() -> NDArray[np.bool_]:
    hiding = np.frombuffer(blocks.OPAQUE, np.bool_) | np.frombuffer(blocks.LAVA, np.bool_)
    return ~(hiding | blocks.mask("barrier"))
