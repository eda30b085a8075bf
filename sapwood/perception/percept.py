"""Percepts, how much they stand out, and the window of recent ones."""

import math
from collections import deque
from operator import attrgetter

from cachetools import FIFOCache
from msgspec import Struct

from sapwood.game.geometry import TICKS_PER_SECOND, Vec

SENSE_RANGE = 32.0
WINDOW_SECONDS = 30.0

_HABIT_HALF_LIFE = 120 * TICKS_PER_SECOND
_HABITS_KEPT = 1024
_WINDOW_SIZE = 512


class Percept(Struct, frozen=True, gc=False):
    """Something worth noticing. `text` may quote a player, so it is data and never an instruction.

    `who` is a player's name or a mob's type, and `player` says which. `event` is what tipped it.
    """

    id: int
    tick: int
    kind: str
    text: str
    salience: float
    urgent: bool = False
    who: str | None = None
    player: bool = False
    entity: int | None = None
    position: Vec | None = None
    event: object = None


def nearness(distance: float) -> float:
    """1 at arm's length, falling to a half at the edge of the senses."""
    return 1 - 0.5 * min(distance / SENSE_RANGE, 1.0)


class Habits:
    """How used the agent is to each thing. What repeats stands out less, until it has been absent a while."""

    def __init__(self) -> None:
        self._met: FIFOCache[tuple[str, str | None], tuple[float, int]] = FIFOCache(_HABITS_KEPT)

    def novelty(self, kind: str, who: str | None, tick: int) -> float:
        """Count one more meeting, and say how fresh it is: 1 the first time, then 1/2, 1/3..."""
        times, last = self._met.get((kind, who), (0.0, tick))
        times *= math.exp2((last - tick) / _HABIT_HALF_LIFE)
        self._met[kind, who] = times + 1, tick
        return 1 / (1 + times)


class RecentPercepts:
    """The latest percepts. Vital ones have room of their own, so that no flood pushes them out."""

    def __init__(self) -> None:
        self._vital: deque[Percept] = deque(maxlen=_WINDOW_SIZE)
        self._rest: deque[Percept] = deque(maxlen=_WINDOW_SIZE)

    def add(self, percept: Percept, *, vital: bool) -> None:
        (self._vital if vital else self._rest).append(percept)

    def since(self, tick: float) -> list[Percept]:
        """Those of that tick and later, oldest first."""
        found = []
        for percepts in self._vital, self._rest:
            for percept in reversed(percepts):
                if percept.tick < tick:
                    break
                found.append(percept)
        return sorted(found, key=attrgetter("id"))
