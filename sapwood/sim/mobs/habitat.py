"""The room and the darkness that a monster needs to spawn."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

import numpy as np

from sapwood.game import blocks, mobs
from sapwood.game.geometry import Pos
from sapwood.game.tags import TAGS
from sapwood.game.terrain import Terrain

if TYPE_CHECKING:
    from sapwood.sim.level import Level

DARK_FROM, DARK_UNTIL = 13_188, 22_812
BRIGHTEST = 7
NIGHT_SKY_CHANCE = 17 / 32 * 4 / 8
"""Out of doors at night, the sky's 15 must not beat a roll of 0 to 31, nor the moon's 4 a roll of 0 to 7."""
_TWILIGHT = blocks.MAX_LIGHT - BRIGHTEST  # the cells over which daylight fades to that

_NO_FOOTING = blocks.mask([*TAGS["leaves"], "bedrock", "magma_block", "nether_wart_block"])
FOOTING = (np.frombuffer(blocks.OPAQUE, np.bool_) & ~_NO_FOOTING).tobytes()
_FILLED = [np.frombuffer(table, np.bool_) for table in (blocks.SOLID, blocks.WATER, blocks.HARMFUL)]
EMPTY = np.logical_not(np.any(_FILLED, axis=0)).tobytes()


def has_room(terrain: Terrain, pos: Pos, species: mobs.Species, *, afoot: bool = True) -> bool:
    """Whether a mob fits in the middle of a cell, and if `afoot`, has a floor there."""
    (x, y, z), state = pos, terrain.state
    if not EMPTY[state(x, y, z)] or (afoot and not FOOTING[state(x, y - 1, z)]):
        return False
    reach = ceil((species.width - 1) / 2)
    span = range(-reach, reach + 1)
    return all(
        EMPTY[state(x + dx, y + dy, z + dz)]
        for dy in range(ceil(species.height))
        for dx in span
        for dz in span
    )


def biome_at(level: Level, x: int, z: int) -> str:
    """Land that does not know its biomes has the monsters of its dimension."""
    return level.generator.biome(x, z) or level.dimension.name


def open_ground_is_dark(level: Level, *, lucky: bool = False) -> bool:
    """One roll of the dice, which a `lucky` try always wins."""
    if not level.dimension.days:
        return True
    return DARK_FROM <= level.clock.time < DARK_UNTIL and (lucky or level.random.random() < NIGHT_SKY_CHANCE)


def is_dark(level: Level, pos: Pos, *, lucky: bool = False) -> bool:
    """The game's test for most monsters. Only in the Nether may any torchlight reach them."""
    if level.light.from_blocks(pos) > (BRIGHTEST if level.dimension.hot else 0):
        return False
    if open_ground_is_dark(level, lucky=lucky) or _is_buried(level, pos):
        return True
    return level.light.from_sky(pos, _TWILIGHT) <= BRIGHTEST


def _is_buried(level: Level, pos: Pos) -> bool:
    """Whether daylight is too far off to be worth tracing, as it is from most caves."""
    (x, _, z), edges = pos, (-_TWILIGHT, _TWILIGHT)
    untouched = (level.chunks.is_untouched((x + dx >> 4, z + dz >> 4)) for dx in edges for dz in edges)
    return all(untouched) and level.generator.is_buried(pos, _TWILIGHT)
