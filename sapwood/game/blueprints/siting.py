"""Where a blueprint would stand best: on level, dry, open ground nearby, clear of what others built."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.blueprints.blueprint import Blueprint
from sapwood.game.geometry import Pos, shift
from sapwood.game.gradual import Gradual
from sapwood.game.nature import BUILT, GROUND
from sapwood.game.terrain import UNKNOWN, States, Terrain

_RELIEF = 32  # Ground further above or below the starting point is not looked at.
_YARD = 1  # Cells around the building that have to be as good as those under it.
_ELBOW_ROOM = 2  # And beyond those, cells that must hold nothing built and nobody.
_STEEPEST = 3  # The most that the ground may lie below the floor.
_TREE_WORK = 0.3  # Clearing a log or a leaf, against levelling a block.
_WALK_WORK = 0.6  # Each block of distance, likewise.
_CELLS_AT_A_TIME = 50_000


def sites(
    terrain: Terrain,
    blueprint: Blueprint,
    around: Pos,
    within: int,
    people: Iterable[Pos],
    shallows: bool = False,
) -> Gradual[Iterator[Pos]]:
    """Places for a blueprint's corner, the least work first. With `shallows`, also just over water."""
    width, _, length = blueprint.size
    border = _YARD + _ELBOW_ROOM
    reach_x, reach_z = within + width // 2 + border, within + length // 2 + border
    middle = around[0], terrain.surface(around[0], around[2]) or around[1], around[2]
    low, high = shift(middle, -reach_x, -_RELIEF, -reach_z), shift(middle, reach_x, _RELIEF, reach_z)
    strips, rows = [], max(1, _CELLS_AT_A_TIME // (4 * reach_x * _RELIEF))
    for north in range(low[2], high[2] + 1, rows):
        states = terrain.box((low[0], low[1], north), (high[0], high[1], min(high[2], north + rows - 1)))
        strips.append(_lie_of_the_land(states))
        yield states.size // 40
    heights, waterline, growth, unfit, taken = map(np.concatenate, zip(*strips, strict=True))
    if not shallows:
        unfit |= waterline > 0
    for x, _, z in people:
        if 0 <= z - low[2] < taken.shape[0] and 0 <= x - low[0] < taken.shape[1]:
            taken[z - low[2], x - low[0]] = True

    def over_plots(combine: np.ufunc, field: NDArray[Any], margin: int) -> NDArray[Any]:
        """For every corner, a field combined over the building's outline and a margin around it."""
        trim = border - margin
        inner = field[trim : field.shape[0] - trim, trim : field.shape[1] - trim]
        for axis, side in enumerate((length, width)):
            inner = combine.reduce(sliding_window_view(inner, side + 2 * margin, axis), axis=-1)
        return inner

    area = (width + 2 * _YARD) * (length + 2 * _YARD)
    mean, mean_square = (over_plots(np.add, field, _YARD) / area for field in (heights, heights**2))
    flood = over_plots(np.maximum, waterline, _YARD)
    highest = over_plots(np.minimum, heights, _YARD) + _STEEPEST
    level = np.minimum(np.maximum(np.rint(mean).astype(np.int64), flood), highest)
    yield heights.size // 5
    work = area * np.sqrt(np.abs(mean_square - 2 * mean * level + level**2))
    work += _TREE_WORK * over_plots(np.add, growth, _YARD)
    z, x = np.indices(work.shape)
    work += _WALK_WORK * np.hypot(x - within, z - within)
    ruled_out = (
        over_plots(np.logical_or, unfit, _YARD) | over_plots(np.logical_or, taken, border) | (level < flood)
    )
    order = np.argsort(work, axis=None, kind="stable")
    yield heights.size // 5
    plots = (divmod(int(index), work.shape[1]) for index in order[~ruled_out.take(order)])
    return (
        shift(low, column + border, int(level[row, column]) + 1 - blueprint.sunk, row + border)
        for row, column in plots
    )


def _lie_of_the_land(states: States) -> tuple[NDArray[Any], ...]:
    """For each column: the heights of ground and water, how much grows, and whether it is unfit or taken."""
    solid = np.frombuffer(blocks.SOLID, np.bool_).take(states)
    ground = blocks.mask(GROUND).take(states) & solid
    heights = len(states) - 1 - ground[::-1].argmax(axis=0)
    levels = np.arange(len(states), dtype=np.uint8)[:, None, None]
    above = levels > heights
    waterline = ((np.frombuffer(blocks.WATER, np.bool_).take(states) & above) * levels).max(axis=0)
    molten = (np.frombuffer(blocks.LAVA, np.bool_).take(states) & above).any(axis=0)
    frozen = blocks.mask("ice")[np.take_along_axis(states, heights[None], axis=0)[0]]  # dug, it is water
    unfit = molten | frozen | (heights == len(states) - 1)
    built = np.frombuffer(BUILT, np.bool_).take(states)
    taken = (built & np.roll(above, -_STEEPEST, axis=0)).any(axis=0) | (states[0] == UNKNOWN)
    return heights, waterline, (solid & above).sum(axis=0), unfit, taken
