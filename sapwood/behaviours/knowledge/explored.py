"""Where the bot has been, so that a search goes somewhere new, or back to what it has found."""

import math
from collections.abc import Iterable

from cachetools import FIFOCache

from sapwood.game.geometry import Pos, Vec, feet_cell
from sapwood.game.terrain import ChunkKey

_CHUNKS_KEPT = 4096


class Explored:
    def __init__(self) -> None:
        self.chunks: FIFOCache[ChunkKey, None] = FIFOCache(_CHUNKS_KEPT)
        self.heading = 0.0
        """The direction of its latest search, in radians."""
        self.finds: dict[str, Pos] = {}
        """Where it last dug each kind of block that lies on the surface, such as a log."""

    def find_of(self, names: Iterable[str], near: Vec) -> Pos | None:
        """The nearest of the `finds` with one of these names."""
        places = (self.finds[name] for name in names if name in self.finds)
        return min(places, key=lambda place: math.dist(place, near), default=None)

    def visit(self, position: Vec) -> None:
        x, _, z = feet_cell(position)
        self.chunks[x >> 4, z >> 4] = None
