"""Bare terrain to build test scenes on, with no simulator."""

import numpy as np

from sapwood.game import blocks
from sapwood.game.terrain import COLUMN_SHAPE, MIN_Y, Column, Terrain


class Plot(Terrain):
    """Stone up to y=63, for `radius` chunks around the origin."""

    def __init__(self, radius=3):
        super().__init__(lambda key: stone_column() if max(map(abs, key)) <= radius else None)

    def put(self, name, low, high=None, **properties):
        self.fill(low, high or low, blocks.state(name, **properties))
        return self

    def door(self, x, y, z, facing="east"):
        self.put("oak_door", (x, y, z), facing=facing, half="lower")
        return self.put("oak_door", (x, y + 1, z), facing=facing, half="upper")

    def room(self, name, low, high):
        return self.put(name, low, high).put("air", tuple(n + 1 for n in low), tuple(n - 1 for n in high))


def stone_column():
    states = np.zeros(COLUMN_SHAPE, np.uint16)
    states[: 64 - MIN_Y] = blocks.state("stone")
    return Column(states)
