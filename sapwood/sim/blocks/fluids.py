"""Water and lava. They lie still until a block beside them changes, and then flow a cell at a time."""

from __future__ import annotations

from functools import partial
from math import hypot
from typing import TYPE_CHECKING, NamedTuple

from sapwood.game import blocks
from sapwood.game.blocks import AIR, LAVA, SOLID, WATER
from sapwood.game.geometry import FACES, SIDES, Pos, beside, shift
from sapwood.game.terrain import MIN_Y, Terrain
from sapwood.sim.blocks.breaking import break_block

if TYPE_CHECKING:
    from sapwood.sim.level import Level

CURRENT = 0.014
FALLING = 8
"""A fluid's level is 0 at a source, grows as it thins, and is this where it pours down."""


class Fluid(NamedTuple):
    source: int
    delay: int
    thinning: int

    def level(self, state: int) -> int | None:
        return state - self.source if 0 <= state - self.source < 16 else None


FLUIDS = {
    "water": Fluid(blocks.state("water"), delay=5, thinning=1),
    "lava": Fluid(blocks.state("lava"), delay=30, thinning=2),
}
_WATER = FLUIDS["water"]
_HOT_LAVA = Fluid(blocks.state("lava"), delay=10, thinning=1)


def stir(level: Level, pos: Pos, state: int) -> None:
    """Have the fluid in a cell flow in its own time. Lava that water has reached sets at once."""
    fluid = FLUIDS.get(blocks.name_of(state))
    if fluid is None:
        return
    if LAVA[state] and any(WATER[level.terrain.state(*beside(pos, face))] for face in (*SIDES, "up")):
        level.set_block(pos, blocks.state("obsidian" if state == fluid.source else "cobblestone"))
        level.sound("block.lava.extinguish", pos)
    else:
        fluid = _HOT_LAVA if LAVA[state] and level.dimension.hot else fluid
        level.once((pos, "flow"), fluid.delay, partial(_flow, level, pos, fluid))


def current(terrain: Terrain, pos: Pos) -> tuple[float, float]:
    """What the water in a cell adds to a swimmer's speed along x and z: it pushes toward where it thins."""
    depth, east, south = _WATER.level(terrain.state(*pos)), 0, 0
    if not depth:
        return 0.0, 0.0
    for face in SIDES:
        if (other := _WATER.level(terrain.state(*beside(pos, face)))) is not None:
            fall = other % FALLING - depth % FALLING
            east, south = east + FACES[face][0] * fall, south + FACES[face][2] * fall
    scale = CURRENT / (hypot(east, south) or 1)
    return east * scale, south * scale


def _flow(level: Level, pos: Pos, fluid: Fluid) -> None:
    depth = fluid.level(level.terrain.state(*pos))
    if depth is None:
        return
    if depth and (fed := _fed_level(level, pos, fluid)) != depth:
        level.set_block(pos, AIR if fed is None else fluid.source + fed)
        if fed is None:
            return
        depth = fed
    below = shift(pos, dy=-1)
    under = level.terrain.state(*below)
    if fluid is not _WATER and WATER[under] and not SOLID[under]:
        level.set_block(below, blocks.state("stone"))
    elif _is_open(under):
        if below[1] >= MIN_Y:
            _flood(level, below, fluid.source + FALLING)
    elif (depth == 0 or fluid.level(under) is None) and depth % FALLING + fluid.thinning < FALLING:
        sides = [side for face in SIDES if _takes(level, side := beside(pos, face), fluid)]
        downhill = [side for side in sides if _takes(level, shift(side, dy=-1), fluid)]
        for side in downhill or sides:
            if _is_open(level.terrain.state(*side)):
                _flood(level, side, fluid.source + depth % FALLING + fluid.thinning)


def _fed_level(level: Level, pos: Pos, fluid: Fluid) -> int | None:
    """The level that its neighbours keep a flowing cell at, or None if it dries up."""
    state = level.terrain.state
    feeds = [depth for face in SIDES if (depth := fluid.level(state(*beside(pos, face)))) is not None]
    under = state(*shift(pos, dy=-1))
    if fluid is _WATER and feeds.count(0) >= 2 and (SOLID[under] or under == fluid.source):
        return 0
    if fluid.level(state(*shift(pos, dy=1))) is not None:
        return FALLING
    depth = min((feed % FALLING for feed in feeds), default=FALLING) + fluid.thinning
    return depth if depth < FALLING else None


def _is_open(state: int) -> bool:
    return not (SOLID[state] or WATER[state] or LAVA[state]) and not blocks.name_of(state).endswith(
        ("sign", "sugar_cane", "_fence_gate")
    )


def _takes(level: Level, pos: Pos, fluid: Fluid) -> bool:
    state = level.terrain.state(*pos)
    return _is_open(state) or bool(fluid.level(state))


def _flood(level: Level, pos: Pos, state: int) -> None:
    if WATER[state] and level.terrain.state(*pos) != AIR:
        break_block(level, pos)
    level.set_block(pos, state)
