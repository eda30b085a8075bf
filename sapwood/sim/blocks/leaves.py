"""Leaves wither once no log holds them up."""

from __future__ import annotations

from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.sim.blocks.breaking import break_block
from sapwood.sim.blocks.growth import random_tick_delay

if TYPE_CHECKING:
    from sapwood.sim.level import Level

HOLD = 6
"""How many leaves away from a log one can be."""
_SURVEY_DELAY = 100  # One survey then serves for several logs of a trunk.
_PATCH = 4


def after_felling(level: Level, pos: Pos, removed: int) -> None:
    if _logs()[removed]:
        corner = pos[0] & -_PATCH, pos[1] & -_PATCH, pos[2] & -_PATCH
        level.once((corner, "leaves"), _SURVEY_DELAY, partial(_survey, level, corner))


def _survey(level: Level, corner: Pos) -> None:
    """Doom the loose leaves near a patch. The box is wide enough to hold any log that could save them."""
    margin = 2 * HOLD
    low = shift(corner, -margin, -margin, -margin)
    states = level.terrain.box(low, shift(corner, *[_PATCH - 1 + margin] * 3))
    leaves, held = _wild_leaves().take(states), _logs().take(states)
    # A step off one side comes in at the other, which is too far from the patch to hold anything there.
    side, line = len(states), held.reshape(-1)
    for _ in range(HOLD):
        touching = np.zeros_like(line)
        for step in 1, side, side * side:
            touching[step:] |= line[:-step]
            touching[:-step] |= line[step:]
        line |= touching & leaves.reshape(-1)
    near = (slice(HOLD, -HOLD),) * 3
    for y, z, x in (np.argwhere((leaves & ~held)[near]) + HOLD).tolist():
        pos = shift(low, x, y, z)
        level.once((pos, "wither"), random_tick_delay(level), partial(_wither, level, pos))


def _wither(level: Level, pos: Pos) -> None:
    if _wild_leaves()[level.terrain.state(*pos)]:
        break_block(level, pos)


@cache
def _logs() -> NDArray[np.bool_]:
    return blocks.mask(name for name in blocks.BLOCKS if name.endswith(("_log", "_wood")))


def _wild_leaves() -> NDArray[np.bool_]:
    return blocks.mask_where("persistent", "false")
