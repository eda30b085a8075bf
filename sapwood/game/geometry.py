"""Positions and directions, as plain tuples: x runs east, y up and z south."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Literal

Pos = tuple[int, int, int]
"""A block cell."""

Vec = tuple[float, float, float]
"""A point. An entity's position is the middle of its feet."""

Face = Literal["down", "up", "north", "south", "west", "east"]

FACES: dict[Face, Pos] = {
    "down": (0, -1, 0),
    "north": (0, 0, -1),
    "south": (0, 0, 1),
    "west": (-1, 0, 0),
    "east": (1, 0, 0),
    "up": (0, 1, 0),
}
SIDES: tuple[Face, ...] = ("north", "east", "south", "west")
TOUCHING = [offset for offset in product((-1, 0, 1), repeat=3) if any(offset)]
"""The offsets of the 26 cells that share a face, an edge or a corner with one."""
OPPOSITE: dict[Face, Face] = {
    "down": "up",
    "up": "down",
    "north": "south",
    "south": "north",
    "west": "east",
    "east": "west",
}

PLAYER_WIDTH = 0.6
PLAYER_HEIGHT = 1.8
EYE_HEIGHT = 1.62
BLOCK_REACH = 4.5
ENTITY_REACH = 3.0
WORLD_BORDER = 30_000_000
TICKS_PER_SECOND = 20
WALKING_SPEED = 4.3  # blocks a second


def cell(point: Vec) -> Pos:
    """The cell that holds a point."""
    return math.floor(point[0]), math.floor(point[1]), math.floor(point[2])


def feet_cell(position: Vec) -> Pos:
    """The cell that an entity stands in: the one above its floor, even a slab or farmland."""
    return math.floor(position[0]), math.floor(position[1] + 0.55), math.floor(position[2])


def centre(pos: Pos) -> Vec:
    return pos[0] + 0.5, pos[1] + 0.5, pos[2] + 0.5


def standing_in(pos: Pos) -> Vec:
    """The position of an entity that stands in the middle of a cell."""
    return pos[0] + 0.5, pos[1], pos[2] + 0.5


def eyes(position: Vec) -> Vec:
    """Where a standing player's eyes are."""
    return position[0], position[1] + EYE_HEIGHT, position[2]


def shift(pos: Pos, dx: int = 0, dy: int = 0, dz: int = 0) -> Pos:
    return pos[0] + dx, pos[1] + dy, pos[2] + dz


def corners(one: Pos, other: Pos) -> tuple[Pos, Pos]:
    """The lowest and the highest corner of the box between two cells."""
    (x0, y0, z0), (x1, y1, z1) = one, other
    x0, x1 = (x1, x0) if x1 < x0 else (x0, x1)
    y0, y1 = (y1, y0) if y1 < y0 else (y0, y1)
    z0, z1 = (z1, z0) if z1 < z0 else (z0, z1)
    return (x0, y0, z0), (x1, y1, z1)


def beside(pos: Pos, face: Face) -> Pos:
    """The cell that touches `pos` on one of its faces."""
    return shift(pos, *FACES[face])


def spiral_leg(turns: int, pitch: int) -> tuple[int, int]:
    """The x and z from one corner of a square spiral to the next. Its arms are `pitch` apart."""
    dx, dz = ((1, 0), (0, 1), (-1, 0), (0, -1))[turns % 4]
    length = pitch * (turns // 2 + 1)
    return dx * length, dz * length


def box_distance(point: Vec, low: Vec, high: Vec) -> float:
    """From a point to the nearest part of a box, which is how the game measures reach."""
    x, y, z = point
    return math.hypot(
        max(low[0] - x, 0.0, x - high[0]),
        max(low[1] - y, 0.0, y - high[1]),
        max(low[2] - z, 0.0, z - high[2]),
    )


def off_centre(point: Vec, pos: Pos) -> float:
    """How far a point lies from the middle of a cell along x or z, whichever is more."""
    return max(abs(point[0] - pos[0] - 0.5), abs(point[2] - pos[2] - 0.5))


def in_box(point: Sequence[float], low: Vec, high: Vec) -> bool:
    """Whether a point or a cell lies between two corners, or on them."""
    return all(least <= at <= most for least, at, most in zip(low, point, high, strict=True))


def aim(origin: Vec, target: Vec) -> tuple[float, float]:
    """Yaw and pitch toward a target, in radians. Yaw 0 is north and grows leftward, as Mineflayer's does."""
    dx, dy, dz = target[0] - origin[0], target[1] - origin[1], target[2] - origin[2]
    return math.atan2(-dx, -dz), math.atan2(dy, math.hypot(dx, dz))


def gaze(yaw: float, pitch: float) -> Vec:
    """The unit vector that a yaw and a pitch point along."""
    level = math.cos(pitch)
    return -math.sin(yaw) * level, math.sin(pitch), -math.cos(yaw) * level
