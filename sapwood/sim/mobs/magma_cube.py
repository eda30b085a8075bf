"""The magma cube: a slime with armour, which leaps higher and less often, and hurts at any size."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.bridge.senses import Stack
from sapwood.game.geometry import Pos, Vec
from sapwood.sim.entities.living import JUMP_SPEED, Living
from sapwood.sim.mobs.monster import Monster
from sapwood.sim.mobs.slime import Slime

if TYPE_CHECKING:
    from sapwood.sim.level import Level


class MagmaCube(Slime, plays="magma_cube"):
    hop_delays = 13, 39

    @classmethod
    def suits(cls, level: Level, pos: Pos) -> bool:
        return True

    def resize(self, size: int) -> None:
        super().resize(size)
        self.hop_speed = JUMP_SPEED + 0.1 * size

    def protection(self) -> tuple[float, float]:
        return 3 * (self.size or 1), 0

    def hurt(self, amount: float, cause: str, by: Living | None = None, origin: Vec | None = None) -> bool:
        return cause != "fall" and super().hurt(amount, cause, by, origin)

    def loot(self, by: Living | None) -> list[Stack]:
        return [] if self.size == 1 else Monster.loot(self, by)
