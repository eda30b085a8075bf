"""Fire that a fireball leaves. It does not spread, and burns out unless its ground feeds it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift

if TYPE_CHECKING:
    from sapwood.sim.level import Level

BURNS_FOR = 300, 900
_FOR_EVER = {"netherrack": "fire", "magma_block": "fire", "soul_sand": "soul_fire", "soul_soil": "soul_fire"}


def set_alight(level: Level, pos: Pos) -> None:
    terrain = level.terrain
    ground = terrain.state(*shift(pos, dy=-1))
    if not terrain.name(pos).endswith("air") or not blocks.OPAQUE[ground] or level.is_protected(pos):
        return

    def burn_out() -> None:
        if terrain.name(pos) == "fire":
            level.set_block(pos, blocks.AIR)

    level.set_block(pos, blocks.state(_FOR_EVER.get(blocks.name_of(ground), "fire")))
    if blocks.name_of(ground) not in _FOR_EVER:
        level.once((pos, "burn out"), level.random.randint(*BURNS_FOR), burn_out)
