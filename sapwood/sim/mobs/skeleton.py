"""The skeleton: it keeps its distance, circles, and shoots every three seconds."""

from sapwood.game.geometry import shift
from sapwood.sim.entities.projectiles import Arrow
from sapwood.sim.mobs.monster import Monster
from sapwood.sim.players.avatar import Avatar

BOW_RANGE, TOO_CLOSE = 15, 7.5
DRAW_TICKS, RELOAD_TICKS = 20, 40
_STRAFING_PACE = 0.4
_AIM_INTERVAL = 10


class Skeleton(Monster):
    _looses_at: int | None = None

    def engage(self, target: Avatar, gap: float, now: int) -> int:
        if not self.sees(target):
            self._looses_at = None
            self.chase(target)
            return _AIM_INTERVAL
        if gap > BOW_RANGE:
            self.chase(target)
        else:
            self._strafe(target, gap)
        if self._looses_at is None:
            self._looses_at = max(now, self.ready_at) + DRAW_TICKS
        if now < self._looses_at:
            return min(self._looses_at - now, _AIM_INTERVAL)
        self._looses_at, self.ready_at = None, now + RELOAD_TICKS
        self.sound("shoot")
        Arrow(self, target)
        return _AIM_INTERVAL

    def give_up(self) -> None:
        self._looses_at = None
        super().give_up()

    def _strafe(self, target: Avatar, gap: float) -> None:
        away_x, away_z = (2 * (self.x - target.x) / (gap or 1), 2 * (self.z - target.z) / (gap or 1))
        turn, back = (1 if self.id % 2 else -1), gap < TOO_CLOSE
        step = round(turn * away_z + back * away_x), 0, round(back * away_z - turn * away_x)
        self.route.clear()
        self.head_for(shift(self.cell, *step), _STRAFING_PACE)
