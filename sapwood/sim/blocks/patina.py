"""Copper weathers, a stage at a time."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from sapwood.game import blocks
from sapwood.game.copper import FRESH_FACTOR, INFLUENCE, STAGE, WEATHERING_CHANCE, WEATHERS_TO
from sapwood.game.geometry import Pos, shift
from sapwood.game.placement.support import other_part

if TYPE_CHECKING:
    from sapwood.sim.level import Level

_SPAN = range(-INFLUENCE, INFLUENCE + 1)
_AROUND = [offset for offset in product(_SPAN, repeat=3) if 0 < sum(map(abs, offset)) <= INFLUENCE]


def tarnish(level: Level, pos: Pos, state: int) -> bool:
    """One random tick. A door goes by its lower half, and a chest keeps what is in it."""
    terrain, name = level.terrain, blocks.name_of(state)
    if blocks.properties(state).get("half") == "upper":
        return False
    if level.random.random() < WEATHERING_CHANCE and level.random.random() < _readiness(level, pos, name):
        cells = {part: terrain.state(*part) for part in (pos, other_part(pos, state)) if part}
        contents = level.containers.pop(pos, None)
        for part, was in cells.items():
            level.set_block(part, blocks.state(WEATHERS_TO[name], **blocks.properties(was)))
        if contents:
            level.containers[pos] = contents
    return True


def _readiness(level: Level, pos: Pos, name: str) -> float:
    names = (level.terrain.name(shift(pos, *offset)) for offset in _AROUND)
    leads = [STAGE[other] - STAGE[name] for other in names if other in STAGE]
    if min(leads, default=0) < 0:
        return 0.0
    share = (sum(lead > 0 for lead in leads) + 1) / (len(leads) + 1)
    return share**2 * (1.0 if STAGE[name] else FRESH_FACTOR)
