"""The End's land: one island of end stone in the void, with ten pillars and the fountain."""

import math
import random
from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.end import PILLARS, bowl, disc, pillar_feet
from sapwood.game.geometry import SIDES, Pos, beside, shift
from sapwood.game.terrain import COLUMN_SHAPE, MIN_Y, WORLD_HEIGHT, ChunkKey, Column
from sapwood.sim.generation import Herd
from sapwood.sim.generation.noise import Grid
from sapwood.sim.structures.drawing import Drawing
from sapwood.sim.structures.structure import Structure, Structures

ARRIVAL: Pos = (100, 49, 0)
"""Where a player comes in, on the obsidian platform."""

_RADIUS, _RAGGEDNESS = 94, 7
_PLATEAU, _SHORE, _KEEL = 62, 53, 12
_CHUNKS = 9  # Beyond so many from the middle, there is nothing.
_HEIGHTS = np.arange(MIN_Y, MIN_Y + WORLD_HEIGHT)[:, None, None]
_RIM = 3.5


class Spike(NamedTuple):
    """An obsidian pillar. `cap` is the bedrock on top of it, on which its crystal stands."""

    cap: Pos
    radius: int
    caged: bool


class Island:
    spawn = ARRIVAL

    def __init__(self, seed: int) -> None:
        self.seed = seed
        sizes = random.Random(f"{seed} pillars").sample(range(PILLARS), PILLARS)
        self.spikes = [
            Spike((x, 76 + 3 * size, z), 2 + size // 3, caged=size in (1, 2))
            for (x, z), size in zip(pillar_feet(), sizes, strict=True)
        ]
        self.structures = Structures(_Arena(self))

    @cached_property
    def fountain(self) -> Pos:
        """The foot of its column, level with the rim."""
        return 0, int(self._ground((0, 0))[1][0, 0]), 0

    def column(self, key: ChunkKey) -> Column:
        states = np.zeros(COLUMN_SHAPE, np.uint16)
        if max(map(abs, key)) > _CHUNKS:
            return Column(states, MIN_Y)
        bottom, top = self._ground(key)
        states[(bottom <= _HEIGHTS) & (top >= _HEIGHTS)] = blocks.state("end_stone")
        return Column(states, max(int(top.max()), self.structures.stamp(states, key)))

    def biome(self, x: int, z: int) -> str:
        return "the_end"

    def is_buried(self, pos: Pos, reach: int) -> bool:
        return False

    def animals(self, key: ChunkKey) -> tuple[Herd, ...]:
        return ()

    def _ground(self, key: ChunkKey) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The lowest and the highest end stone, by z and x. Off the island the first is the greater."""
        xs, zs = np.arange(16) + key[0] * 16, np.arange(16) + key[1] * 16
        shore, swell = Grid(self.seed, xs, zs).noise({"end shore": 70, "end swell": 45})
        outward = np.hypot(xs, zs[:, None]) / (_RADIUS + _RAGGEDNESS * shore.clip(-2, 2))
        top = _PLATEAU + 1.2 * swell - (_PLATEAU - _SHORE) * outward**4
        bottom = _SHORE - 3 - (_SHORE - _KEEL) * (1 - outward**2)
        return np.where(outward < 1, bottom, top + 2).astype(np.int64), top.astype(np.int64)


class _Arena(Structure):
    name, reach = "arena", 3

    def __init__(self, island: Island) -> None:
        super().__init__(island.seed)
        self._island = island

    def starts(self, low: ChunkKey, high: ChunkKey) -> Iterable[ChunkKey]:
        return [(0, 0)]

    def draw(self, drawing: Drawing, start: ChunkKey, rng: random.Random) -> None:
        for spike in self._island.spikes:
            _raise(drawing, spike)
        foot = self._island.fountain
        for pos in disc(foot, _RIM):
            drawing.fill(shift(pos, dy=1), shift(pos, dy=8), "air")
            drawing.fill(shift(pos, dy=-3), shift(pos, dy=-1), "end_stone")
            drawing.put(pos, "bedrock")
        for pos in bowl(foot):
            drawing.put(pos, "air")
            drawing.put(shift(pos, dy=-1), "bedrock")
        drawing.fill(shift(foot, dy=-1), shift(foot, dy=3), "bedrock")
        for side in SIDES:
            drawing.put(beside(shift(foot, dy=2), side), blocks.state("wall_torch", facing=side))


def _raise(drawing: Drawing, spike: Spike) -> None:
    cap = spike.cap
    for x, y, z in disc(cap, math.sqrt(spike.radius**2 + 1.5)):
        drawing.fill((x, 0, z), (x, y - 1, z), "obsidian")
    drawing.put(cap, "bedrock")
    drawing.put(shift(cap, dy=1), "fire")
    if spike.caged:
        for x, y, z in product(range(-2, 3), range(4), range(-2, 3)):
            lengthwise, crosswise = abs(x) == 2 or y == 3, abs(z) == 2 or y == 3
            if lengthwise or crosswise:
                arms = {"north": lengthwise and z > -2, "south": lengthwise and z < 2}
                arms |= {"west": crosswise and x > -2, "east": crosswise and x < 2}
                drawing.put(shift(cap, x, y, z), blocks.state("iron_bars", **arms))
