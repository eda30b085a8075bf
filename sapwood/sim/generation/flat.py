"""A level world, for tests that set their own scene."""

import numpy as np

from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.terrain import COLUMN_SHAPE, MIN_Y, ChunkKey, Column
from sapwood.sim.generation.herds import Herd

GRASS_Y = 63
_DIRT_DEPTH = 3


class Flat:
    """Grass at y=63 over dirt and stone, down to bedrock."""

    spawn: Pos = (0, GRASS_Y + 1, 0)

    def column(self, key: ChunkKey) -> Column:
        states = np.zeros(COLUMN_SHAPE, np.uint16)
        grass = GRASS_Y - MIN_Y
        states[0] = blocks.state("bedrock")
        states[1:grass] = blocks.state("stone")
        states[grass - _DIRT_DEPTH : grass] = blocks.state("dirt")
        states[grass] = blocks.state("grass_block")
        return Column(states)

    def is_buried(self, pos: Pos, reach: int) -> bool:
        return pos[1] + reach < GRASS_Y

    def animals(self, key: ChunkKey) -> tuple[Herd, ...]:
        return ()
