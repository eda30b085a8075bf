"""Writing many blocks at once, to set a scene."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from sapwood.bridge.events import BlockChanged
from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.game.placement.placing import whole
from sapwood.game.placement.shaping import SHAPED, shaped
from sapwood.game.placement.support import other_part
from sapwood.sim.blocks import growth, updates

if TYPE_CHECKING:
    from sapwood.sim.level import Level

MOST_REPORTED = 4_096
"""A larger fill is like a chunk sent afresh: the terrain shows it, but no events do."""
_FALLS = np.frombuffer(blocks.FALLS, np.bool_)
_LIGHT = np.frombuffer(blocks.LIGHT, np.bool_)


def fill(level: Level, low: Pos, high: Pos, state: int, *, report: bool) -> None:
    """Sand falls, crops grow and fences join up, but nothing comes loose and fluids lie still."""
    terrain = level.terrain
    before = terrain.box(low, high)
    changed = before != state
    terrain.fill(low, high, state)

    def cells(where: np.typing.NDArray[np.bool_], corner: Pos = low) -> list[Pos]:
        return [shift(corner, x, y, z) for y, z, x in np.argwhere(where).tolist()]

    if level.containers:
        for pos in [pos for pos in level.containers if all(low[i] <= pos[i] <= high[i] for i in range(3))]:
            if changed[pos[1] - low[1], pos[2] - low[2], pos[0] - low[0]]:
                del level.containers[pos]
    for pos in cells(changed if blocks.LIGHT[state] else _LIGHT.take(before)):
        level.light.note(pos, state)
    if report and changed.sum() <= MOST_REPORTED:
        for pos, old in zip(cells(changed), before[changed].tolist(), strict=True):
            level.tell(BlockChanged(pos, old, state), pos)
    if growth.grows(state) or blocks.name_of(state).endswith(SHAPED) or other_part(low, state):
        for pos in cells(changed):
            _finish(level, pos, state)
    for y in (low[1], high[1] + 1):
        corner = low[0], y, low[2]
        for pos in cells(_FALLS.take(terrain.box(corner, (high[0], y, high[2]))), corner):
            updates.loosen(level, pos)
    level.note_change(low, high)


def _finish(level: Level, pos: Pos, state: int) -> None:
    """Give a cell its shape, its second part and its first growth."""
    terrain = level.terrain
    if terrain.state(*pos) != state:
        return  # It has become the second part of the cell before.
    growth.begin(level, pos, state)
    rest = other_part(pos, state)
    if rest and other_part(below := shift(pos, dy=-1), terrain.state(*below)) == pos:
        terrain.set(pos, whole(below, terrain.state(*below))[pos])
    elif rest and other_part(rest, terrain.state(*rest)) != pos:
        terrain.set(rest, whole(pos, state)[rest])
    elif "type" not in blocks.properties(state):
        terrain.set(pos, shaped(terrain, pos, state))
