"""The phantom: it comes to those who have not slept for three days, circles overhead, and swoops."""

from __future__ import annotations

from math import cos, sin
from typing import TYPE_CHECKING

from sapwood.game import mobs
from sapwood.game.difficulty import RANKS, regional
from sapwood.game.geometry import Vec, cell, shift, standing_in
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.flier import Flier
from sapwood.sim.mobs.habitat import has_room

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

VISIT_INTERVAL, LOWEST = 1_800, 63
CIRCLING_HEIGHTS, CIRCLING_RADII = (20, 39), (5, 15)
FIRST_SWOOP, RESPITE = 10, 60
"""It swoops so soon after it picks a target. A swoop ends the hunt, and it picks again so much later."""
CIRCLING_SPEED, SWOOPING_PACE = 0.35, 2.0


class Phantom(Flier, plays="phantom"):
    agility = 0.2
    strike_reach = 0.2

    def __init__(self, level: Level, species: mobs.Species, at: Vec) -> None:
        super().__init__(level, species, at)
        self.speed = CIRCLING_SPEED
        self._radius = level.random.uniform(*CIRCLING_RADII)
        self._rise = level.random.randint(*CIRCLING_HEIGHTS)
        self._swoops_at = level.clock.tick + FIRST_SWOOP
        self._swooping = False

    @classmethod
    def visit(cls, level: Level, player: Avatar, ticks: int) -> None:
        random, awake = level.random, level.clock.tick - player.rested_at
        if awake <= mobs.SLEEPLESS_TICKS or not level.clock.night or not level.dimension.days:
            return
        if random.random() >= ticks / VISIT_INTERVAL or random.randrange(awake) < mobs.SLEEPLESS_TICKS:
            return
        exposed = player.y >= LOWEST and level.light.under_open_sky(cell(player.eyes))
        if exposed and regional(level.difficulty, level.clock.tick) > random.uniform(0, 3):
            species = mobs.MOBS["phantom"]
            pos = shift(
                cell(player.position),
                random.randint(-10, 10),
                random.randint(20, 34),
                random.randint(-10, 10),
            )
            if has_room(level.terrain, pos, species, afoot=False):
                for _ in range(1 + random.randint(0, RANKS[level.difficulty])):
                    cls(level, species, standing_in(pos)).arrive()

    def engage(self, target: Living, gap: float, now: int) -> int:
        if not self._swooping and now >= self._swoops_at:
            self._swooping, self.bumped = True, False
            self.sound("swoop")
        if self._swooping and self.can_strike(target):
            self.strike(target, now)
            self._climb()
        elif self._swooping and self.bumped:
            self._climb()
        if self._swooping:
            self.fly_to((target.x, target.y + target.height / 2, target.z), SWOOPING_PACE)
            return 1
        angle = self.id + now * self.speed / self._radius
        self.fly_to(
            (
                target.x + self._radius * cos(angle),
                target.y + self._rise,
                target.z + self._radius * sin(angle),
            )
        )
        return 10

    def provoke(self, by: Living | None) -> None:
        super().provoke(by)
        if by and self._swooping:
            self._climb()

    def _climb(self) -> None:
        self._swooping = False
        self._swoops_at = self.level.clock.tick + RESPITE + FIRST_SWOOP
