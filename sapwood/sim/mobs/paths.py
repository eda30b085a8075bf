"""How mobs find their way: straight at the goal while that works, and by a small search when it does not.

This is not the agent's router. Mobs only walk, swim, hop up one block and drop three, and spiders climb.
One that goes straight at its goal may dare a longer drop.
"""

from heapq import heappop, heappush
from math import dist
from typing import NamedTuple

import numpy as np

from sapwood.game import blocks
from sapwood.game.blocks import HARMFUL, HEIGHT, WATER
from sapwood.game.geometry import Pos
from sapwood.game.terrain import MAX_Y, MIN_Y, Terrain

LONGEST_DROP = 3
SEARCH_CELLS = 300
_CELLS_KEPT, _WAYS_KEPT = 8_000, 500
_LOW = 7  # In sixteenths: a block this low, such as a carpet, is stood in and not on.
_SIDES = (1, 0), (0, 1), (-1, 0), (0, -1)
_height, _safe = np.frombuffer(HEIGHT, np.uint8), ~np.frombuffer(HARMFUL, np.bool_)
_swung_open = blocks.mask_where("open", "true") & ~blocks.mask("barrel")
_PASSABLE = (((_height <= _LOW) | _swung_open) & _safe).tobytes()
_DOOR = blocks.mask(
    name for name in blocks.BLOCKS if name.endswith("_door") and name != "iron_door"
).tobytes()
_PAVED = ((_height > _LOW) & (_height <= 16) & _safe).tobytes()


class BodyShape(NamedTuple):
    """How many cells `tall` a mob is, whether it needs a gap two `wide`, and whether it holds on to walls."""

    tall: int = 2
    wide: bool = False
    climbs: bool = False
    opens_doors: bool = False


class Pathways(dict[BodyShape, "Paths"]):
    """A level's `Paths` for each build of mob that has asked."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain = terrain

    def __missing__(self, build: BodyShape) -> "Paths":
        return self.setdefault(build, Paths(self._terrain, build))

    def forget(self, around: Pos | None = None) -> None:
        for paths in self.values():
            paths.forget(around)


class Paths:
    """The steps that one build of mob can take, remembered until a block near them changes."""

    def __init__(self, terrain: Terrain, build: BodyShape) -> None:
        self._state, self._columns = terrain.state, terrain.columns
        self._tall, self._wide, self._climber, opens_doors = build
        if opens_doors:
            self._state = lambda x, y, z: blocks.AIR if _DOOR[state := terrain.state(x, y, z)] else state
        self._usual = build == BodyShape()
        self._steps: dict[Pos, tuple[Pos, ...]] = {}
        self._ways: dict[tuple[Pos, Pos], list[Pos]] = {}

    def forget(self, around: Pos | None = None) -> None:
        self._ways.clear()
        if around is None:
            self._steps.clear()
        elif self._steps:
            x, y, z = around
            reach = range(-2, 3) if self._climber or self._wide else range(-1, 2)
            for level in range(y - max(self._tall, 2), y + LONGEST_DROP + 2):
                for dx in reach:
                    for dz in reach:
                        self._steps.pop((x + dx, level, z + dz), None)

    def steps(self, cell: Pos) -> tuple[Pos, ...]:
        steps = self._steps.get(cell)
        if steps is None:
            if len(self._steps) >= _CELLS_KEPT:
                self._steps.clear()
            steps = self._steps[cell] = self._find_steps(*cell)
        return steps

    def toward(self, cell: Pos, goal: Pos, drop: int = LONGEST_DROP) -> Pos | None:
        """The step that leads most directly to a goal as seen from above, if it can be taken."""
        x, y, z = cell
        east, south = goal[0] - x, goal[2] - z
        dx, dz = (east > 0) - (east < 0), (south > 0) - (south < 0)
        ways = ((dx, 0), (0, dz)) if abs(east) >= abs(south) else ((0, dz), (dx, 0))
        first = self._sideways(x, y, z, *ways[0], drop) if dx or dz else None
        if not (dx and dz) or (first and not 0.5 < abs(east / south) < 2):
            return first
        second = self._sideways(x, y, z, *ways[1], drop)
        if first and second and first[1] == second[1] == y and self._is_level(x + dx, y, z + dz):
            return x + dx, y, z + dz
        return first or second

    def search(self, start: Pos, goal: Pos) -> list[Pos]:
        """The way to a goal, or as near to it as was found, last step first."""
        if (start, goal) not in self._ways:  # Those that wait under a pillar keep asking the same thing.
            if len(self._ways) >= _WAYS_KEPT:
                self._ways.clear()
            self._ways[start, goal] = self._find_way(start, goal)
        return self._ways[start, goal].copy()

    def _find_way(self, start: Pos, goal: Pos) -> list[Pos]:
        came_from, frontier = {start: start}, [(0.0, 0.0, start)]
        best, least = start, dist(start, goal)
        for _ in range(SEARCH_CELLS):
            if not frontier or not least:
                break
            _, walked, cell = heappop(frontier)
            for step in self.steps(cell):
                if step not in came_from:
                    came_from[step] = cell
                    left, length = dist(step, goal), walked + dist(cell, step)
                    heappush(frontier, (length + 1.5 * left, length, step))
                    if left < least:
                        best, least = step, left
        way = []
        while best != start:
            way.append(best)
            best = came_from[best]
        return way

    def floor(self, cell: Pos) -> float:
        """The height of a mob's feet in a cell."""
        x, y, z = cell
        if 0 < (own := HEIGHT[self._state(x, y, z)]) <= _LOW:
            return y + own / 16
        under = HEIGHT[self._state(x, y - 1, z)]
        return y - 1 + under / 16 if _LOW < under < 16 else y

    def _holds(self, x: int, y: int, z: int) -> bool:
        """Whether a mob could stay in a cell without falling."""
        own, under = self._state(x, y, z), self._state(x, y - 1, z)
        if _PAVED[under] or WATER[own] or 0 < HEIGHT[own] <= _LOW:
            return True
        if self._climber:
            for dx, dz in _SIDES:
                if (
                    HEIGHT[self._state(x + dx, y, z + dz)] > _LOW
                    or HEIGHT[self._state(x + dx, y - 1, z + dz)] > _LOW
                ):
                    return True
        return False

    def _fits(self, x: int, y: int, z: int) -> bool:
        state = self._state
        if not _PASSABLE[state(x, y, z)] or HEIGHT[state(x, y - 1, z)] > 16:
            return False
        for up in range(1, self._tall):
            if not _PASSABLE[state(x, y + up, z)]:
                return False
        if not self._wide:
            return True
        for nx in x + 1, x - 1:
            if _PASSABLE[state(nx, y, z)]:
                for nz in z + 1, z - 1:
                    if _PASSABLE[state(x, y, nz)] and _PASSABLE[state(nx, y, nz)]:
                        return True
        return False

    def _find_steps(self, x: int, y: int, z: int) -> tuple[Pos, ...]:
        steps = [step for dx, dz in _SIDES if (step := self._sideways(x, y, z, dx, dz))]
        steps += [
            (x + dx, y, z + dz)
            for dx in (1, -1)
            for dz in (1, -1)
            if (x + dx, y, z) in steps and (x, y, z + dz) in steps and self._is_level(x + dx, y, z + dz)
        ]
        if self._is_level(x, y + 1, z):
            steps.append((x, y + 1, z))
        if self._fits(x, y - 1, z) and (landing := self._landing(x, y - 1, z, LONGEST_DROP - 1)):
            steps.append(landing)
        return tuple(steps)

    def _is_level(self, x: int, y: int, z: int) -> bool:
        return self._is_plain(x, y, z) or (self._holds(x, y, z) and self._fits(x, y, z))

    def _is_plain(self, x: int, y: int, z: int) -> bool:
        """Whether a walker's cell is open ground, as most are. This reads the chunk only once."""
        column = self._columns.get((x >> 4, z >> 4)) if self._usual else None
        if column is None or not MIN_Y < y < MAX_Y:
            return False
        cells, index = column.cells, (y - MIN_Y) * 256 + (z & 15) * 16 + (x & 15)
        return bool(_PAVED[cells[index - 256]] and _PASSABLE[cells[index]] and _PASSABLE[cells[index + 256]])

    def _sideways(self, x: int, y: int, z: int, dx: int, dz: int, drop: int = LONGEST_DROP) -> Pos | None:
        nx, nz = x + dx, z + dz
        if self._is_plain(nx, y, nz):
            return nx, y, nz
        if self._fits(nx, y, nz):
            return self._landing(nx, y, nz, drop)
        return (nx, y + 1, nz) if self._is_level(nx, y + 1, nz) and self._fits(x, y + 1, z) else None

    def _landing(self, x: int, y: int, z: int, drop: int) -> Pos | None:
        """Where a mob that has stepped into an open cell comes to rest."""
        for level in range(y, y - drop - 1, -1):
            if level < y and not _PASSABLE[self._state(x, level, z)]:
                return None
            if self._holds(x, level, z):
                return x, level, z
        return None
