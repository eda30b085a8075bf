"""The iron golem: it keeps near where it was made, and goes for monsters and for whoever hurts a villager."""

from __future__ import annotations

from functools import cached_property
from math import ceil, dist

from sapwood.bridge.events import Swung
from sapwood.game.geometry import Pos, feet_cell
from sapwood.game.sight import can_see
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.mob import ACTIVE_RANGE, Mob
from sapwood.sim.mobs.paths import BodyShape

SIGHT, BEAT = 16, 24
GRUDGE = 600
BLOW_REACH, BLOW_TICKS, TOSS = 2.0, 20, 0.4
STROLLING_PACE = 0.6**2
_GLANCE_TICKS, _CHASE_TICKS = 30, 4


class IronGolem(Mob, plays="iron_golem"):
    silent = True
    _foe: Living | None = None
    _forgives_at = _strikes_at = _searches_at = 0

    @cached_property
    def _post(self) -> Pos:
        return self.cell

    def build(self) -> BodyShape:
        return BodyShape(ceil(self.height), wide=True)

    def think(self, now: int) -> int:
        gap, foe = self.nearest_player()[1], self._foe
        if foe and (now >= self._forgives_at or not foe.is_prey or self.distance(foe) > SIGHT):
            self.provoke(foe := None)
        if foe is None and gap <= ACTIVE_RANGE + SIGHT and (foe := self._nearest_monster()):
            self.provoke(foe)
        if foe is None:
            return min(self.idle(now, gap), _GLANCE_TICKS if gap <= ACTIVE_RANGE + SIGHT else GRUDGE)
        if self.distance(foe) > BLOW_REACH or not can_see(self.level.terrain, self.eyes, foe.eyes):
            self.head_for(feet_cell(foe.position))
        elif now >= self._strikes_at:
            self._strike(foe, now)
        return _CHASE_TICKS

    def find_way(self, goal: Pos) -> list[Pos]:
        direct, now = super().find_way(goal), self.level.clock.tick
        if direct or self._foe is None or now < self._searches_at:
            return direct
        self._searches_at = now + 2 * _GLANCE_TICKS
        return self.paths.search(self.cell, goal)

    def stroll(self, pace: float = STROLLING_PACE, reach: int = 10) -> None:
        if dist(self._post, self.cell) > BEAT:
            self.head_for(self._post, pace)
        else:
            super().stroll(pace, reach)

    def provoke(self, by: Living | None) -> None:
        self._foe, self._forgives_at, self.angry = by, self.level.clock.tick + GRUDGE, by is not None
        self.halt()
        self.show()

    def _nearest_monster(self) -> Mob | None:
        near = self.level.sectors.around(self.position, SIGHT)
        monsters = (t for t in near if isinstance(t, Mob) and t.kind == "hostile" and t.name != "creeper")
        seen = (each for each in monsters if can_see(self.level.terrain, self.eyes, each.eyes))
        return min((each for each in seen if self.distance(each) <= SIGHT), key=self.distance, default=None)

    def _strike(self, foe: Living, now: int) -> None:
        self._strikes_at, damage = now + BLOW_TICKS, self.species.damage
        self.halt()
        self.level.tell(Swung(self.id), self.position)
        if foe.hurt(damage / 2 + self.level.random.randrange(int(damage)), "mob_attack", self, self.position):
            foe.launch(foe.vx, foe.vy + TOSS, foe.vz)


def raise_alarm(victim: Mob, by: Living) -> None:
    """A villager has been hurt, and the golems near it go for whoever did that."""
    for thing in victim.level.sectors.around(victim.position, SIGHT) if by.is_prey else ():
        if isinstance(thing, IronGolem) and thing is not by:
            thing.provoke(by)
            thing.notice()
