"""A level world, for tests that set their own scene."""

import numpy as np

from sapwood.game import blocks
from sapwood.game.dimensions import DIMENSIONS, END, NETHER, OVERWORLD
from sapwood.game.geometry import Pos
from sapwood.game.terrain import COLUMN_SHAPE, MIN_Y, ChunkKey, Column
from sapwood.sim.generation.herds import Herd
from sapwood.sim.structures.structure import NO_STRUCTURES

GRASS_Y = 63
_SOIL_DEPTH = 3
_GROUND = {  # The biome, and then the rock, the soil and the top.
    OVERWORLD: ("plains", "stone", "dirt", "grass_block"),
    NETHER: ("nether_wastes", "netherrack", "netherrack", "netherrack"),
    END: ("the_end", "end_stone", "end_stone", "end_stone"),
}


class Flat:
    """Ground up to y=63 on bedrock: grass over dirt and stone, netherrack, or end stone."""

    spawn: Pos = (0, GRASS_Y + 1, 0)
    structures = NO_STRUCTURES

    def __init__(self, dimension: str = OVERWORLD) -> None:
        self._biome, *ground = _GROUND[dimension]
        self._rock, self._soil, self._top = map(blocks.state, ground)
        self._bottom = DIMENSIONS[dimension].min_y - MIN_Y

    def column(self, key: ChunkKey) -> Column:
        states = np.zeros(COLUMN_SHAPE, np.uint16)
        top = GRASS_Y - MIN_Y
        states[self._bottom] = blocks.state("bedrock")
        states[self._bottom + 1 : top] = self._rock
        states[top - _SOIL_DEPTH : top] = self._soil
        states[top] = self._top
        return Column(states)

    def biome(self, x: int, z: int) -> str:
        return self._biome

    def is_buried(self, pos: Pos, reach: int) -> bool:
        return pos[1] + reach < GRASS_Y

    def animals(self, key: ChunkKey) -> tuple[Herd, ...]:
        return ()
