"""The creeper: within three blocks its fuse is lit, and only seven blocks or a wall put it out."""

from sapwood.sim.entities.living import Living
from sapwood.sim.explosion import explode
from sapwood.sim.mobs.mob import STRIDE
from sapwood.sim.mobs.monster import Monster

FUSE_TICKS, SHORTEST_FUSE, FUSE_A_BLOCK = 30, 5, 1.5
LIGHTS_WITHIN, BURNS_WITHIN = 3, 7
POWER = 3


class Creeper(Monster, plays="creeper"):
    silent = True
    fuse = 0

    def think(self, now: int) -> int:
        delay = super().think(now)
        if self.fuse and not self.primed:
            self.fuse -= 1
        return 1 if self.fuse else delay

    def engage(self, target: Living, gap: float, now: int) -> int:
        self._prime(gap < (BURNS_WITHIN if self.fuse else LIGHTS_WITHIN) and self.sees(target))
        if not self.primed:
            self.chase(target)
            return 1 if gap < LIGHTS_WITHIN + 1 and self.goal else STRIDE
        self.halt()
        if self.fuse == 0:
            self.sound("primed")
        self.fuse += 1
        if self.fuse > FUSE_TICKS:
            self.remove()
            explode(self, POWER)
        return 1

    def daring(self) -> int:
        return max(int(self.health) - 1, 0) if self.target else 0

    def fall_on(self, drop: float) -> None:
        """A fall shortens its fuse, so one that drops on a player goes off almost at once."""
        super().fall_on(drop)
        self.fuse = min(self.fuse + int(drop * FUSE_A_BLOCK), FUSE_TICKS - SHORTEST_FUSE)

    def give_up(self) -> None:
        self._prime(False)
        super().give_up()

    def _prime(self, lit: bool) -> None:
        if lit != self.primed:
            self.primed = lit
            self.show()
