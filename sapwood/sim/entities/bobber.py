"""The end of a fishing line."""

from __future__ import annotations

from math import dist, floor, sqrt
from typing import TYPE_CHECKING

from sapwood.bridge.senses import Entity
from sapwood.game import blocks, fishing
from sapwood.game.boats import WATERLINE
from sapwood.game.enchantments import bonus
from sapwood.game.experience import FISHING_POINTS
from sapwood.game.geometry import TICKS_PER_SECOND, cell
from sapwood.sim.clock import NEVER
from sapwood.sim.entities.dropped import Dropped
from sapwood.sim.entities.thing import Thing
from sapwood.sim.players.pack import OFFHAND

if TYPE_CHECKING:
    from sapwood.sim.players.avatar import Avatar

_SCATTER = 0.02
_WATCH_TICKS = 5
_SHADE = 2  # Under a roof the wait is so many times as long.


class Bobber(Thing):
    def __init__(self, angler: Avatar, hand: int) -> None:
        super().__init__(angler.level, fishing.BOBBER, angler.eyes, 0.25, 0.25)
        self.angler, rod = angler, angler.pack.stacks[hand]
        self._luck = rod.level("luck_of_the_sea") if rod else 0
        self._lure = int(bonus(rod, "fishing_time_reduction") * TICKS_PER_SECOND)
        self._afloat = False
        self._bites_at = self._escapes_at = 0
        self.vx, self.vy, self.vz = (
            speed * (1 + self.level.random.triangular(-_SCATTER, _SCATTER))
            for speed in fishing.cast_velocity(angler.yaw, angler.pitch)
        )

    def describe(self) -> Entity:
        velocity = self.vx, self.vy, self.vz
        return Entity(self.id, self.name, "other", self.position, velocity, owner=self.angler.name)

    def act(self) -> int:
        if self.gone or not self._is_held():
            self.remove()
            return NEVER
        if not self._afloat:
            self._fly()
            return _WATCH_TICKS if self.on_ground else 1
        now = self.level.clock.tick
        if now == self._bites_at:
            self.level.sound(fishing.BITE, self.position)
        elif now >= self._escapes_at:
            self._await_a_bite()
        return min(_WATCH_TICKS, (self._bites_at if now < self._bites_at else self._escapes_at) - now)

    def reel_in(self) -> int:
        """Returns the wear on the rod."""
        self.remove()
        if not (self._afloat and self._bites_at <= self.level.clock.tick < self._escapes_at):
            return 2 * self.on_ground
        level, angler, water = self.level, self.angler, cell(self.position)
        catch = fishing.roll_catch(level.random, self._luck, fishing.is_open_water(level.terrain, water))
        start = self.x, water[1] + 1.0, self.z
        dx, dy, dz = ((to - at) / 10 for to, at in zip(angler.position, start, strict=True))
        Dropped(level, catch, start, (dx, dy + 0.08 * sqrt(dist(angler.position, start)), dz), delay=0)
        angler.experience.gain_between(*FISHING_POINTS)
        return 1

    def _is_held(self) -> bool:
        angler, pack = self.angler, self.angler.pack
        is_there = (
            not angler.gone and angler.level is self.level and self.distance(angler) <= fishing.LINE_LENGTH
        )
        return is_there and fishing.ROD in (pack.held, pack.item_in(OFFHAND))

    def _fly(self) -> None:
        self.vy -= fishing.GRAVITY
        if self.move() or self.on_ground:
            self.vx = self.vz = 0.0
        self.vx, self.vy, self.vz = (speed * fishing.DRAG for speed in (self.vx, self.vy, self.vz))
        if blocks.WATER[self.level.terrain.state(*cell(self.position))]:
            self._afloat, self.on_ground, self.vx, self.vy, self.vz = True, False, 0.0, 0.0, 0.0
            self.put(self.x, floor(self.y) + WATERLINE, self.z)
            self._await_a_bite()

    def _await_a_bite(self) -> None:
        between, (x, y, z) = self.level.random.randint, cell(self.position)
        least, most = fishing.WAIT_TICKS
        wait = between(max(1, least - self._lure), max(1, most - self._lure)) + between(
            *fishing.APPROACH_TICKS
        )
        shaded = (self.level.terrain.surface(x, z) or y) > y
        self._bites_at = self.level.clock.tick + wait * (_SHADE if shaded else 1)
        self._escapes_at = self._bites_at + between(*fishing.BITE_TICKS)
