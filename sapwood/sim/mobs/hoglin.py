"""The hoglin: it charges every two seconds, and tosses whoever it hits."""

from __future__ import annotations

from math import hypot
from typing import TYPE_CHECKING

from sapwood.bridge.events import Swung
from sapwood.game.geometry import Pos
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.monster import Monster

if TYPE_CHECKING:
    from sapwood.sim.level import Level

YOUNG_CHANCE, YOUNG_DAMAGE, YOUNG_RECOVERY = 0.2, 0.5, 15
TOSS, TOSS_LIFT = (0.2, 0.7), 0.5


class Hoglin(Monster, plays="hoglin"):
    rallies = True

    @classmethod
    def likes_light(cls, level: Level, pos: Pos, *, lucky: bool = False) -> bool:
        return True

    def arrive(self) -> None:
        super().arrive()
        if self.level.random.random() < YOUNG_CHANCE:
            self.make_young()

    def strike(self, target: Living, now: int) -> None:
        random, damage = self.level.random, int(self.species.damage)
        self.ready_at = now + (YOUNG_RECOVERY if self.baby else self.species.recovery)
        self.level.tell(Swung(self.id), self.position)
        blow = YOUNG_DAMAGE if self.baby else damage / 2 + random.randrange(damage)
        if target.hurt(blow, "mob_attack", self, self.position) and not self.baby:
            dx, dz = target.x - self.x, target.z - self.z
            push = random.uniform(*TOSS) / (hypot(dx, dz) or 1.0)
            target.launch(
                target.vx + dx * push, target.vy + random.uniform(0, TOSS_LIFT), target.vz + dz * push
            )
