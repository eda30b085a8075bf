"""The witch: she throws the potion that will hurt most, and drinks to heal."""

from sapwood.sim.entities.living import Living
from sapwood.sim.entities.projectiles import Potion, lob
from sapwood.sim.mobs.monster import Monster

THROW_INTERVAL, THROW_SCATTER = 60, 8
THROW_SPEED, TOSS_SPEED, TOSSES_WITHIN = 0.75, 0.45, 2
AIM_HEIGHT = 0.55
"""She aims so far above her target's eyes, besides what any mob adds for the range."""
DRINK_TICKS, DRINK_CHANCE, HEALING = 32, 0.4, 4
_INTERVAL = 10


class Witch(Monster, plays="witch"):
    _drinks_until: int | None = None

    def think(self, now: int) -> int:
        if self._drinks_until is None:
            if self.health < self.max_health and self.level.random.random() < DRINK_CHANCE:
                self._drinks_until = now + DRINK_TICKS
                self.sound("drink")
        elif now >= self._drinks_until:
            self._drinks_until = None
            self.health += HEALING
        return super().think(now)

    def engage(self, target: Living, gap: float, now: int) -> int:
        if (seen := self.sees(target)) and gap <= self.species.shoots:
            self.halt()
        else:
            self.chase(target)
        if seen and now >= self.ready_at:
            self.ready_at = now + THROW_INTERVAL
            if self._drinks_until is None:
                self.sound("throw")
                mark = target.x + target.vx, target.eyes[1] + AIM_HEIGHT, target.z + target.vz
                speed = TOSS_SPEED if gap <= TOSSES_WITHIN else THROW_SPEED
                potion = Potion(self, lob(self, mark), speed, THROW_SCATTER)
                potion.effect = self._choose_potion(target, gap)
        return _INTERVAL

    def _choose_potion(self, target: Living, gap: float) -> str | None:
        wanted = {
            "slowness": gap >= 8,
            "poison": target.health >= 8,
            "weakness": gap <= 3 and self.level.random.random() < 0.25,
        }
        return next((effect for effect, apt in wanted.items() if apt and effect not in target.effects), None)
