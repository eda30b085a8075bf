"""The one store of blocks. The simulator owns one, and the bridge mirrors a server's into one."""

import functools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.census import LEVEL, Census
from sapwood.game.geometry import FACES, Pos, Vec

MIN_Y = -64
WORLD_HEIGHT = 384
MAX_Y = MIN_Y + WORLD_HEIGHT - 1
COLUMN_SHAPE = (WORLD_HEIGHT, 16, 16)

UNKNOWN = blocks.state("barrier")
"""What a cell outside the known chunks reads as: solid and unbreakable, so that no plan relies on it."""

ChunkKey = tuple[int, int]
States = NDArray[np.uint16]


class Column:
    """One chunk: block states indexed `[y - MIN_Y, z, x]`.

    `cells` is the same memory, flat, because Python reads a memoryview far faster than an array.
    Whoever changes either, other than by `write`, adds one to `version`. `top` is a height above
    which `states`, as given, is all air.
    """

    __slots__ = ("_census", "_counted", "_top", "cells", "states", "version")

    def __init__(self, states: States, top: int = MAX_Y) -> None:
        self._top = top
        self.states = states
        self.cells = states.reshape(-1).data
        self.version = 0
        self._census: Census
        self._counted = -1  # the version that the census is true of

    @property
    def census(self) -> Census:
        if self._counted != self.version:
            sky = ((MAX_Y if self.version else self._top) + 1 - MIN_Y) * LEVEL
            self._census, self._counted = Census(self.states.reshape(-1), sky), self.version
        return self._census

    def write(self, index: int, state: int) -> None:
        if self._counted == self.version:
            self._census.note(index, self.cells[index], state)
            self._counted += 1
        self.cells[index] = state
        self.version += 1

    def where(self, table: bytes, low: int = MIN_Y, high: int = MAX_Y) -> NDArray[np.intp]:
        """The flat indices, between two heights, of the states that a table flags."""
        start, stop = max(low - MIN_Y, 0) * LEVEL, max(high + 1 - MIN_Y, 0) * LEVEL
        flagged = self.census.flags(table, start, stop)
        return _NOWHERE if flagged is None else flagged.nonzero()[0] + start


def cell_at(key: ChunkKey, index: int) -> Pos:
    """The cell that one of `Column.where`'s indices stands for."""
    return key[0] * 16 + (index & 15), (index >> 8) + MIN_Y, key[1] * 16 + (index >> 4 & 15)


_NOWHERE = np.empty(0, np.intp)
_TABLES_KEPT = 128


@functools.lru_cache(_TABLES_KEPT)
def table_of(names: frozenset[str]) -> bytes:
    """By state, whether it is one of the named blocks."""
    return blocks.mask(names).tobytes()


class Terrain:
    """The chunks that someone knows.

    `source` is asked for a chunk that is not in `columns` yet, and answers None if it cannot be known.
    """

    def __init__(self, source: Callable[[ChunkKey], Column | None] | None = None) -> None:
        self.columns: dict[ChunkKey, Column] = {}
        self._source = source

    def column(self, key: ChunkKey) -> Column | None:
        column = self.columns.get(key)
        if column is None and self._source is not None:
            column = self._source(key)
            if column is not None:
                self.columns[key] = column
        return column

    def knows(self, pos: Pos) -> bool:
        return self.column((pos[0] >> 4, pos[2] >> 4)) is not None

    def state(self, x: int, y: int, z: int) -> int:
        """The block state in a cell: air above and below the world, `UNKNOWN` outside the known chunks."""
        key = x >> 4, z >> 4
        column = self.columns.get(key) or self.column(key)
        if column is None:
            return UNKNOWN
        if MIN_Y <= y <= MAX_Y:
            return column.cells[(y - MIN_Y) * 256 + (z & 15) * 16 + (x & 15)]
        return blocks.AIR

    def with_neighbours(self, x: int, y: int, z: int) -> tuple[int, ...]:
        """The state of a cell, and then those that touch it, in the order of `FACES`."""
        column, state = self.columns.get((x >> 4, z >> 4)), self.state
        if column is None or not MIN_Y < y < MAX_Y:
            return state(x, y, z), *(state(x + dx, y + dy, z + dz) for dx, dy, dz in FACES.values())
        east, south = x & 15, z & 15
        cells, index = column.cells, (y - MIN_Y) * 256 + south * 16 + east
        return (
            cells[index],
            cells[index - 256],
            cells[index - 16] if south else state(x, y, z - 1),
            cells[index + 16] if south < 15 else state(x, y, z + 1),
            cells[index - 1] if east else state(x - 1, y, z),
            cells[index + 1] if east < 15 else state(x + 1, y, z),
            cells[index + 256],
        )

    def name(self, pos: Pos) -> str:
        return blocks.name_of(self.state(*pos))

    def set(self, pos: Pos, state: int) -> None:
        """Write one cell. A cell outside the known world is left alone."""
        x, y, z = pos
        column = self.column((x >> 4, z >> 4))
        if column is not None and MIN_Y <= y <= MAX_Y:
            column.write((y - MIN_Y) * 256 + (z & 15) * 16 + (x & 15), state)

    def box(self, low: Pos, high: Pos) -> States:
        """A copy of the states between two corners, both included, indexed `[y, z, x]` from `low`."""
        shape = high[1] - low[1] + 1, high[2] - low[2] + 1, high[0] - low[0] + 1
        states = np.full(shape, blocks.AIR, np.uint16)
        for key, inside, outside in _overlaps(low, high):
            column = self.column(key)
            states[outside] = UNKNOWN if column is None else column.states[inside]
        return states

    def fill(self, low: Pos, high: Pos, state: int) -> None:
        """Write one state between two corners, both included."""
        for key, inside, _ in _overlaps(low, high):
            if column := self.column(key):
                column.states[inside] = state
                column.version += 1

    def shaft(self, x: int, z: int, low: int, high: int) -> Sequence[int]:
        """The states at one place between two heights, both included, as far as the world goes."""
        levels = range(max(low, MIN_Y) - MIN_Y, min(high, MAX_Y) + 1 - MIN_Y)
        if not levels or (column := self.column((x >> 4, z >> 4))) is None:
            return [UNKNOWN] * len(levels)
        return column.cells[levels.start * 256 + (z & 15) * 16 + (x & 15) : levels.stop * 256 : 256]

    def surface(self, x: int, z: int) -> int | None:
        """The y of the highest solid or liquid block, or None if the place is unknown or bottomless."""
        column = self.column((x >> 4, z >> 4))
        if column is None:
            return None
        levels = np.flatnonzero(_ground().take(column.states[:, z & 15, x & 15]))
        return int(levels[-1]) + MIN_Y if len(levels) else None

    def find(self, names: Iterable[str], near: Vec, within: float = 64) -> Iterator[Pos]:
        """The known cells that hold any of the named blocks, nearest first.

        Lazy: a chunk is searched only once it could hold the next answer.
        """
        table = table_of(frozenset(names))
        low, high = math.floor(max(near[1] - within - 1, MIN_Y)), math.ceil(min(near[1] + within, MAX_Y))
        waiting = np.empty((0, 3), np.int64)
        distances = np.empty(0)
        for bound, key in [*chunks_by_distance(near, within), (within, None)]:
            while len(distances) and distances.min() <= bound:
                # Stone gives tens of thousands of cells a chunk, and most callers want one or two.
                last = min(_BATCH, len(distances)) - 1
                limit = min(bound, float(np.partition(distances, last)[last]))
                due = distances <= limit
                nearest = waiting[due][np.argsort(distances[due], kind="stable")]
                yield from ((x, y, z) for x, y, z in nearest.tolist())
                waiting, distances = waiting[~due], distances[~due]
            if key is None or (column := self.column(key)) is None:
                continue
            if len(found := column.where(table, low, high)):
                cells = np.stack(
                    [(found & 15) + key[0] * 16, (found >> 8) + MIN_Y, (found >> 4 & 15) + key[1] * 16],
                    axis=1,
                )
                offsets = cells - np.subtract(near, 0.5)
                waiting = np.concatenate([waiting, cells])
                distances = np.concatenate([distances, np.sqrt(np.einsum("ij,ij->i", offsets, offsets))])


_BATCH = 256
_Slices = tuple[slice, slice, slice]


@functools.cache
def _ground() -> NDArray[np.bool_]:
    solid, water, lava = (np.frombuffer(t, np.uint8) for t in (blocks.SOLID, blocks.WATER, blocks.LAVA))
    return np.greater(solid | water | lava, 0)


def chunks_by_distance(near: Vec, within: float) -> list[tuple[float, ChunkKey]]:
    """The chunks in range, each with the least distance at which it could hold a cell."""
    x, _, z = near
    chunks = []
    rows = _strips(z, within)
    for cx, east in _strips(x, within):
        for cz, south in rows:
            if (gap := math.hypot(east, south)) <= within:
                chunks.append((gap, (cx, cz)))
    return sorted(chunks)


def _strips(at: float, within: float) -> list[tuple[int, float]]:
    """Along one axis, the chunks in range and how far off each begins."""
    span = range(math.floor(at - within) >> 4, (math.floor(at + within) >> 4) + 1)
    return [(index, max(index * 16 - at, 0, at - index * 16 - 16)) for index in span]


def _overlaps(low: Pos, high: Pos) -> Iterator[tuple[ChunkKey, _Slices, _Slices]]:
    """Each chunk that a box touches, with the shared part as slices of the chunk and of the box."""

    def clip(axis: int, start: int, size: int) -> tuple[slice, slice]:
        first, end = max(low[axis], start), min(high[axis] + 1, start + size)
        return slice(first - start, end - start), slice(first - low[axis], end - low[axis])

    if high[1] < MIN_Y or low[1] > MAX_Y:
        return
    y_in, y_out = clip(1, MIN_Y, WORLD_HEIGHT)
    rows = [(cz, *clip(2, cz * 16, 16)) for cz in range(low[2] >> 4, (high[2] >> 4) + 1)]
    for cx in range(low[0] >> 4, (high[0] >> 4) + 1):
        x_in, x_out = clip(0, cx * 16, 16)
        for cz, z_in, z_out in rows:
            yield (cx, cz), (y_in, z_in, x_in), (y_out, z_out, x_out)
