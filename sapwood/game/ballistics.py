"""How arrows and thrown things fly, and where to point them.

Each tick a missile moves by its velocity, which then loses a hundredth to drag, and something to gravity.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from sapwood.game import blocks
from sapwood.game.blocks import Box
from sapwood.game.geometry import EYE_HEIGHT, Vec, cell
from sapwood.game.sight import obstacle
from sapwood.game.terrain import Terrain

DRAG = 0.99
SCATTER = 0.0172275
"""The most by which each part of a player's aim, as a unit vector, is off."""
FULL_DRAW, LEAST_DRAW = 20, 3
ARROWS = ("arrow", "spectral_arrow", "tipped_arrow")
THROWN = ("snowball", "egg", "blue_egg", "brown_egg", "ender_pearl", "ender_eye")
STILL: Vec = (0.0, 0.0, 0.0)

_BELOW_THE_EYES = 0.1
_LONGEST_FLIGHT = 60
_HALVINGS = 14


class Launcher(NamedTuple):
    """The speed that a missile leaves with, and what it loses upward each tick, in blocks a tick."""

    speed: float
    gravity: float


BOW, ARM = Launcher(3.0, 0.05), Launcher(1.5, 0.03)


class Arc(NamedTuple):
    """The flight of one missile, as far as its mark."""

    start: Vec
    velocity: Vec
    gravity: float
    ticks: float

    @property
    def toward(self) -> Vec:
        """A point for the head to face, so that the missile takes this arc."""
        (x, y, z), (vx, vy, vz) = self.start, self.velocity
        return x + vx * 100, y + _BELOW_THE_EYES + vy * 100, z + vz * 100

    def steps(self) -> Iterator[tuple[Vec, Vec]]:
        """Where each tick of it begins and ends, to one tick past the mark."""
        here, (vx, vy, vz) = self.start, self.velocity
        for _ in range(math.ceil(self.ticks) + 1):
            there = here[0] + vx, here[1] + vy, here[2] + vz
            yield here, there
            here, vx, vy, vz = there, vx * DRAG, vy * DRAG - self.gravity, vz * DRAG


def muzzle(feet: Vec) -> Vec:
    """Where a standing player's missile starts."""
    return feet[0], feet[1] + EYE_HEIGHT - _BELOW_THE_EYES, feet[2]


def draw_power(ticks: int) -> float:
    """The share of its full speed that a bow gives after being drawn for so long."""
    drawn = ticks / FULL_DRAW
    return min((drawn * drawn + 2 * drawn) / 3, 1.0)


def arc_to(start: Vec, mark: Vec, launcher: Launcher, drift: Vec = STILL) -> Arc | None:
    """The flattest arc that meets a mark which moves by `drift` each tick, or None if it is out of range."""

    def needed(ticks: float) -> Vec:
        """The velocity that gets there in just so long."""
        carry = (1 - DRAG**ticks) / (1 - DRAG)
        drop = launcher.gravity * (ticks - carry) / (1 - DRAG)
        x, y, z = (to + speed * ticks - at for to, speed, at in zip(mark, drift, start, strict=True))
        return x / carry, (y + drop) / carry, z / carry

    def is_enough(ticks: float) -> bool:
        return math.hypot(*needed(ticks)) <= launcher.speed

    late: float | None = next(filter(is_enough, range(1, _LONGEST_FLIGHT)), None)
    if late is None or start == mark:
        return None
    early = late - 1
    for _ in range(_HALVINGS):
        middle = (early + late) / 2
        early, late = (early, middle) if is_enough(middle) else (middle, late)
    return Arc(start, needed(late), launcher.gravity, late)


def hits(terrain: Terrain, arc: Arc, box: Box) -> bool:
    """Whether a missile gets to a box with no block in its way."""
    for start, end in arc.steps():
        there, wall = entry(box, start, end), impact(terrain, start, end)
        if there is not None or wall is not None:
            return there is not None and (wall is None or there <= wall)
    return False


def likelihood(terrain: Terrain, arc: Arc, box: Box) -> float:
    """About what share of missiles would hit a box, as they scatter. It is 0 if a true one would miss."""
    if not hits(terrain, arc, box):
        return 0.0
    vx, vy, vz = arc.velocity
    level, error = math.hypot(vx, vz) or 1.0, SCATTER / 2
    side = math.hypot(vx, vy, vz) * error / level
    across = -vz * side, 0.0, vx * side
    above = -vx * vy / level * error, level * error, -vz * vy / level * error
    strays = [
        (vx + x * sign, vy + y * sign, vz + z * sign) for x, y, z in (across, above) for sign in (1, -1)
    ]
    return (1 + sum(hits(terrain, arc._replace(velocity=stray), box) for stray in strays)) / (1 + len(strays))


def impact(terrain: Terrain, start: Vec, end: Vec) -> float | None:
    """The share of the way between two points at which a block is met, if one is."""
    for pos in cell(start), obstacle(terrain, start, end), cell(end):
        if pos and blocks.SOLID[state := terrain.state(*pos)]:
            x, y, z = pos
            boxes = ((x + a, y + b, z + c, x + d, y + e, z + f) for a, b, c, d, e, f in blocks.boxes(state))
            if shares := [share for box in boxes if (share := entry(box, start, end)) is not None]:
                return min(shares)
    return None


def entry(box: Box, start: Vec, end: Vec) -> float | None:
    """The share of the way between two points at which a box is entered, if it is."""
    enter, leave = 0.0, 1.0
    for axis in range(3):
        low, high, way = box[axis] - start[axis], box[axis + 3] - start[axis], end[axis] - start[axis]
        if way:
            first, last = (low / way, high / way) if way > 0 else (high / way, low / way)
            enter, leave = max(enter, first), min(leave, last)
        if enter > leave or not (way or low <= 0 <= high):
            return None
    return enter


def box_at(feet: Vec, width: float, height: float, margin: float = 0.0) -> Box:
    """What an entity of some size fills, with a margin all round."""
    (x, y, z), half = feet, width / 2 + margin
    return x - half, y - margin, z - half, x + half, y + height + margin, z + half
