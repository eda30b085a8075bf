"""Boats: how they float and move, and a course for one over open water."""

import heapq
from collections.abc import Callable, Generator
from functools import cache
from itertools import pairwise, product
from math import ceil, dist, floor

from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.game.tags import TAGS
from sapwood.game.terrain import Terrain

BOATS = TAGS["boats"]
WIDTH, HEIGHT = 1.375, 0.5625
WATERLINE, FLOATING, SEAT = 0.89, 0.52, -0.4125
"""Above the floor of a cell of still water, its surface and a boat's keel; above the keel, a rider's feet."""
THRUST, TURNING_THRUST, INERTIA = 0.04, 0.005, 0.9
"""At full speed a boat covers 8 blocks a second."""

_STRIDE = 2
_GREED = 1.5
_CELLS_A_STEP = 80
_STEPS = [(dx * _STRIDE, dz * _STRIDE) for dx, dz in product((-1, 0, 1), repeat=2) if dx or dz]
_SQUARE = list(product((-1, 0, 1), repeat=2))


def is_boat(entity: str) -> bool:
    """By an entity's name. Before 1.21.2 boats of all woods are a `boat`."""
    return entity.endswith(("boat", "raft"))


def is_surface(terrain: Terrain, x: int, y: int, z: int) -> bool:
    """Whether a cell is water with room for a boat on it."""
    water, above = terrain.state(x, y, z), terrain.state(x, y + 1, z)
    return bool(blocks.WATER[water]) and not (
        blocks.SOLID[water] or blocks.SOLID[above] or blocks.WATER[above]
    )


def floats(terrain: Terrain, x: float, y: int, z: float) -> bool:
    """Whether a boat with its middle here would lie wholly on the water of a layer."""
    xs, zs = (range(floor(at - WIDTH / 2), floor(at + WIDTH / 2) + 1) for at in (x, z))
    return all(is_surface(terrain, cx, y, cz) for cx in xs for cz in zs)


def has_sea_room(terrain: Terrain, pos: Pos) -> bool:
    """Whether a boat fits in the middle of a cell, with some water to spare."""
    return floats(terrain, pos[0] + 0.5, pos[1], pos[2] + 0.5)


def plot_course(
    terrain: Terrain, start: Pos, gap: Callable[[Pos], float], effort: int
) -> Generator[None, None, list[Pos]]:
    """Straight runs over known water to the cell with the least `gap`. It pauses after each little work."""
    y = start[1]
    is_water = cache(lambda x, z: is_surface(terrain, x, y, z))
    is_roomy = cache(lambda x, z: all(is_water(x + dx, z + dz) for dx, dz in _SQUARE))
    came_from: dict[Pos, Pos | None] = {start: None}
    waiting, best = [(0.0, 0.0, start)], start
    for spent in range(1, effort):
        if not waiting or gap(best) <= 0:
            break
        _, rowed, here = heapq.heappop(waiting)
        best = min(best, here, key=gap)
        for dx, dz in _STEPS:
            x, _, z = there = shift(here, dx, 0, dz)
            if there not in came_from and is_roomy(x, z) and is_roomy(x - dx // 2, z - dz // 2):
                came_from[there], length = here, rowed + dist(here, there)
                heapq.heappush(waiting, (length + _GREED * gap(there), length, there))
        if spent % _CELLS_A_STEP == 0:
            yield None
    trail = [best]
    while previous := came_from[trail[-1]]:
        trail.append(previous)
    corners = [start]
    for count, (last, cell) in enumerate(pairwise(reversed(trail)), 1):
        if not _is_straight_run(corners[-1], cell, is_roomy):
            corners.append(last)
        if count % _CELLS_A_STEP == 0:
            yield None
    return [corner for corner in (*corners[1:], best) if corner != start]


def _is_straight_run(start: Pos, end: Pos, is_roomy: Callable[[int, int], bool]) -> bool:
    (x, _, z), steps = start, ceil(dist(start, end))
    shares = (step / steps for step in range(1, steps))
    return all(is_roomy(round(x + (end[0] - x) * share), round(z + (end[2] - z) * share)) for share in shares)
