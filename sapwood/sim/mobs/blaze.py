"""The blaze: it keeps its place, rises to its target's height or above, and shoots volleys of three."""

from __future__ import annotations

from math import sqrt
from typing import TYPE_CHECKING

from sapwood.game.geometry import Pos
from sapwood.sim.entities.collision import WATER
from sapwood.sim.entities.fireballs import SmallFireball
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.monster import Monster

if TYPE_CHECKING:
    from sapwood.sim.level import Level

VOLLEY = 60, 6, 6, 6, 100
"""The ticks after it flares up, after each of three shots, and of its rest."""
TOUCH = 2
SPREAD = 2.297 / 2
HOVER, HOVER_TICKS = (0.5 - 6.891, 0.5 + 6.891), 100
"""It rises while its target's eyes are more than so far above its own, which it rolls afresh this often."""
LIFT, SINK = 0.3, 0.6
BRIGHTEST = 11
_GLANCE = 4


class Blaze(Monster, plays="blaze"):
    rallies = True
    _step = _rolls_at = 0
    _hover = 0.5

    @classmethod
    def likes_light(cls, level: Level, pos: Pos, *, lucky: bool = False) -> bool:
        return level.light.from_blocks(pos) <= BRIGHTEST

    def engage(self, target: Living, gap: float, now: int) -> int:
        if now >= self._rolls_at:
            self._rolls_at, self._hover = now + HOVER_TICKS, self.level.random.triangular(*HOVER)
        if self.resting and self._wants_height():
            self.launch(0, 0, 0)
        self.halt()
        if now >= self.ready_at and self.sees(target):
            if gap < TOUCH:
                self.strike(target, now)
            else:
                self._go_on_with_volley(target, gap, now)
        return max(1, min(_GLANCE, self.ready_at - now)) if now < self.ready_at else _GLANCE

    def give_up(self) -> None:
        self._step = 0
        super().give_up()

    def tumble(self) -> None:
        if self.vy < 0 and not self.on_ground:
            self.vy *= SINK
        if rising := self._wants_height():
            self.vy += (LIFT - self.vy) * LIFT
        self.fallen = 0.0
        super().tumble()
        self.resting = self.resting and not rising

    def endure(self) -> None:
        if self.touching & WATER:
            self.hurt(1, "drown")
        if not self.gone:
            super().endure()

    def _wants_height(self) -> bool:
        return self.target is not None and self.target.eyes[1] > self.eyes[1] + self._hover

    def _go_on_with_volley(self, target: Living, gap: float, now: int) -> None:
        if 0 < self._step < len(VOLLEY) - 1:
            error = SPREAD * sqrt(gap)
            dx, dz = (self.level.random.triangular(-error, error) for _ in "xz")
            rise = target.y + target.height / 2 - self.eyes[1]
            SmallFireball(self, (target.x - self.x + dx, rise, target.z - self.z + dz))
            self.sound("shoot")
        self.ready_at, self._step = now + VOLLEY[self._step], (self._step + 1) % len(VOLLEY)
