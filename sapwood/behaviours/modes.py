"""The agent's mode: a small state machine that is quick to rise and slow to fall, so nothing flickers."""

from dataclasses import dataclass
from enum import StrEnum

from sapwood.behaviours.actions.fight.danger import Danger
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND

_SOCIAL = frozenset({"chat", "greeting", "teabag", "stare", "gift", "arrived"})


class Mode(StrEnum):
    IDLE = "idle"
    WORKING = "working"
    SOCIAL = "social"
    ALERT = "alert"
    EMERGENCY = "emergency"


_IDLE, _WORKING, _SOCIABLE, _ALERT, _EMERGENCY = Mode  # a member costs as much to look up as a guard to run


@dataclass
class Modes:
    """Call `update` each tick, after perception. A pair is the thresholds to enter a mode and to leave it."""

    alert_distance: tuple[float, float] = (12, 18)
    emergency_health: tuple[float, float] = (6, 10)
    emergency_air: tuple[int, int] = (60, 200)
    calm_ticks: int = 3 * TICKS_PER_SECOND
    social_ticks: int = 8 * TICKS_PER_SECOND
    mode: Mode = Mode.IDLE

    def __post_init__(self) -> None:
        self._emergency_until = self._alert_until = self._social_until = 0

    def update(self, ctx: Context) -> None:
        me, tick, percepts, was = ctx.me, ctx.senses.tick, ctx.percepts, self.mode
        dire = was is _EMERGENCY
        if me.in_lava or me.burning or me.air <= self.emergency_air[dire]:
            self._emergency_until = tick + self.calm_ticks
        if percepts.threats:
            if percepts.threats[0].distance <= self.alert_distance[dire or was is _ALERT]:
                self._alert_until = tick + self.calm_ticks
            if me.health <= self.emergency_health[dire] and Danger.of(ctx).foes:
                self._emergency_until = tick + self.calm_ticks
        for percept in percepts.new:
            if percept.kind in _SOCIAL:
                self._social_until = tick + self.social_ticks
            elif percept.kind == "damage":
                self._alert_until = tick + self.calm_ticks
                if me.health <= self.emergency_health[dire]:
                    self._emergency_until = tick + self.calm_ticks

        if tick < self._emergency_until:
            mode = _EMERGENCY
        elif tick < self._alert_until:
            mode = _ALERT
        elif ctx.conscious.working:
            mode = _WORKING
        else:
            mode = _SOCIABLE if tick < self._social_until else _IDLE
        if mode is not was:
            self.mode = mode
            ctx.journal.note("mode", mode.value)
