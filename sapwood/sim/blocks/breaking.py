"""Breaking a block, whoever or whatever does it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.game import blocks
from sapwood.game.drops import block_drops, roll
from sapwood.game.geometry import Pos, shift, standing_in
from sapwood.game.stacks import Held, level_of
from sapwood.sim.entities.dropped import as_stacks, scatter

if TYPE_CHECKING:
    from sapwood.sim.level import Level

INFESTED = frozenset(name for name in blocks.BLOCKS if name.startswith("infested_"))
_WATER = blocks.state("water")


def break_block(level: Level, pos: Pos, tool: Held = None, *, drops: bool = True) -> None:
    state = level.terrain.state(*pos)
    melts = blocks.name_of(state) == "ice" and level.terrain.state(*shift(pos, dy=-1)) != blocks.AIR
    melts = melts and not level_of(tool, "silk_touch")
    soaked = blocks.WATER[state] and blocks.name_of(state) != "water"
    level.set_block(pos, _WATER if melts or soaked else blocks.AIR)
    if (
        blocks.name_of(state) in INFESTED
        and not level_of(tool, "silk_touch")
        and level.difficulty != "peaceful"
    ):
        level.summon("silverfish", standing_in(pos))
    if drops:
        for stack in as_stacks(roll(block_drops(state, tool), level.random)):
            x, y, z = (part + level.random.uniform(0.25, 0.75) for part in pos)
            scatter(level, stack, (x, y - 0.125, z))
