"""The silverfish: it hides in stone, and when it is hurt its neighbours come out of theirs."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from sapwood.game import blocks
from sapwood.game.geometry import Pos, cell, shift
from sapwood.sim.blocks.breaking import INFESTED, break_block
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.monster import Monster

if TYPE_CHECKING:
    from sapwood.sim.level import Level

CALL_DELAY, CALL_RANGE, CALL_HEIGHT = 20, 10, 5
BRIGHTEST = 11


class Silverfish(Monster, plays="silverfish"):
    @classmethod
    def likes_light(cls, level: Level, pos: Pos, *, lucky: bool = False) -> bool:
        return level.light.from_blocks(pos) <= BRIGHTEST

    def provoke(self, by: Living | None) -> None:
        super().provoke(by)
        if by is not None:
            self.level.once((self.id, "call"), CALL_DELAY, self._call)

    def _call(self) -> None:
        """The nearest come first, and after each there is an even chance that no more do."""
        level, reach = self.level, np.array([CALL_RANGE, CALL_HEIGHT, CALL_RANGE])
        here = cell(self.position)
        states = level.terrain.box(shift(here, *(-reach).tolist()), shift(here, *reach.tolist()))
        offsets = np.argwhere(blocks.mask(INFESTED).take(states))[:, [2, 0, 1]] - reach
        for offset in [] if self.gone else sorted(offsets.tolist(), key=lambda each: sum(map(abs, each))):
            break_block(level, shift(here, *offset))
            if level.random.random() < 0.5:
                break
