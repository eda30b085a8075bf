"""Which blocks lie around, and which of them are the least work to get to."""

import functools
import heapq
import math
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.census import LEVEL
from sapwood.game.geometry import FACES, Pos, Vec, cell, shift
from sapwood.game.terrain import MIN_Y, WORLD_HEIGHT, ChunkKey, Column, Terrain, chunks_by_distance, table_of

RANGE = 80
"""How far from the body blocks are sought."""

# Work is counted in blocks walked.
_VERTICAL = 5.0
_TUNNELLING = 6.0
_ARM_UP, _ARM_DOWN = 4, 1
_WET = 80.0

_LAYER = 8  # a chunk is ranked in layers this thick, as one of stone holds tens of thousands of cells
_MOST_LOOKS = 256  # cells of one layer
_TIE_BREAK = 1e-9  # for each cell further into its layer, so that any way of sorting gives one order
_HEIGHTS_KEPT = 256
_MIDDLES = np.arange(16) + 0.5
_LEVELS = np.arange(MIN_Y, MIN_Y + WORLD_HEIGHT)

Ranked = Iterator[tuple[float, Pos | tuple[()]]]
"""Cells after their work, least first. An entry with no cell comes before each costly part, to pause at."""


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
        ring = _ring(near)
        self._stock = {key: self._stock[key] for _, key in ring if key in self._stock}
        for gap, key in ring:
            if gap > within or (column := self._terrain.column(key)) is None:
                continue
            stock = self._stock.get(key)
            if stock is None or stock.column is not column or stock.version != column.version:
                self._stock[key] = _Stock(column, column.version, column.census.names)
                yield

    def names(self) -> frozenset[str]:
        """The blocks that it has seen in the chunks that were in range at the last refresh."""
        return frozenset[str]().union(*(stock.names for stock in self._stock.values()))

    def ranked(
        self,
        names: Iterable[str],
        near: Vec,
        *,
        barred: Sequence[tuple[Pos, Pos]] = (),
        exposed_only: bool = False,
        underground: bool = False,
        most: float = math.inf,
    ) -> Ranked:
        """The cells outside the `barred` regions that hold any of the named blocks, easiest first.

        It ends where the work comes to more than `most`.
        """
        wanted, pace = frozenset(names), _TUNNELLING if underground else 1.0
        ranking = _Ranking(self._terrain, table_of(wanted), near, pace, exposed_only, barred)
        chunks = [
            (gap * pace, ranking.chunk(key, gap * pace))
            for gap, key in _ring(near, most / pace)
            if (stock := self._stock.get(key)) and not wanted.isdisjoint(stock.names)
        ]
        return takewhile(lambda entry: entry[0] <= most, _merged(chunks))


class _Ranking:
    """Cells in order of work. A chunk is opened, and then a layer of it, only once it could hold the next."""

    def __init__(
        self,
        terrain: Terrain,
        table: bytes,
        near: Vec,
        pace: float,
        exposed_only: bool,
        barred: Sequence[tuple[Pos, Pos]],
    ) -> None:
        self._terrain, self._table, self._near = terrain, table, near
        self._pace, self._exposed_only, self._barred = pace, exposed_only, barred
        self._climbs, self._least_climbs = _climbs(near[1])

    def chunk(self, key: ChunkKey, least: float) -> Ranked:
        column = self._terrain.column(key)
        if column is None or (flagged := column.census.flags(self._table)) is None:
            return
        if (barred := self._barred_in(key)) is not None:
            flagged = flagged & ~barred[: len(flagged)]
        yield from _merged(
            (least + self._least_climbs[layer], self._layer(column, key, layer * _LAYER, barred))
            for layer in _with_any(flagged)
        )

    def _barred_in(self, key: ChunkKey) -> NDArray[np.bool_] | None:
        """By flat index, which cells of a chunk are barred. None if none is."""
        west, north, cells = key[0] * 16, key[1] * 16, None
        for low, high in self._barred:
            if low[0] < west + 16 and high[0] >= west and low[2] < north + 16 and high[2] >= north:
                cells = np.zeros((WORLD_HEIGHT, 16, 16), np.bool_) if cells is None else cells
                spans = (
                    (low[axis] - at, high[axis] + 1 - at) for axis, at in ((1, MIN_Y), (2, north), (0, west))
                )
                cells[tuple(slice(max(first, 0), max(end, 0)) for first, end in spans)] = True
        return None if cells is None else cells.reshape(-1)

    def _layer(self, column: Column, key: ChunkKey, level: int, barred: NDArray[np.bool_] | None) -> Ranked:
        west, floor, north = corner = key[0] * 16, MIN_Y + level, key[1] * 16
        found = column.where(self._table, floor, floor + _LAYER - 1)
        if barred is not None:
            found = found[~barred[found]]
        if self._exposed_only:
            found = found[self._exposed(corner, found)]
        walks = np.hypot.outer(_MIDDLES + (north - self._near[2]), _MIDDLES + (west - self._near[0]))
        above = column.states.take(found + LEVEL, mode="clip")
        work = (walks.take(found % LEVEL) + _wading().take(above)) * self._pace
        work += self._climbs.take(found // LEVEL) + found % (_LAYER * LEVEL) * _TIE_BREAK
        for rank in work.argsort()[:_MOST_LOOKS]:
            index = found.item(rank)
            yield work.item(rank), (west + index % 16, MIN_Y + index // LEVEL, north + index // 16 % 16)

    def _exposed(self, corner: Pos, found: NDArray[np.intp]) -> NDArray[np.bool_]:
        around = self._terrain.box(shift(corner, -1, -1, -1), shift(corner, 16, _LAYER, 16))
        x, y, z = (found & 15) + 1, (found >> 8) % _LAYER + 1, (found >> 4 & 15) + 1
        sides = [around[y + dy, z + dz, x + dx] for dx, dy, dz in FACES.values()]
        return np.asarray(_see_through().take(sides).any(axis=0))


def _merged(parts: Iterable[tuple[float, Ranked]]) -> Ranked:
    """Rankings as one. Each is given after the least work that it could hold, and is begun only then."""
    due: list[tuple[float, Pos | tuple[()], int, Ranked]]
    due = sorted((least, (), order, part) for order, (least, part) in enumerate(parts))
    while due:
        work, pos, order, part = heapq.heappop(due)
        yield work, pos
        if entry := next(part, None):
            heapq.heappush(due, (*entry, order, part))


def _with_any(flagged: NDArray[np.bool_]) -> Iterator[int]:
    """The layers of a chunk in which any cell is flagged."""
    flags, size, layer = flagged.tobytes(), _LAYER * LEVEL, -1
    while (first := flags.find(1, (layer + 1) * size)) >= 0:
        yield (layer := first // size)


def _ring(near: Vec, within: float = RANGE) -> list[tuple[float, ChunkKey]]:
    """The chunks in range of the cell that holds a point, nearest first."""
    x, _, z = cell(near)
    ring, west, north = _ring_in_chunk(x & 15, z & 15), x >> 4, z >> 4
    end = bisect_right(ring, within, key=itemgetter(0))
    return [(gap, (west + east, north + south)) for gap, (east, south) in ring[:end]]


@functools.cache
def _ring_in_chunk(x: int, z: int) -> list[tuple[float, ChunkKey]]:
    return chunks_by_distance((x + 0.5, 0, z + 0.5), RANGE)


@functools.lru_cache(_HEIGHTS_KEPT)
def _climbs(y: float) -> tuple[NDArray[np.float64], list[float]]:
    """From one height, the work of getting to each level, and the least of that in each layer."""
    rise = _LEVELS - y
    climbs = np.maximum(np.maximum(rise - _ARM_UP, -rise - _ARM_DOWN), 0) * _VERTICAL + np.abs(rise) / 4
    return climbs, climbs.reshape(-1, _LAYER).min(axis=1).tolist()


@functools.cache
def _wading() -> NDArray[np.floating]:
    """By the state above a block, the work that water there adds."""
    return np.frombuffer(blocks.WATER, np.bool_) * _WET


@functools.cache
def _see_through() -> NDArray[np.bool_]:
    hiding = np.frombuffer(blocks.OPAQUE, np.bool_) | np.frombuffer(blocks.LAVA, np.bool_)
    return ~(hiding | blocks.mask("barrier"))
