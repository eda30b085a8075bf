"""The spider: it climbs and pounces, and in bright light leaves alone those who leave it alone."""

from sapwood.game.geometry import cell
from sapwood.sim.mobs.monster import Monster
from sapwood.sim.players.avatar import Avatar

CALMING_LIGHT = 12
POUNCE, POUNCE_CHANCE = 0.4, 0.3


class Spider(Monster):
    def is_aggressive(self) -> bool:
        level, here = self.level, cell(self.position)
        sunlit = not level.clock.night and level.light.from_sky(here, reach=4) >= CALMING_LIGHT
        return not sunlit and level.light.from_blocks(here) < CALMING_LIGHT

    def engage(self, target: Avatar, gap: float, now: int) -> int:
        level_with = abs(target.y - self.y) < 1
        if 2 <= gap <= 4 and self.resting and level_with and self.level.random.random() < POUNCE_CHANCE:
            self.launch((target.x - self.x) / gap * POUNCE, POUNCE, (target.z - self.z) / gap * POUNCE)
        return super().engage(target, gap, now)
