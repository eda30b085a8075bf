"""Mobs that hunt players. This one closes in and strikes; the others change how it engages."""

from __future__ import annotations

from math import ceil, dist
from typing import TYPE_CHECKING

from sapwood.bridge.events import Swung
from sapwood.game import mobs
from sapwood.game.difficulty import RANKS
from sapwood.game.geometry import Pos, Vec, cell, feet_cell
from sapwood.game.items import ITEMS
from sapwood.game.sight import can_see
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.mob import ACTIVE_RANGE, PLAYER_TOP_SPEED, STRIDE, Mob
from sapwood.sim.mobs.paths import BodyShape

if TYPE_CHECKING:
    from sapwood.sim.level import Level

LOOK_INTERVAL = 10
MEMORY, GRUDGE = 60, 300
"""How long it keeps after a player whom it cannot see, and after one who has hurt it."""
RALLY_HEIGHT = 10
SNEAKING_VISIBILITY = 0.8
SUNBURN_TICKS, SUN_INTERVAL = 160, 40
IDLE_GRACE, IDLE_LIFE = 600, 800
"""Out of a player's range it is safe for so long, and then lasts about so much longer."""
_SEARCH_INTERVAL = 20


class Monster(Mob):
    """A hostile one goes for any player that it sees, and a neutral one only when something `anger`s it."""

    strike_reach = 0.828
    rallies = False
    """When it is hurt, those of its kind that are within its sight join in."""

    def __init__(self, level: Level, species: mobs.Species, at: Vec) -> None:
        super().__init__(level, species, at)
        self.target: Living | None = None
        self.ready_at = 0
        """When it can next attack."""
        self._forgets_at = self._looks_at = self._searches_at = self._suns_at = 0
        self._expires_at: int | None = None
        self._glance: tuple[Vec, Vec, int, bool] | None = None

    def build(self) -> BodyShape:
        return BodyShape(ceil(self.height), self.width > 1, self.species.moves == "climbs")

    def think(self, now: int) -> int:
        if self.species.burns_in_daylight and now >= self._suns_at:
            self._suns_at = now + SUN_INTERVAL
            if self.in_sunlight() and not any(ITEMS[piece].slot == "head" for piece in self.worn):
                self.ignite(SUNBURN_TICKS)
        if (target := self.target) is not None:
            gap = self.distance(target)
            if now >= self._looks_at:
                self._looks_at = now + MEMORY // 2
                if self.sees(target) and self.is_aggressive():
                    self._forgets_at = max(self._forgets_at, now + MEMORY)
            if self._can_hunt(target) and now <= self._forgets_at and gap <= self.species.sight + 1:
                self.call_out(now)
                return self.engage(target, gap, now)
            self.give_up()
        return self._prowl(now)

    def engage(self, target: Living, gap: float, now: int) -> int:
        """Go for a player who is `gap` blocks away, and say in how many ticks to think again."""
        if gap > 4 or not self.can_strike(target):
            self.chase(target)
            return 1 if gap < 3 and now >= self.ready_at and self.goal else STRIDE if gap < 8 else 3 * STRIDE
        self.halt()
        if now >= self.ready_at:
            self.strike(target, now)
        return min(STRIDE, self.ready_at - now)

    def strike(self, target: Living, now: int) -> None:
        self.ready_at = now + self.species.recovery
        self.level.tell(Swung(self.id), self.position)
        if target.hurt(self.species.blow(self.held), "mob_attack", self, self.position):
            self.after_hit(target)

    def after_hit(self, target: Living) -> None:
        if self.species.inflicts:
            target.afflict(*self.species.inflicts)

    def wants(self, prey: Living) -> bool:
        """Whether it would go for, or keep after, this one in particular."""
        return True

    def anger(self, target: Living, ticks: int | None = None) -> None:
        """Go for a player or a mob, seen or not, for at least so long."""
        self.target, self._forgets_at = target, self.level.clock.tick + (ticks or GRUDGE)
        self._expires_at, self.angry = None, True
        self.show()
        self.notice()

    def is_aggressive(self) -> bool:
        return self.species.temper == "hostile"

    def give_up(self) -> None:
        self.target, self.angry = None, False
        self.show()
        self.halt()

    def chase(self, target: Living) -> None:
        goal = feet_cell((target.x, target.y, target.z))
        if self.route and dist(goal, self.route[0]) > 4 and goal != self.goal:
            self.route.clear()
        self.head_for(goal)

    def find_way(self, goal: Pos) -> list[Pos]:
        """After a player, it searches for a way when going straight on gains nothing."""
        direct, now = super().find_way(goal), self.level.clock.tick
        if self.target is None or (direct and dist(direct[0], goal) < dist(self.cell, goal)):
            return direct
        if now < self._searches_at:
            return []
        self._searches_at = now + _SEARCH_INTERVAL
        return self.paths.search(self.cell, goal)

    def daring(self) -> int:
        """In a chase it keeps a third of its health, and 4 more for each difficulty short of hard."""
        kept = 0.33 * self.max_health + 4 * (RANKS["hard"] - RANKS[self.level.difficulty])
        return max(int(self.health - kept), 0) if self.target else 0

    def sees(self, player: Living) -> bool:
        """The answer is kept while neither has moved and no block has changed."""
        eyes, theirs, edits, last = self.eyes, player.eyes, self.level.edits, self._glance
        if not (last and last[0] == eyes and last[1] == theirs and last[2] == edits):
            last = self._glance = eyes, theirs, edits, can_see(self.level.terrain, eyes, theirs)
        return last[3]

    def in_sunlight(self) -> bool:
        level = self.level
        return (
            not level.clock.night
            and level.dimension.days
            and not self.is_wet(self.position)
            and level.light.under_open_sky(cell(self.eyes))
        )

    def provoke(self, by: Living | None) -> None:
        if by is None or by is self or not by.is_prey:
            return
        self.anger(by)
        if self.rallies:
            self.rally(by)

    def rally(self, foe: Living) -> None:
        for other in self.level.sectors.around(self.position, self.species.sight):
            kin = isinstance(other, type(self)) and other is not foe and abs(other.y - self.y) <= RALLY_HEIGHT
            if kin and isinstance(other, Monster) and other.target is None:
                other.anger(foe)

    def lose_audience(self) -> None:
        if not self.persistent:
            self.remove()

    def _prowl(self, now: int) -> int:
        prey, gap = self.nearest_player(prey=True)
        notices_within = self.species.sight * (SNEAKING_VISIBILITY if prey and prey.sneaking else 1)
        hostile = self.species.temper == "hostile"
        if hostile and prey and gap <= notices_within and self._is_tempted_by(prey):
            self.anger(prey, MEMORY)
            self.route.clear()
            return 1
        nearest = gap if len(self.sector.views) == 1 and prey else self.nearest_player()[1]
        if nearest <= ACTIVE_RANGE or self.persistent:
            self._expires_at = None
        elif self._expires_at is None:
            self._expires_at = self.soon(IDLE_LIFE) + IDLE_GRACE
        elif now >= self._expires_at:
            self.remove()
        unaware = max((gap - self.species.sight) / PLAYER_TOP_SPEED, LOOK_INTERVAL)
        return int(min(self.idle(now, nearest), unaware))

    def _is_tempted_by(self, prey: Living) -> bool:
        return self.wants(prey) and self.sees(prey) and self.is_aggressive()

    def _can_hunt(self, target: Living) -> bool:
        return target.is_prey and target.level is self.level and self.wants(target)

    def can_strike(self, target: Living) -> bool:
        reach = (self.width + target.width) / 2 + self.strike_reach
        return (
            abs(target.x - self.x) < reach
            and abs(target.z - self.z) < reach
            and -target.height < target.y - self.y < self.height
            and self.sees(target)
        )
