"""The zombified piglin: calm until one of its kind is hurt, when all that are near set on the culprit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.game.geometry import Pos
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.zombie import Zombie

if TYPE_CHECKING:
    from sapwood.sim.level import Level

ANGER_TICKS = 400, 780
RALLY_TICKS = 80, 120
ANGRY_PACE = (0.28 / 0.23) ** 2


class ZombifiedPiglin(Zombie, plays="zombified_piglin"):
    _rallies_at = 0

    @classmethod
    def likes_light(cls, level: Level, pos: Pos, *, lucky: bool = False) -> bool:
        return True

    def arrive(self) -> None:
        super().arrive()
        self.help_chance = 0.0

    def roll_gear(self) -> None:
        """It has its sword and no more."""

    def anger(self, target: Living, ticks: int | None = None) -> None:
        if self.target is None:
            self._rallies_at = self.level.clock.tick + self.level.random.randint(*RALLY_TICKS)
        super().anger(target, ticks or self.level.random.randint(*ANGER_TICKS))

    def engage(self, target: Living, gap: float, now: int) -> int:
        if self.sees(target):  # Its anger runs down only once it has lost its target.
            self._forgets_at = max(self._forgets_at, now + ANGER_TICKS[0])
            if now >= self._rallies_at:
                self._rallies_at = now + self.level.random.randint(*RALLY_TICKS)
                self.rally(target)
        return super().engage(target, gap, now)

    def chase(self, target: Living) -> None:
        super().chase(target)
        self.pace = 1.0 if self.baby else ANGRY_PACE
