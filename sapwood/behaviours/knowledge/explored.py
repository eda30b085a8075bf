"""Where the bot has been, so that a search goes somewhere new."""

from cachetools import FIFOCache

from sapwood.game.geometry import Vec, feet_cell
from sapwood.game.terrain import ChunkKey

_CHUNKS_KEPT = 4096


class Explored:
    def __init__(self) -> None:
        self.chunks: FIFOCache[ChunkKey, None] = FIFOCache(_CHUNKS_KEPT)
        self.heading = 0.0
        """The direction of its latest search, in radians."""

    def visit(self, position: Vec) -> None:
        x, _, z = feet_cell(position)
        self.chunks[x >> 4, z >> 4] = None
