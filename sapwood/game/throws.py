"""Telling a thrown stack by where it first shows, since a server does not say who threw it."""

import math

from sapwood.game.geometry import Vec

_FROM_THE_BODY = 1.3
_HEIGHTS = 0.8, 2.0  # a throw leaves the hand 1.32 above the feet
_FLIGHT_TICKS = 9  # what its first speed would cover in so long is about how far it goes


def is_thrown_from(feet: Vec, point: Vec) -> bool:
    low, high = _HEIGHTS
    return low <= point[1] - feet[1] <= high and math.dist(point[::2], feet[::2]) <= _FROM_THE_BODY


def landing(point: Vec, velocity: Vec) -> Vec:
    """About where a stack that has just been thrown comes to rest on level ground."""
    x, y, z = point
    return x + velocity[0] * _FLIGHT_TICKS, y - 1.32, z + velocity[2] * _FLIGHT_TICKS
