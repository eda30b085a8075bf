"""The Nether from a seed."""

import itertools
from functools import cached_property, lru_cache, partial

import numpy as np

from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.terrain import COLUMN_SHAPE, MIN_Y, ChunkKey, Column
from sapwood.sim.generation.herds import Herd
from sapwood.sim.generation.nether.caverns import BIOMES, CHUNKS, HEIGHT, Caverns
from sapwood.sim.generation.nether.cover import LAVA_LEVEL, Cover
from sapwood.sim.generation.noise import dice
from sapwood.sim.generation.ores import Vein, scatter
from sapwood.sim.structures.fortress import Fortress
from sapwood.sim.structures.structure import Structures

VEINS = (
    Vein("magma_block", 33, 4, 27, 36),
    Vein("gravel", 33, 2, 5, 41),
    Vein("blackstone", 33, 2, 5, 31),
    Vein("nether_gold_ore", 10, 10, 10, 117),
    Vein("nether_quartz_ore", 14, 16, 10, 117),
    Vein("ancient_debris", 3, 1, 8, 24, peaked=True, hidden=1.0),
    Vein("ancient_debris", 3, 1, 8, 119, hidden=1.0),
)
_SQUARES_KEPT = 25
_BEDROCK = np.linspace(1, 0.2, 5)[:, None, None]  # its share of each of the outermost layers
_NAMES = tuple(BIOMES)


class NetherLand:
    """Caverns over a sea of lava, between bedrock at y=0 and y=127."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.structures = Structures(Fortress(seed))
        self._squares = lru_cache(_SQUARES_KEPT)(partial(Caverns, seed))

    def column(self, key: ChunkKey) -> Column:
        caverns, rng = (
            self._caverns(key),
            np.random.default_rng(dice(self.seed, "nether", key).getrandbits(64)),
        )
        states = np.zeros(COLUMN_SHAPE, np.uint16)
        inside = states[-MIN_Y : HEIGHT - MIN_Y]
        inside[: LAVA_LEVEL + 1] = blocks.state("lava")
        inside[caverns.rock(key)] = blocks.state("netherrack")
        for crust in inside[:5], inside[:-6:-1]:
            crust[rng.random(crust.shape) < _BEDROCK] = blocks.state("bedrock")
        cover = Cover(inside, caverns.biomes(key), rng)
        cover.lay_soil(caverns.patches(key))
        scatter(states[: HEIGHT - MIN_Y], VEINS, rng)
        cover.decorate()
        self.structures.stamp(states, key)
        return Column(states, HEIGHT - 1)

    def biome(self, x: int, z: int) -> str:
        key = x >> 4, z >> 4
        return _NAMES[self._caverns(key).biomes(key).item(z & 15, x & 15)]

    def is_buried(self, pos: Pos, reach: int) -> bool:
        return True

    def animals(self, key: ChunkKey) -> tuple[Herd, ...]:
        return ()

    @cached_property
    def spawn(self) -> Pos:
        """A cell to stand in, in the first chunk east of the origin that has one."""
        return next(cell for x in itertools.count() if (cell := foothold((x, 0), self.column((x, 0)))))

    def _caverns(self, key: ChunkKey) -> Caverns:
        return self._squares((key[0] // CHUNKS, key[1] // CHUNKS))


def foothold(key: ChunkKey, column: Column) -> Pos | None:
    """The lowest cell of a chunk, under the Nether's roof, with safe ground below it and room to stand."""
    states = column.states[-MIN_Y : HEIGHT - MIN_Y]
    firm = np.frombuffer(blocks.FULL, np.bool_) & ~np.frombuffer(blocks.HARMFUL, np.bool_)
    places = np.argwhere(firm.take(states[:-2]) & (states[1:-1] == blocks.AIR) & (states[2:] == blocks.AIR))
    return next(((key[0] * 16 + x, y + 1, key[1] * 16 + z) for y, z, x in places[:1].tolist()), None)
