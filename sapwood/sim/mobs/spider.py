"""The spider: it climbs and pounces, and in bright light leaves alone those who leave it alone."""

from sapwood.game.difficulty import RANKS
from sapwood.game.geometry import cell
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.monster import Monster

CALMING_LIGHT = 12
POUNCE, POUNCE_CHANCE = 0.4, 0.3
VENOM_TICKS = 0, 0, 140, 300  # by difficulty


class Spider(Monster, plays="spider"):
    def is_aggressive(self) -> bool:
        level, here = self.level, cell(self.position)
        sunlit = level.dimension.days and not level.clock.night
        sunlit = sunlit and level.light.from_sky(here, reach=4) >= CALMING_LIGHT
        return not sunlit and level.light.from_blocks(here) < CALMING_LIGHT

    def engage(self, target: Living, gap: float, now: int) -> int:
        level_with = abs(target.y - self.y) < 1
        if 2 <= gap <= 4 and self.resting and level_with and self.level.random.random() < POUNCE_CHANCE:
            self.launch((target.x - self.x) / gap * POUNCE, POUNCE, (target.z - self.z) / gap * POUNCE)
        return super().engage(target, gap, now)


class CaveSpider(Spider, plays="cave_spider"):
    """It fits through any gap, and from normal up its bite is poison."""

    def after_hit(self, target: Living) -> None:
        if ticks := VENOM_TICKS[RANKS[self.level.difficulty]]:
            target.afflict("poison", ticks)
