"""What follows when a block changes: its neighbours fall, flow, come loose or change shape."""

from __future__ import annotations

from functools import cache, partial
from typing import TYPE_CHECKING

import numpy as np

from sapwood.game import blocks
from sapwood.game.blocks import AIR, FALLS, REPLACEABLE, block_of
from sapwood.game.geometry import FACES, Pos, shift
from sapwood.game.placement import support
from sapwood.game.placement.shaping import SHAPED, shaped
from sapwood.game.portals import PORTAL
from sapwood.sim.blocks import fluids, growth, leaves, portals
from sapwood.sim.blocks.breaking import break_block
from sapwood.sim.entities.falling import FallingBlock

if TYPE_CHECKING:
    from sapwood.sim.level import Level

FALL_DELAY = 2
_FIRE = blocks.BLOCKS["fire"].states


def after_change(level: Level, pos: Pos, before: int, state: int) -> None:
    if block_of(before) is not block_of(state):
        _clear_up(level, pos, before, state)
    growth.begin(level, pos, state)
    if state in _FIRE:
        portals.kindle(level, pos)
    responsive = _responsive()
    if responsive[state]:
        _settle(level, pos, state)
    if not any(map(responsive.__getitem__, level.terrain.with_neighbours(*pos))):
        return
    for step in FACES.values():
        near = shift(pos, *step)
        if responsive[neighbour := level.terrain.state(*near)]:
            _respond(level, near, neighbour)


def loosen(level: Level, pos: Pos) -> None:
    """Have sand or gravel fall in a moment, if nothing is under it."""
    if REPLACEABLE[level.terrain.state(*shift(pos, dy=-1))]:
        level.once((pos, "fall"), FALL_DELAY, partial(_fall, level, pos))


def _clear_up(level: Level, pos: Pos, before: int, state: int) -> None:
    if container := level.containers.pop(pos, None):
        container.spill()
    rest = support.other_part(pos, before)
    is_still_whole = rest and rest == support.other_part(pos, state)  # as a door is that weathers
    if rest and not is_still_whole and block_of(level.terrain.state(*rest)) is block_of(before):
        level.set_block(rest, AIR)
    leaves.after_felling(level, pos, before)


def _respond(level: Level, pos: Pos, state: int) -> None:
    if PORTAL[state]:
        portals.check(level, pos, state)
    elif not support.is_supported(level.terrain, pos, state):
        break_block(level, pos)
    else:
        level.set_block(pos, shaped(level.terrain, pos, state))
        _settle(level, pos, state)


def _settle(level: Level, pos: Pos, state: int) -> None:
    if not FALLS[state]:
        fluids.stir(level, pos, state)
    elif (name := blocks.name_of(state)).endswith("_powder") and any(
        blocks.WATER[level.terrain.state(*shift(pos, *step))] for step in FACES.values()
    ):
        level.set_block(pos, blocks.state(name.removesuffix("_powder")))
    else:
        loosen(level, pos)


def _fall(level: Level, pos: Pos) -> None:
    state = level.terrain.state(*pos)
    if FALLS[state] and REPLACEABLE[level.terrain.state(*shift(pos, dy=-1))]:
        level.set_block(pos, AIR)
        FallingBlock(level, pos, state)


@cache
def _responsive() -> bytes:
    """By state: whether a change beside it can matter."""
    names = [*support.rules(), *fluids.FLUIDS, *(name for name in blocks.BLOCKS if name.endswith(SHAPED))]
    return (blocks.mask([*names, "nether_portal"]) | np.frombuffer(FALLS, np.bool_)).tobytes()
