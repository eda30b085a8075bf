"""Where torches must go to light a stretch of ground."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import SIDES, Pos, beside, shift
from sapwood.game.terrain import Terrain

DIM = 6
"""Ground with less block light than this gets a torch. Monsters need it to be 0, so there is a margin."""

_TORCH = blocks.block_named("torch").light
_STOREY = 6  # how far up and down the ground is followed


def torch_spots(terrain: Terrain, start: Pos, radius: int, usable: Callable[[Pos], bool]) -> Iterator[Pos]:
    """Cells to stand torches in, until no ground that can be walked to within `radius` of `start` is dim."""
    edge = radius + _TORCH - DIM
    low = shift(start, -edge, -_STOREY - 2, -edge)
    states = terrain.box(low, shift(start, edge, _STOREY + 2, edge))
    clear = ~np.frombuffer(blocks.OPAQUE, np.bool_).take(states)
    light = _spread(np.frombuffer(blocks.LIGHT, np.uint8).take(states).astype(np.int8), clear)
    for pos in _ground(terrain, start, radius):
        index = pos[1] - low[1], pos[2] - low[2], pos[0] - low[0]
        bare = blocks.REPLACEABLE[terrain.state(*pos)] and blocks.FULL[terrain.state(*shift(pos, dy=-1))]
        if light[index] < DIM and bare and usable(pos):
            light[index] = _TORCH
            light = _spread(light, clear)
            yield pos


def _spread(light: NDArray[np.int8], clear: NDArray[np.bool_]) -> NDArray[np.int8]:
    """Light loses a level with each cell that it passes."""
    for _ in range(blocks.MAX_LIGHT - DIM):
        fading = light - 1
        for axis in range(3):
            lit, source = np.moveaxis(light, axis, 0), np.moveaxis(fading, axis, 0)
            passes = np.moveaxis(clear, axis, 0)
            np.maximum(lit[1:], source[:-1], out=lit[1:], where=passes[1:])
            np.maximum(lit[:-1], source[1:], out=lit[:-1], where=passes[:-1])
    return light


def _ground(terrain: Terrain, start: Pos, radius: int) -> list[Pos]:
    """The dry cells that a walk from `start` comes to, nearest first."""

    def standable(pos: Pos) -> bool:
        floor, feet, head = (terrain.state(*shift(pos, dy=dy)) for dy in (-1, 0, 1))
        roomy = not (blocks.SOLID[feet] or blocks.SOLID[head] or blocks.WATER[feet] or blocks.HARMFUL[feet])
        return roomy and 0 < blocks.HEIGHT[floor] <= 16

    walked, seen = [start], {start}
    for here in walked:
        for pos in (shift(beside(here, side), dy=dy) for side in SIDES for dy in (0, 1, -1)):
            near = (pos[0] - start[0]) ** 2 + (pos[2] - start[2]) ** 2 <= radius**2
            if pos not in seen and near and abs(pos[1] - start[1]) <= _STOREY and standable(pos):
                seen.add(pos)
                walked.append(pos)
    return walked
