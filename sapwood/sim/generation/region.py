"""The plan of a square of chunks, worked out at once because numpy is slow to start and quick to run."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.terrain import ChunkKey
from sapwood.sim.generation.biomes import BIOMES, Biome
from sapwood.sim.generation.caves import Caves
from sapwood.sim.generation.landscape import SEA_LEVEL, Landscape
from sapwood.sim.generation.noise import Field, Grid
from sapwood.sim.generation.trees import REACH

CHUNKS = 4
"""Along each side."""

_MARGIN = 8
_PLOT = 4
"""At most one tree grows in each square of this side."""
_PLOTS_IN_CHUNK = (16 // _PLOT) ** 2
_TREES_IN_CHUNK = np.array([sum(biome.trees.values()) for biome in BIOMES])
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
        self.grid = Grid(seed, span + key[0] * CHUNKS * 16, span + key[1] * CHUNKS * 16)
        self.land = Landscape(self.grid)
        self.highest = max(int(self.land.height.max()), SEA_LEVEL)

    @cached_property
    def caves(self) -> Caves:
        return Caves(self.land)

    @cached_property
    def rolls(self) -> Field:
        return self.grid.rolls("grain")

    def window(self, key: ChunkKey) -> tuple[slice, slice]:
        """The part of each array that is one chunk."""
        z, x = _inside(key[0] * 16, key[1] * 16)
        return slice(z, z + 16), slice(x, x + 16)

    def biome(self, key: ChunkKey, x: int = 8, z: int = 8) -> Biome:
        """The biome at a place in a chunk."""
        return BIOMES[self.land.biome.item(_inside(key[0] * 16 + x, key[1] * 16 + z))]

    def is_buried(self, pos: Pos, reach: int) -> bool:
        """Whether thick ground covers every cell within `reach`, which is at most the margin, of a cell."""
        z, x = _inside(pos[0], pos[2])
        return bool(
            self.caves.lid[z - reach : z + reach + 1, x - reach : x + reach + 1].min() > pos[1] + reach
        )

    def trees(self, key: ChunkKey, ending: str = "") -> list[Tree]:
        """The trees that may reach into a chunk: all, or those whose kind has an ending."""
        west, north = self.grid.xs.item(0), self.grid.zs.item(0)
        return [
            tree
            for tree in self._trees.get(key, ())
            if tree.kind.endswith(ending) and self.caves.unbroken.item(tree.at[2] - north, tree.at[0] - west)
        ]

    @cached_property
    def _trees(self) -> dict[ChunkKey, list[Tree]]:
        """Those over the mouths of caves too, since the caves are dear to work out."""
        trees: dict[ChunkKey, list[Tree]] = {}
        for tree in self._plant():
            x, _, z = tree.at
            for east in {x - REACH >> 4, x + REACH >> 4}:
                for south in {z - REACH >> 4, z + REACH >> 4}:
                    trees.setdefault((east, south), []).append(tree)
        return trees

    def _plant(self) -> Iterator[Tree]:
        land, xs, zs = self.land, self.grid.xs[::_PLOT], self.grid.zs[::_PLOT]
        plots = Grid(self.grid.seed, xs, zs)
        # The last row and column of a plot stay bare, so that thin trunks never touch.
        x = xs - xs[0] + (plots.rolls("tree x") * (_PLOT - 1)).astype(np.int64)
        z = (zs - zs[0])[:, None] + (plots.rolls("tree z") * (_PLOT - 1)).astype(np.int64)
        biomes, rolls = land.biome[z, x], plots.rolls("tree") * _PLOTS_IN_CHUNK
        firm = ~blocks.mask(("sand", "gravel", "clay"))[land.top[z, x]]
        wooded = firm & (rolls < _TREES_IN_CHUNK[biomes])
        facts = x + xs[0], land.height[z, x], z + zs[0], biomes, rolls, self.rolls[z, x]
        for east, ground, south, biome, roll, look in zip(*(f[wooded].tolist() for f in facts), strict=True):
            for kind, rate in BIOMES[biome].trees.items():
                roll -= rate
                if roll < 0:
                    if ground >= SEA_LEVEL - _WADING.get(kind, 0):
                        yield Tree(kind, (east, ground + 1, south), look)
                    break


def _inside(x: int, z: int) -> tuple[int, int]:
    """The row and column of a place in the arrays of its own region."""
    return z % (CHUNKS * 16) + _MARGIN, x % (CHUNKS * 16) + _MARGIN
