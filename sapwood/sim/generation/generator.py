"""Survival terrain from a seed."""

import math
import random
from collections import deque
from functools import cache, cached_property
from weakref import WeakValueDictionary

import numpy as np
from cachetools import FIFOCache
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.terrain import MIN_Y, ChunkKey, Column, States
from sapwood.sim.generation import ores, plants, strata, underground
from sapwood.sim.generation.herds import Herd, herds, swarms
from sapwood.sim.generation.landscape import SEA_LEVEL, Landscape
from sapwood.sim.generation.noise import Grid, dice
from sapwood.sim.generation.region import CHUNKS, Region, Tree
from sapwood.sim.generation.trees import firmness, tree_shape
from sapwood.sim.structures.mineshaft import Mineshaft
from sapwood.sim.structures.stronghold import Stronghold
from sapwood.sim.structures.structure import Structures
from sapwood.sim.structures.village import Village

_REGIONS_KEPT = 32
_SCOUTED_KEPT = 16
_LOOKS = 10
"""How many different trees of each kind a world has."""
_TALLEST = 20
"""Nothing grows higher than this over its ground."""
_SPAWN_SEARCH = 24
"""Chunks to each side of the origin, doubled until there is land among them."""


class _Grown(Column):
    """While a chunk is in memory, so is the plan of its region, which its neighbours will need."""

    __slots__ = ("region",)

    def __init__(self, states: States, top: int, region: Region) -> None:
        super().__init__(states, top)
        self.region = region


class Generator:
    """An unbounded overworld. Every answer depends on the seed and the place alone."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self._villages = Village(seed)
        self.structures = Structures(Mineshaft(seed), Stronghold(seed), self._villages)
        self._regions = WeakValueDictionary[ChunkKey, Region]()
        self._latest: deque[Region] = deque(maxlen=_REGIONS_KEPT)
        self._scouted = FIFOCache[ChunkKey, Column](_SCOUTED_KEPT)  # made only to find where to stand

    def column(self, key: ChunkKey) -> Column:
        if key in self._scouted:
            return self._scouted.pop(key)
        region, rng = self._region(key), dice(self.seed, "chunk", key)
        bulk_rng = np.random.default_rng(rng.getrandbits(64))
        height, biome = region.land.height[region.window(key)], region.biome(key)

        states = strata.lay(region, key, bulk_rng)
        underground.hollow_out(states, int(height.min()), rng)
        ground = states[: int(height.max()) + 2 - MIN_Y]
        ores.scatter(ground, ores.ROCKS, bulk_rng)
        local = ores.BADLANDS_ORES if biome.name == "badlands" else ores.ORES
        ores.scatter(ground, ores.MOUNTAIN_ORES if biome.mountainous else local, bulk_rng)
        underground.line_caves(states, region, key)
        _raise_trees(states, self._villages.spared(region.trees(key), key), key)
        plants.sow(states, region, key, rng)
        plants.snow_over(states, region, key)
        return _Grown(states, max(region.highest + _TALLEST, self.structures.stamp(states, key)), region)

    def biome(self, x: int, z: int) -> str:
        key = x >> 4, z >> 4
        return self._region(key).biome(key, x & 15, z & 15).name

    def is_buried(self, pos: Pos, reach: int) -> bool:
        """True only if no cell within `reach`, 8 at most, is made with the sky over it. It makes no chunk."""
        return self._region((pos[0] >> 4, pos[2] >> 4)).is_buried(pos, reach)

    def animals(self, key: ChunkKey) -> tuple[Herd, ...]:
        """The herds that a chunk starts with."""
        region, rng = self._region(key), dice(self.seed, "herds", key)
        biome = region.biome(key)
        return herds(rng, biome, lambda: self._footholds(key)) + swarms(rng, biome, region, key)

    @cached_property
    def spawn(self) -> Pos:
        """A cell to stand in, on dry land as near the origin as there is any."""
        reach = _SPAWN_SEARCH
        while True:
            middles = np.arange(-reach, reach + 1) * 16 + 8
            dry = np.argwhere(Landscape(Grid(self.seed, middles, middles)).height > SEA_LEVEL + 2) - reach
            for z, x in map(np.ndarray.tolist, dry[np.square(dry).sum(axis=1).argsort(kind="stable")]):
                if cells := self._footholds((x, z)):
                    return min(cells, key=lambda at: math.hypot(at[0] % 16 - 8, at[2] % 16 - 8))
            reach *= 2

    def _region(self, key: ChunkKey) -> Region:
        square = key[0] // CHUNKS, key[1] // CHUNKS
        if (region := self._regions.get(square)) is None:
            region = self._regions[square] = Region(self.seed, square)
            self._latest.append(region)
        return region

    def _footholds(self, key: ChunkKey) -> list[Pos]:
        """The cells of a chunk that are on dry ground, with room to stand."""
        self._scouted[key] = column = self.column(key)
        region, states = self._region(key), column.states
        feet = region.land.height[region.window(key)][None] + 1 - MIN_Y
        floor, legs, head = (np.take_along_axis(states, feet + dy, axis=0)[0] for dy in (-1, 0, 1))
        clear = blocks.mask(("air", "short_grass", "snow"))
        zs, xs = (np.frombuffer(blocks.FULL, np.bool_)[floor] & clear[legs] & clear[head]).nonzero()
        places = zip(xs.tolist(), feet[0, zs, xs].tolist(), zs.tolist(), strict=True)
        return [(key[0] * 16 + x, y + MIN_Y, key[1] * 16 + z) for x, y, z in places]


@cache
def _stamp(kind: str, look: int) -> tuple[Pos, States, NDArray[np.uint8]]:
    """A tree as a box indexed `[y, z, x]`: its offset from the foot, its states, and their firmness."""
    shape = tree_shape(kind, random.Random(f"{kind} {look}"))
    cells = np.array(list(shape))
    corner = cells.min(axis=0)
    x, y, z = (cells - corner).T
    box = np.zeros((y.max() + 1, z.max() + 1, x.max() + 1), np.uint16)
    box[y, z, x] = list(shape.values())
    return (int(corner[0]), int(corner[1]), int(corner[2])), box, firmness().take(box)


def _raise_trees(states: States, trees: list[Tree], key: ChunkKey) -> None:
    firm = firmness()
    for kind, at, roll in trees:
        corner, box, firm_box = _stamp(kind, int(roll * _LOOKS))
        x, y, z = at[0] + corner[0] - key[0] * 16, at[1] + corner[1] - MIN_Y, at[2] + corner[2] - key[1] * 16
        inside = np.s_[:, max(-z, 0) : max(16 - z, 0), max(-x, 0) : max(16 - x, 0)]
        if (part := box[inside]).size:
            x, z = max(x, 0), max(z, 0)
            place = states[y : y + part.shape[0], z : z + part.shape[1], x : x + part.shape[2]]
            np.copyto(place, part, where=firm_box[inside] > firm.take(place))
