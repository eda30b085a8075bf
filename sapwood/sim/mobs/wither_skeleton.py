"""The wither skeleton: too tall for a gap of two blocks. It runs at players, and its blows wither them."""

from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.monster import Monster

CHARGING_PACE = 1.2**2


class WitherSkeleton(Monster, plays="wither_skeleton"):
    def chase(self, target: Living) -> None:
        super().chase(target)
        self.pace = CHARGING_PACE
