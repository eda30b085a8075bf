"""The plan of a square of chunks, worked out at once because numpy is slow to start and quick to run."""

from typing import NamedTuple

import numpy as np

from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.terrain import ChunkKey
from sapwood.sim.generation import caves
from sapwood.sim.generation.biomes import BIOMES, Biome
from sapwood.sim.generation.landscape import SEA_LEVEL, Landscape
from sapwood.sim.generation.noise import Grid
from sapwood.sim.generation.trees import REACH

CHUNKS = 4
"""Along each side."""

_MARGIN = 8
_PLOT = 4
"""At most one tree grows in each square of this side."""
_PLOTS_IN_CHUNK = (16 // _PLOT) ** 2
_WADING = {"mangrove": 2, "swamp_oak": 1}
"""The depth of water that a tree will grow in."""


class Tree(NamedTuple):
    kind: str
    at: Pos
    roll: float


class Region:
    """Its arrays run past its chunks on every side, far enough to hold each tree that leans in."""

    def __init__(self, seed: int, key: ChunkKey) -> None:
        span = np.arange(-_MARGIN, CHUNKS * 16 + _MARGIN)
        self.grid = grid = Grid(seed, span + key[0] * CHUNKS * 16, span + key[1] * CHUNKS * 16)
        self.land = Landscape(grid)
        self.highest = max(int(self.land.height.max()), SEA_LEVEL)
        self.storeys = caves.storeys(self.land)
        self.cave_climate = grid.noise("cave climate", 150)
        self.rolls = grid.rolls("grain")
        self.unbroken = np.ones(self.land.height.shape, np.bool_)
        """Where no cave opens in the ground."""
        for storey in self.storeys:
            self.unbroken &= (storey.high < self.land.height) | (storey.high < storey.low)
        self._trees = self._plant()

    def window(self, key: ChunkKey) -> tuple[slice, slice]:
        """The part of each array that is one chunk."""
        x, z = key[0] % CHUNKS * 16 + _MARGIN, key[1] % CHUNKS * 16 + _MARGIN
        return slice(z, z + 16), slice(x, x + 16)

    def biome(self, key: ChunkKey, x: int = 8, z: int = 8) -> Biome:
        """The biome at a place in a chunk."""
        index: int = self.land.biome[self.window(key)][z, x]
        return BIOMES[index]

    def trees(self, key: ChunkKey) -> list[Tree]:
        """The trees that may reach into a chunk."""
        west, north = key[0] * 16 - REACH, key[1] * 16 - REACH
        side = 16 + 2 * REACH
        return [
            tree for tree in self._trees if 0 <= tree.at[0] - west < side and 0 <= tree.at[2] - north < side
        ]

    def _plant(self) -> list[Tree]:
        land, xs, zs = self.land, self.grid.xs[::_PLOT], self.grid.zs[::_PLOT]
        plots = Grid(self.grid.seed, xs, zs)
        # The last row and column of a plot stay bare, so that thin trunks never touch.
        x = xs - xs[0] + (plots.rolls("tree x") * (_PLOT - 1)).astype(np.int64)
        z = (zs - zs[0])[:, None] + (plots.rolls("tree z") * (_PLOT - 1)).astype(np.int64)
        firm = self.unbroken[z, x] & ~blocks.mask(("sand", "gravel", "clay"))[land.top[z, x]]
        facts = (
            x + xs[0],
            land.height[z, x],
            z + zs[0],
            land.biome[z, x],
            plots.rolls("tree"),
            self.rolls[z, x],
        )
        trees = []
        for east, ground, south, biome, roll, look in zip(*(f[firm].tolist() for f in facts), strict=True):
            roll *= _PLOTS_IN_CHUNK
            for kind, rate in BIOMES[biome].trees.items():
                roll -= rate
                if roll < 0:
                    if ground >= SEA_LEVEL - _WADING.get(kind, 0):
                        trees.append(Tree(kind, (east, ground + 1, south), look))
                    break
        return trees
