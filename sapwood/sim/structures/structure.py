"""Where structures stand, and how they get into chunks.

To add one, subclass `Structure` in a file of its own, and list it in the `Structures` of its land.
"""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import lru_cache

from sapwood.game.geometry import Vec
from sapwood.game.terrain import MIN_Y, ChunkKey, States
from sapwood.sim.structures.drawing import Drawing, Furnishing

_SQUARE = 16
"""Starts are looked up for a square of chunks with this side at once, so that a bare chunk costs little."""
_SQUARES_KEPT, _DRAWINGS_KEPT = 64, 16


class Structure(ABC):
    """One kind of structure in one world. Every answer depends on the seed and the place alone."""

    name: str
    reach: int
    """Nothing is drawn more than so many chunks from the one that it starts in."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    @abstractmethod
    def starts(self, low: ChunkKey, high: ChunkKey) -> Iterable[ChunkKey]:
        """The chunks that one starts in, between two corners. It may give some outside them too."""

    @abstractmethod
    def draw(self, drawing: Drawing, start: ChunkKey, rng: random.Random) -> None:
        """Called when a chunk within its reach is first made or seen."""

    def spread(self, low: ChunkKey, high: ChunkKey, spacing: int, separation: int) -> Iterator[ChunkKey]:
        """The game's usual placement: one start in each square of `spacing` chunks, clear of two edges."""
        for x in range(low[0] // spacing, high[0] // spacing + 1):
            for z in range(low[1] // spacing, high[1] // spacing + 1):
                rng, room = self.dice("start", (x, z)), spacing - separation
                yield x * spacing + rng.randrange(room), z * spacing + rng.randrange(room)

    def dice(self, purpose: str, key: ChunkKey) -> random.Random:
        return random.Random(f"{self.seed} {self.name} {purpose} {key}")


class Structures:
    """All of the structures of one land."""

    def __init__(self, *kinds: Structure) -> None:
        self._kinds = kinds
        self._starts_about = lru_cache(_SQUARES_KEPT)(self._look_up)
        self._drawing = lru_cache(_DRAWINGS_KEPT)(_draw)

    def stamp(self, states: States, key: ChunkKey) -> int:
        """Draw them into a chunk that is being made. Returns a height above which nothing was drawn."""
        return max([each.top for each in self._drawings(key) if each.stamp(states, key)], default=MIN_Y)

    def furnishings(self, key: ChunkKey) -> list[Furnishing]:
        return [each for drawing in self._drawings(key) for each in drawing.furnishings.get(key, ())]

    def nearest(self, name: str, near: Vec, within: int) -> ChunkKey | None:
        """The chunk in which the nearest of a kind starts, if that is within so many chunks each way."""
        x, z = math.floor(near[0]) >> 4, math.floor(near[2]) >> 4
        starts = [
            start
            for kind in self._kinds
            if kind.name == name
            for start in _starts_between(kind, (x - within, z - within), (x + within, z + within))
        ]
        return min(starts, key=lambda start: math.dist(start, (x, z)), default=None)

    def _drawings(self, key: ChunkKey) -> list[Drawing]:
        x, z = key
        return [
            self._drawing(kind, start)
            for kind, start in self._starts_about(x // _SQUARE, z // _SQUARE)
            if abs(start[0] - x) <= kind.reach and abs(start[1] - z) <= kind.reach
        ]

    def _look_up(self, east: int, south: int) -> list[tuple[Structure, ChunkKey]]:
        x, z = east * _SQUARE, south * _SQUARE
        return [
            (kind, start)
            for kind in self._kinds
            for start in _starts_between(
                kind, (x - kind.reach, z - kind.reach), (x + _SQUARE + kind.reach, z + _SQUARE + kind.reach)
            )
        ]


def _starts_between(kind: Structure, low: ChunkKey, high: ChunkKey) -> list[ChunkKey]:
    return [(x, z) for x, z in kind.starts(low, high) if low[0] <= x <= high[0] and low[1] <= z <= high[1]]


def _draw(kind: Structure, start: ChunkKey) -> Drawing:
    kind.draw(drawing := Drawing(), start, kind.dice("drawing", start))
    return drawing


NO_STRUCTURES = Structures()
