"""The world's blocks: made on demand, and put away once no player is near."""

import zlib
from collections.abc import Callable

import numpy as np

from sapwood.game.terrain import COLUMN_SHAPE, ChunkKey, Column, Terrain

SPARE_CHUNKS = 64
"""How many chunks stay in memory out of everyone's view, so that pacing over a border costs nothing."""


class Chunks:
    """An untouched chunk is forgotten, since it can be made again. A changed one is kept compressed."""

    def __init__(
        self, make: Callable[[ChunkKey], Column | None], in_view: Callable[[ChunkKey], bool]
    ) -> None:
        self.terrain = Terrain(self._load)
        self._make = make
        self._in_view = in_view
        self._packed: dict[ChunkKey, bytes] = {}
        self._sweep_at = 2 * SPARE_CHUNKS

    def is_untouched(self, key: ChunkKey) -> bool:
        column = self.terrain.columns.get(key)
        return key not in self._packed and (column is None or column.version == 0)

    def _load(self, key: ChunkKey) -> Column | None:
        if len(self.terrain.columns) >= self._sweep_at:
            self._sweep()
        if key not in self._packed:
            return self._make(key)
        states = np.frombuffer(bytearray(zlib.decompress(self._packed[key])), np.uint16)
        return Column(states.reshape(COLUMN_SHAPE))

    def _sweep(self) -> None:
        columns = self.terrain.columns
        unseen = [key for key in columns if not self._in_view(key)]
        for key in unseen[:-SPARE_CHUNKS]:
            column = columns.pop(key)
            if column.version:
                self._packed[key] = zlib.compress(column.cells, level=1)
        self._sweep_at = len(columns) + SPARE_CHUNKS
