"""The monster spawner block, with the figures that the game saves in each."""

from __future__ import annotations

from math import dist, inf
from typing import TYPE_CHECKING

from sapwood.game.geometry import Pos, centre, shift, standing_in
from sapwood.game.mobs import mob_named
from sapwood.sim.clock import NEVER
from sapwood.sim.mobs.habitat import has_room
from sapwood.sim.mobs.kinds import class_of, create
from sapwood.sim.mobs.mob import PLAYER_TOP_SPEED

if TYPE_CHECKING:
    from sapwood.sim.level import Level

WAKES_WITHIN, SPREAD = 16, 4
TRIES, CROWD = 4, 6
FIRST_DELAY, DELAYS = 20, (200, 799)
_INTERVAL, _LONGEST_DOZE = 10, 200


class Cage:
    """Makes the `spawner` block at a position give a mob, until the block is gone."""

    def __init__(self, level: Level, pos: Pos, mob: str) -> None:
        self.due = -1
        self._level, self._pos, self._species = level, pos, mob_named(mob)
        self._delay = FIRST_DELAY
        level.clock.wake(self)

    def act(self) -> int:
        level = self._level
        gap = min((dist(player.position, centre(self._pos)) for player in level.players), default=inf)
        if gap > WAKES_WITHIN:
            return int(min((gap - WAKES_WITHIN) / PLAYER_TOP_SPEED + _INTERVAL, _LONGEST_DOZE))
        if level.terrain.name(self._pos) != "spawner" or level.difficulty == "peaceful":
            return NEVER
        self._delay -= _INTERVAL
        if self._delay <= 0 and self._spawn():
            self._delay = level.random.randint(*DELAYS)
        return _INTERVAL

    def _spawn(self) -> bool:
        """Says whether to wait before trying again."""
        level, name, random = self._level, self._species.name, self._level.random
        about = sum(thing.name == name for thing in level.sectors.around(centre(self._pos), SPREAD + 0.5))
        made = 0
        for _ in range(TRIES):
            if about + made >= CROWD:
                return True
            dx, dz = (round(random.triangular(-SPREAD, SPREAD)) for _ in "xz")
            pos = shift(self._pos, dx, random.randint(-1, 1), dz)
            fits = has_room(level.terrain, pos, self._species, afoot=False)
            if fits and class_of(name).likes_light(level, pos):
                create(level, name, standing_in(pos)).arrive()
                made += 1
        return made > 0
