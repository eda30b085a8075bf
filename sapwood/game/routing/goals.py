"""Where a route may end."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol

from sapwood.game import blocks
from sapwood.game.geometry import BLOCK_REACH, Pos, Vec, eyes, standing_in
from sapwood.game.sight import can_reach_block
from sapwood.game.terrain import Terrain

_CLIMB = 1.5  # a block of height counts as this many of walking
_ARM = BLOCK_REACH - 1  # a body stops only near the middle of a cell, so leave it some slack
_BESIDE = 1.75  # the gap to a block that touches the body


class Destination(Protocol):
    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        """Whether a player whose feet are in `pos` has arrived."""

    def gap(self, pos: Pos) -> float:
        """About how many blocks of walking are left."""


def _gap(pos: Vec, point: Vec) -> float:
    return math.hypot(pos[0] - point[0], pos[2] - point[2]) + _CLIMB * abs(pos[1] - point[1])


def _text(point: Vec) -> str:
    return " ".join(str(math.floor(part)) for part in point)


@dataclass(frozen=True)
class At:
    """With the feet in exactly this cell."""

    pos: Pos

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return pos == self.pos

    def gap(self, pos: Pos) -> float:
        return _gap(pos, self.pos)

    def __str__(self) -> str:
        return _text(self.pos)


@dataclass(frozen=True)
class Near:
    """Within a distance of a point."""

    point: Vec
    radius: float = 2

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return math.dist(standing_in(pos), self.point) <= self.radius

    def gap(self, pos: Pos) -> float:
        x, y, z = pos
        gap = _gap((x + 0.5, y, z + 0.5), self.point) - self.radius * 2
        return gap if gap > 0 else 0.0

    def __str__(self) -> str:
        return _text(self.point)


class Reach:
    """Where a player could dig or use one of these blocks."""

    def __init__(self, *cells: Pos) -> None:
        self.cells = cells

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        x, y, z = pos
        eye = eyes(standing_in(pos))
        for cell in self.cells:
            aside, up = abs(cell[0] - x) + abs(cell[2] - z), cell[1] - y
            if aside == 0 and up > 0 and blocks.FALLS[terrain.state(x, cell[1] + 1, z)]:
                continue  # digging it would bring that down on the body
            # A search does not see its own tunnel, but a block that touches the body is always in view.
            if (aside == 1 and up in (0, 1)) or (aside == 0 and -1 <= up <= 2):
                return True
            if math.dist((x, y + 1, z), cell) <= _ARM + 0.6 and can_reach_block(terrain, eye, cell):
                return True
        return False

    def gap(self, pos: Pos) -> float:
        chest = pos[0], pos[1] + 0.5, pos[2]
        least = math.inf
        for cell in self.cells:
            if (gap := _gap(cell, chest)) < least:
                least = gap
        return least - _BESIDE if least > _BESIDE else 0.0

    def __str__(self) -> str:
        return _text(self.cells[0])


@dataclass(frozen=True)
class Toward:
    """Near a place on the map, at any height."""

    x: float
    z: float
    radius: float = 3

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return self.gap(pos) == 0

    def gap(self, pos: Pos) -> float:
        return max(0.0, math.hypot(pos[0] + 0.5 - self.x, pos[2] + 0.5 - self.z) - self.radius)

    def __str__(self) -> str:
        return f"x {math.floor(self.x)}, z {math.floor(self.z)}"


@dataclass(frozen=True)
class Level:
    """At a height, anywhere."""

    y: int

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return pos[1] == self.y

    def gap(self, pos: Pos) -> float:
        return 2 * _CLIMB * abs(pos[1] - self.y)

    def __str__(self) -> str:
        return f"y {self.y}"


@dataclass(frozen=True)
class Overlooking:
    """On the level above a block, and beside it, so that digging it takes nothing from underfoot."""

    block: Pos

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return pos[1] == self.block[1] + 1 and self.gap(pos) == 0 and pos[::2] != self.block[::2]

    def gap(self, pos: Pos) -> float:
        x, y, z = self.block
        return max(abs(pos[0] - x) + abs(pos[2] - z) - 1, 0) + 1.5 * abs(pos[1] - y - 1)

    def __str__(self) -> str:
        return "the bank"


class Away:
    """At least a distance from every one of some points."""

    def __init__(self, points: Iterable[Vec], distance: float) -> None:
        self.points = tuple(points)
        self.distance = distance

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return self.gap(pos) == 0

    def gap(self, pos: Pos) -> float:
        here, nearest = standing_in(pos), math.inf
        for point in self.points:
            if (distance := math.dist(here, point)) < nearest:
                nearest = distance
        return max(0.0, self.distance - nearest)

    def __str__(self) -> str:
        return "safety"


class Open:
    """On dry ground, with nothing but leaves overhead."""

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        x, y, z = pos
        if blocks.SOLID[here := terrain.state(x, y, z)] or blocks.WATER[here]:
            return False
        overhead = (terrain.state(x, level, z) for level in range(y + 1, (terrain.surface(x, z) or y) + 1))
        return not any(blocks.OPAQUE[state] or blocks.WATER[state] for state in overhead)

    def gap(self, pos: Pos) -> float:
        # The sky is upward, however far. Mountains apart, no ground is higher than this.
        return 2 * _CLIMB * max(0, 160 - pos[1])

    def __str__(self) -> str:
        return "the surface"


class AnyOf:
    """Whichever of several goals is easiest."""

    def __init__(self, *goals: Destination) -> None:
        self.goals = goals

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return any(goal.reached(terrain, pos) for goal in self.goals)

    def gap(self, pos: Pos) -> float:
        return min([goal.gap(pos) for goal in self.goals])

    def __str__(self) -> str:
        return str(self.goals[0])
