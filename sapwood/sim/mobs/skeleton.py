"""The skeleton: it keeps its distance, circles, and shoots every three seconds, or two on hard."""

from sapwood.game.difficulty import RANKS, inaccuracy
from sapwood.game.geometry import shift
from sapwood.sim.entities.living import Living
from sapwood.sim.entities.projectiles import MOB_SHOT_SPEED, Arrow, lob
from sapwood.sim.mobs.gear import roll_armour
from sapwood.sim.mobs.mob import STRIDE
from sapwood.sim.mobs.monster import Monster

TOO_CLOSE, TOO_FAR = 7.5, 13
DRAW_TICKS, RELOAD_TICKS, HARD_RELOAD_TICKS = 20, 40, 20
SLOW_RELOADS = {"bogged": 30, "parched": 30}
_STRAFING_PACE = 0.7
_AIM_INTERVAL = 10


class Skeleton(Monster, plays="skeleton stray bogged parched pillager"):
    _looses_at: int | None = None

    def arrive(self) -> None:
        super().arrive()
        roll_armour(self)

    def engage(self, target: Living, gap: float, now: int) -> int:
        """It draws even out of sight, so whoever steps out of cover is shot at once."""
        if not (seen := self.sees(target)) or gap > self.species.shoots:
            self.chase(target)
        else:
            self._strafe(target, gap)
        if self._looses_at is None:
            self._looses_at = max(now, self.ready_at) + DRAW_TICKS
        if now < self._looses_at:
            return min(self._looses_at - now, _AIM_INTERVAL)
        if not seen:
            return STRIDE
        difficulty = self.level.difficulty
        reload = (HARD_RELOAD_TICKS if difficulty == "hard" else RELOAD_TICKS) + SLOW_RELOADS.get(
            self.name, 0
        )
        self._looses_at, self.ready_at = None, now + reload
        self.sound("shoot")
        arrow = Arrow(self, lob(self, target), MOB_SHOT_SPEED, inaccuracy(difficulty))
        arrow.power += 0.11 * RANKS[difficulty] + self.level.random.triangular(-0.57425, 0.57425)
        arrow.effect = self.species.inflicts
        return _AIM_INTERVAL

    def give_up(self) -> None:
        self._looses_at = None
        super().give_up()

    def _strafe(self, target: Living, gap: float) -> None:
        away_x, away_z = (2 * (self.x - target.x) / (gap or 1), 2 * (self.z - target.z) / (gap or 1))
        turn, back = (1 if self.id % 2 else -1), (gap < TOO_CLOSE) - (gap > TOO_FAR)
        step = round(turn * away_z + back * away_x), 0, round(back * away_z - turn * away_x)
        self.route.clear()
        self.head_for(shift(self.cell, *step), _STRAFING_PACE)
