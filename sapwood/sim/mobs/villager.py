"""The villager: it goes from its bed to its job site to the bell, restocks at work, and learns by trading."""

from __future__ import annotations

from functools import partial
from math import dist
from typing import TYPE_CHECKING

from sapwood.bridge.senses import DAY_LENGTH
from sapwood.game import blocks, wiring
from sapwood.game.geometry import Pos, centre
from sapwood.game.placement.support import other_part
from sapwood.game.trading import EXPERIENCE_AT, JOB_SITES, MEET, PROMOTION_TICKS, RANKS, REST, VILLAGER, WORK
from sapwood.sim.blocks import switches
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.iron_golem import raise_alarm
from sapwood.sim.mobs.paths import BodyShape
from sapwood.sim.mobs.trader import STROLLING_PACE, Listing, Trader

if TYPE_CHECKING:
    from sapwood.sim.players.avatar import Avatar

RESTOCKS_A_DAY, BETWEEN_RESTOCKS = 2, 2400
PROMOTION_POINTS = 5
AT_HAND, AT_THE_BELL, AT_LEISURE = 1.8, 6, 12
DOOR_TICKS = 40
_GLANCE_TICKS, _LOST_TICKS = 40, 200


class Villager(Trader, plays=VILLAGER):
    """`bed`, `job_site` and `bell` are its own places. With none, it strolls where it is."""

    bed: Pos | None = None
    job_site: Pos | None = None
    bell: Pos | None = None
    asleep = False
    _is_due_a_promotion = False
    _restocks = _searches_at = 0
    _restocked_at = -DAY_LENGTH

    def build(self) -> BodyShape:
        return BodyShape(opens_doors=True)

    def is_open(self) -> bool:
        return not self.asleep and super().is_open()

    def sold(self, sale: Listing, to: Avatar) -> None:
        super().sold(sale, to)
        self.experience += sale.experience
        if self.rank < len(RANKS) and self.experience >= EXPERIENCE_AT[self.rank]:
            self._is_due_a_promotion = True
            to.experience.gain(PROMOTION_POINTS)

    def part(self) -> None:
        super().part()
        if self._is_due_a_promotion:
            self.level.once((self.id, "promotion"), PROMOTION_TICKS, self._promote)

    def think(self, now: int) -> int:
        time = self.level.clock.time
        if self.asleep and time not in REST:
            self._set_asleep(False)
        if self.asleep or self.customer:
            return _GLANCE_TICKS
        if now >= self._calms_at:
            place, near = self._haunt(time)
            if place and dist(self.cell, place) > near:
                if self.goal != place and now >= self._searches_at:
                    self.head_for(place, STROLLING_PACE, 6)
                return _GLANCE_TICKS // 2
            if place and self.goal == place:
                self.halt()
            if time in REST and place and place == self.bed:
                self._set_asleep(True)
                return _GLANCE_TICKS
            if time in WORK and self._has_work():
                self._restock(now)
        return min(super().think(now), _LOST_TICKS)

    def find_way(self, goal: Pos) -> list[Pos]:
        """On the way to one of its places, it searches when going straight on gains nothing."""
        direct, now = super().find_way(goal), self.level.clock.tick
        if goal not in (self.bed, self.job_site, self.bell):
            return direct
        if dist(self.cell, goal) <= AT_HAND:
            return []
        if direct and dist(direct[0], goal) < dist(self.cell, goal):
            return direct
        if not (way := self.paths.search(self.cell, goal)):
            self._searches_at = now + _LOST_TICKS
        return way

    def provoke(self, by: Living | None) -> None:
        super().provoke(by)
        self._set_asleep(False)
        if by:
            raise_alarm(self, by)

    def die(self, cause: str, by: Living | None) -> None:
        self._set_asleep(False)
        super().die(cause, by)

    def _choose_step(self, x: float, y: float, z: float) -> bool:
        """It stops to open a door, and has it shut a little later."""
        here = self.cell
        if not super()._choose_step(x, y, z):
            return False
        if not self._is_a_door(door := self.cell, is_open=False):
            return True
        self.cell, self.thinks_at = here, 0
        self._legs.clear()
        self._swing(door)
        self.level.once((door, "shut"), DOOR_TICKS, partial(self._shut, door))
        return False

    def _shut(self, door: Pos) -> None:
        if any(thing.treads for thing in self.level.sectors.around(centre(door), 1.2)):
            self.level.once((door, "shut"), DOOR_TICKS, partial(self._shut, door))
        elif self._is_a_door(door, is_open=True):
            self._swing(door)

    def _is_a_door(self, pos: Pos, *, is_open: bool) -> bool:
        state = self.level.terrain.state(*pos)
        return blocks.name_of(state).endswith("_door") and wiring.is_open(state) == is_open

    def _swing(self, door: Pos) -> None:
        if sound := switches.operate(self.level, door):
            self.level.sound(sound, centre(door))

    def _haunt(self, time: int) -> tuple[Pos | None, float]:
        """Where it should be at a time of day, and how near."""
        if time in REST and self.bed and self.level.terrain.name(self.bed).endswith("_bed"):
            return self.bed, AT_HAND
        if time in WORK and self.job_site and self._has_work():
            return self.job_site, AT_HAND if any(each.uses for each in self.listings) else AT_THE_BELL
        return (self.bell, AT_THE_BELL) if time in MEET else (self.bed or self.bell, AT_LEISURE)

    def _has_work(self) -> bool:
        site = JOB_SITES.get(self.profession or "", "")
        return bool(site) and (self.job_site is None or self.level.terrain.name(self.job_site).endswith(site))

    def _restock(self, now: int) -> None:
        if now > self._restocked_at + DAY_LENGTH // 2:
            self._restocks = 0
        is_allowed = self._restocks < RESTOCKS_A_DAY and now > self._restocked_at + BETWEEN_RESTOCKS
        if is_allowed and any(each.uses for each in self.listings):
            self._restocks, self._restocked_at = self._restocks + 1, now
            for each in self.listings:
                each.restock()

    def _promote(self) -> None:
        if self._is_due_a_promotion and not self.customer:
            self._is_due_a_promotion = False
            self.listings += self.draw(self.rank + 1)
            self.rank += 1
            self.show()

    def _set_asleep(self, asleep: bool) -> None:
        if self.asleep != asleep and self.bed:
            self.asleep, terrain = asleep, self.level.terrain
            for half in filter(None, (self.bed, other_part(self.bed, terrain.state(*self.bed)))):
                if terrain.name(half).endswith("_bed"):
                    self.level.set_block(half, blocks.with_properties(terrain.state(*half), occupied=asleep))
