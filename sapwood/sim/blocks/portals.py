"""Nether portals: fire lights one, a gap in its frame puts it out, and it leads to the nearest beyond."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from sapwood.game import blocks
from sapwood.game.dimensions import NETHER, OVERWORLD
from sapwood.game.geometry import Pos, Vec, shift, standing_in
from sapwood.game.portals import AXES, OTHER_SIDE, PORTAL, Axis, Doorway, across, doorway_at
from sapwood.game.terrain import cell_at, chunks_by_distance
from sapwood.sim.blocks import filling

if TYPE_CHECKING:
    from sapwood.sim.level import Level

LINKED_WITHIN = {OVERWORLD: 128, NETHER: 16}
_BUILT_WITHIN = 16
_CEILING = {OVERWORLD: 319, NETHER: 127}
_FORCED_FROM = 70
_FOOTING = np.frombuffer(blocks.FULL, np.bool_) & ~blocks.mask("barrier")
_ROOM = np.frombuffer(blocks.REPLACEABLE, np.bool_) & ~blocks.mask(("water", "lava"))


def kindle(level: Level, fire: Pos) -> None:
    if level.dimension.name in OTHER_SIDE and (doorway := doorway_at(level.terrain, fire)):
        _open(level, doorway)


def check(level: Level, pos: Pos, state: int) -> None:
    """A block beside one of a portal has changed."""
    axis: Axis = "x" if blocks.properties(state)["axis"] == "x" else "z"
    here = Doorway(pos, axis)
    around = (here.cell(*step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1)))
    if any(level.terrain.name(cell) not in ("obsidian", "nether_portal") for cell in around):
        level.set_block(pos, blocks.AIR)


def far_side(level: Level, at: Vec) -> tuple[Level, Vec] | None:
    """Where someone who goes in at a place comes out. A portal is made there if none is near enough."""
    if level.dimension.name not in OTHER_SIDE:
        return None
    beyond, aim = level.server.level(OTHER_SIDE[level.dimension.name]), across(at, level.dimension.name)
    if not beyond.terrain.knows(aim):
        return None
    cell = _nearest(beyond, aim) or _make(beyond, aim)
    while PORTAL[beyond.terrain.state(*shift(cell, dy=-1))]:
        cell = shift(cell, dy=-1)
    return beyond, standing_in(cell)


def _open(level: Level, doorway: Doorway) -> None:
    _fill(level, doorway.corner, doorway.inside[-1], blocks.state("nether_portal", axis=doorway.axis))


def _fill(level: Level, low: Pos, high: Pos, state: int) -> None:
    filling.fill(level, low, high, state, report=True)


def _nearest(level: Level, aim: Pos) -> Pos | None:
    reach, found = LINKED_WITHIN[level.dimension.name], []
    for _, key in chunks_by_distance(aim, reach * math.sqrt(2)):
        if level.may_be_built_on(key) and (column := level.terrain.column(key)):
            for index in column.where(PORTAL).tolist():
                cell = cell_at(key, index)
                found += [cell] * (max(abs(cell[0] - aim[0]), abs(cell[2] - aim[2])) <= reach)
    return min(found, key=lambda cell: (math.dist(cell, aim), cell[1]), default=None)


def _make(level: Level, aim: Pos) -> Pos:
    """On the nearest ground with room, by choice on both sides too, or else on a ledge of its own."""
    obsidian = blocks.state("obsidian")
    doorway = _site(level, aim, depth=3) or _site(level, aim, depth=1)
    if doorway is None:
        y = min(max(aim[1], _FORCED_FROM), _CEILING[level.dimension.name] - 9)
        doorway = Doorway((aim[0], y, aim[2]), "x")
        _fill(level, doorway.cell(0, -1, -1), doorway.cell(1, -1, 1), obsidian)
        _fill(level, doorway.cell(0, 0, -1), doorway.cell(1, 2, 1), blocks.AIR)
    _fill(level, doorway.cell(-1, -1), doorway.cell(2, 3), obsidian)
    _open(level, doorway)
    return doorway.corner


def _site(level: Level, aim: Pos, depth: int) -> Doorway | None:
    low = aim[0] - _BUILT_WITHIN, level.dimension.min_y, aim[2] - _BUILT_WITHIN
    high = aim[0] + _BUILT_WITHIN, _CEILING[level.dimension.name], aim[2] + _BUILT_WITHIN
    states = level.terrain.box(low, high)
    fits, room = _FOOTING.take(states[:-4]), _ROOM.take(states)
    for up in range(1, 5):
        fits &= room[up : len(fits) + up]
    levels = np.flatnonzero(fits.any(axis=(1, 2)))
    sites = [
        Doorway(shift(low, x + first[0], levels.item(y) + 1, z + first[1]), axis)
        for axis, shape, first in zip(
            AXES, ((depth, 4), (4, depth)), ((1, depth // 2), (depth // 2, 1)), strict=True
        )
        for y, z, x in np.argwhere(sliding_window_view(fits[levels], shape, (1, 2)).all(axis=(3, 4))).tolist()
    ]
    return min(sites, key=lambda site: math.dist(site.corner, aim), default=None)
