"""Long journeys in the Nether, which go from one open floor to the next.

A route straight for a far goal ends in the first wall, and tunnels on: slowly, and through the pickaxe.
"""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.dimensions import NETHER
from sapwood.game.geometry import Pos, feet_cell
from sapwood.game.routing import Destination
from sapwood.game.routing.brinks import Brinks
from sapwood.game.terrain import Terrain

FAR = 56
"""The gap to a goal beyond which a journey is made in stages."""

_HEADINGS, _RANGES = 24, (26, 42)
_LEAST_GAIN = 10
_LOWEST, _HIGHEST = 30, 110
# What counts against a stage, in blocks of the way.
_CLIMB, _GAP, _STEP = 1.0, 7.0, 5
_EDGE, _EDGE_UNDER_FIRE = 4, 30  # ticks
_SHOOTERS = {"blaze": 48, "ghast": 64, "skeleton": 24}
_BAD_GROUND = {"basalt": 12, "blackstone": 12, "soul_sand": 8, "soul_soil": 8, "crimson_nylium": 8}
_FIRM = (
    np.frombuffer(blocks.SOLID, np.bool_) & ~np.frombuffer(blocks.HARMFUL, np.bool_) & ~blocks.mask("barrier")
)
ROOMY = ~np.frombuffer(blocks.SOLID, np.bool_) & ~np.frombuffer(blocks.HARMFUL, np.bool_)
"""By state: a body can be in it, and comes to no harm."""


def next_stage(ctx: Context, goal: Destination) -> Pos | None:
    """The open floor that brings a goal nearest for the least climbing, bridging and digging."""
    terrain, here = ctx.terrain, feet_cell(ctx.me.position)
    gap = goal.gap(here)

    def stages() -> Iterator[tuple[float, Pos]]:
        for turn in range(_HEADINGS):
            for reach in _RANGES:
                angle = math.tau * turn / _HEADINGS
                x, z = here[0] + round(reach * math.cos(angle)), here[2] + round(reach * math.sin(angle))
                if gap - goal.gap((x, here[1], z)) >= _LEAST_GAIN:
                    for pos in ((x, y, z) for y in _floors(terrain, x, z)):
                        if (gain := gap - goal.gap(pos)) >= _LEAST_GAIN and not ctx.land.failures.shuns(pos):
                            yield (reach + _hardship(terrain, here, pos)) / gain, pos

    return min(stages(), default=(0, None))[1]


def with_brinks(ctx: Context, avoid: Mapping[Pos, float]) -> Mapping[Pos, float]:
    """In the Nether it keeps off edges, and goes far out of its way to do so with a shooter about."""
    if ctx.senses.dimension != NETHER:
        return avoid
    here = ctx.me.position
    shooters = (each for each in ctx.senses.entities if each.name in _SHOOTERS)
    is_watched = any(math.dist(each.position, here) < _SHOOTERS[each.name] for each in shooters)
    return Brinks(ctx.terrain, avoid, _EDGE_UNDER_FIRE if is_watched else _EDGE)


def _hardship(terrain: Terrain, start: Pos, end: Pos) -> float:
    hardship = _CLIMB * abs(end[1] - start[1]) + _BAD_GROUND.get(
        terrain.name((end[0], end[1] - 1, end[2])), 0
    )
    for share in 0.2, 0.4, 0.6, 0.8:
        x, y, z = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
        hardship += _GAP * all(abs(floor - y) > _STEP for floor in _floors(terrain, x, z))
    return hardship


def _floors(terrain: Terrain, x: int, z: int) -> list[int]:
    """The heights at a place where a body could stand, with room to jump."""
    states = np.asarray(terrain.shaft(x, z, _LOWEST, _HIGHEST))
    room = ROOMY.take(states)
    floors = _FIRM.take(states[:-3]) & room[1:-2] & room[2:-1] & room[3:]
    return [_LOWEST + 1 + level for level in floors.nonzero()[0].tolist()]
