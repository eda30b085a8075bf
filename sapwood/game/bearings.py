"""Working out where a stronghold is from the ways that thrown eyes of ender went."""

import math
from typing import NamedTuple

from sapwood.game.geometry import Vec

_LEAST_ANGLE = math.radians(0.5)
_FARTHEST = 6_000  # No place within the game's rings is so far from a stronghold.


class Bearing(NamedTuple):
    """A line on the map: a point on it, and its angle from east toward south."""

    x: float
    z: float
    angle: float

    def ahead(self, distance: float, veer: float = 0.0) -> tuple[float, float]:
        angle = self.angle + veer
        return self.x + distance * math.cos(angle), self.z + distance * math.sin(angle)


def bearing(start: Vec, end: Vec) -> Bearing:
    return Bearing(start[0], start[2], math.atan2(end[2] - start[2], end[0] - start[0]))


def crossing(one: Bearing, other: Bearing) -> tuple[float, float] | None:
    """Where two bearings meet. None if they are too alike to tell, or lead to different strongholds."""
    skew = math.sin(other.angle - one.angle)
    if abs(skew) < math.sin(_LEAST_ANGLE):
        return None
    east, south = other.x - one.x, other.z - one.z
    first, second = (
        (east * math.sin(line.angle) - south * math.cos(line.angle)) / skew for line in (other, one)
    )
    return one.ahead(first) if 0 < first < _FARTHEST and 0 < second < _FARTHEST else None
