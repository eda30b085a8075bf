"""Whether an animal could walk away from where it stands."""

import heapq
from collections.abc import Callable

from sapwood.game import blocks
from sapwood.game.geometry import Pos, corners, shift
from sapwood.game.premises import kinds
from sapwood.game.terrain import Terrain

_MOST_CELLS = 400
_AWAY = 48  # blocks: an animal that can get so far is at large
_WIDEST_PASTURE, _SLOPE = 96, 6
_DROP = 3
_STEPS = (1, 0), (0, 1), (-1, 0), (0, -1)


def enclosure(
    terrain: Terrain, start: Pos, is_at_large: Callable[[Pos], bool] = lambda pos: False
) -> tuple[bool, set[Pos]]:
    """Whether an animal at a cell is shut in, and the cells that it was found to reach.

    Gates and doors count as shut. The walk heads outward, so in open land it looks at few cells. One that
    wanders long without getting away is in rough country, unless it has met something built or a wall.
    It ends early at a cell where an animal is known to be at large.
    """
    state, kind, solid = terrain.state, kinds.kinds().data, blocks.SOLID

    def is_open(x: int, y: int, z: int) -> bool:
        there = state(x, y, z)
        return kind[there] < kinds.FENCE and (not solid[there] or blocks.HEIGHT[there] <= 3)

    def is_a_barrier(x: int, y: int, z: int, dx: int, dz: int) -> bool:
        there = kind[state(x, y, z)]
        thin = kinds.ROCK <= there <= kinds.PAVING and is_open(x + dx, y, z + dz)
        return there >= kinds.BUILT or thin

    reached, edge, barriers = {start}, [(0, start)], 0
    while edge:
        if len(reached) > _MOST_CELLS:
            return barriers > _MOST_CELLS**0.5, reached
        _, (x, y, z) = heapq.heappop(edge)
        for dx, dz in _STEPS:
            east, level, south = x + dx, y, z + dz
            if (east, level, south) in reached:
                continue
            if not is_open(east, y, south):
                level += 1
            climbs = level == y or (kind[state(east, y, south)] < kinds.FENCE and is_open(x, y + 2, z))
            if not (
                climbs and (level == y or is_open(east, level, south)) and is_open(east, level + 1, south)
            ):
                barriers += is_a_barrier(east, y, south, dx, dz)
                continue
            while is_open(east, level - 1, south) and not blocks.WATER[state(east, level, south)]:
                if (level := level - 1) < y - _DROP:
                    break
            on_a_fence = kind[state(east, level - 1, south)] >= kinds.FENCE
            if level < y - _DROP or on_a_fence or (pos := (east, level, south)) in reached:
                continue
            if is_at_large(pos):
                return False, reached
            if (gone := max(abs(east - start[0]), abs(south - start[2]))) >= _AWAY:
                return _is_fenced_in(terrain, start), reached
            reached.add(pos)
            heapq.heappush(edge, (-gone, pos))
    return True, reached


def _is_fenced_in(terrain: Terrain, pos: Pos) -> bool:
    """Whether a fence stands in all four directions, as round a pasture that is too large to walk."""
    for dx, dz in _STEPS:
        line = corners(shift(pos, dy=-_SLOPE), shift(pos, dx * _WIDEST_PASTURE, _SLOPE, dz * _WIDEST_PASTURE))
        if not (kinds.kinds().take(terrain.box(*line)) == kinds.FENCE).any():
            return False
    return True
