"""Keeping out of the dragon's breath."""

import math
from itertools import product
from typing import NamedTuple

from sapwood.behaviours.context import Context
from sapwood.game.end import BREATH, PERCHED, dragon_parts
from sapwood.game.geometry import Pos, Vec, cell, shift

_BELOW, _ABOVE = 2.5, 0.9  # It lies flat, and feet that are so far below or above it are clear.
_SPLASH = 4  # A fireball's cloud forms under anyone who is this near to where it lands.
_JAWS = 3.5
_WADING_TICKS = 40


class Fumes(NamedTuple):
    """A cloud, the place where a fireball will make one, or that under a perched dragon's jaws."""

    middle: Vec
    radius: float

    def covers(self, feet: Vec, margin: float = 0.0) -> bool:
        is_level = -_BELOW < feet[1] - self.middle[1] < _ABOVE
        return is_level and math.dist(feet[::2], self.middle[::2]) < self.radius + margin


def fumes(ctx: Context) -> list[Fumes]:
    found = []
    for entity in ctx.senses.entities:
        if entity.name == BREATH:
            found.append(Fumes(entity.position, entity.radius or 0))
        elif entity.name == "dragon_fireball" and entity.velocity[1] < 0:
            (x, y, z), (vx, vy, vz), level = entity.position, entity.velocity, ctx.me.position[1]
            ticks = (level - y) / vy
            found.append(Fumes((x + vx * ticks, level, z + vz * ticks), _SPLASH))
        elif entity.phase in PERCHED:
            x, y, z = dragon_parts(entity.position, entity.yaw, entity.phase)[0].position
            found.append(Fumes((x, y - 1, z), _JAWS))
    return found


def costs_of_fumes(ctx: Context) -> dict[Pos, float]:
    """For the router: what it should take to stay out of each cell."""
    costs: dict[Pos, float] = {}
    for middle, radius in fumes(ctx):
        span, origin = range(-int(radius) - 2, int(radius) + 3), cell(middle)
        disc = [(x, z) for x, z in product(span, span) if math.hypot(x, z) < radius + 2]
        costs.update({shift(origin, x, y, z): _WADING_TICKS for x, z in disc for y in (-1, 0, 1)})
    return costs
