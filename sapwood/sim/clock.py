"""Game time, and the agenda that lets everything sleep until it has something to do."""

from collections import defaultdict
from collections.abc import Callable
from typing import Protocol

from sapwood.bridge.senses import DAWN, DAY_LENGTH, DUSK

NEVER = 0
"""What `act` returns to sleep until it is woken."""


class Sleeper(Protocol):
    due: int

    def act(self) -> int:
        """Do what is due, and say in how many ticks to act again."""


class Clock:
    def __init__(self) -> None:
        self.tick = 0
        self.time = 0
        self._jobs: defaultdict[int, list[Callable[[], object]]] = defaultdict(list)
        self._sleepers: defaultdict[int, list[Sleeper]] = defaultdict(list)

    @property
    def night(self) -> bool:
        return DUSK <= self.time < DAWN

    def after(self, ticks: int, job: Callable[[], object]) -> None:
        self._jobs[self.tick + max(ticks, 1)].append(job)

    def wake(self, sleeper: Sleeper, within: int = 1) -> None:
        """Have a sleeper act within so many ticks, unless it is due sooner."""
        due = self.tick + within
        if not self.tick <= sleeper.due <= due:
            sleeper.due = due
            self._sleepers[due].append(sleeper)

    def advance(self) -> None:
        self.tick += 1
        self.time = (self.time + 1) % DAY_LENGTH

    def run_due(self) -> None:
        now = self.tick
        for job in self._jobs.pop(now, ()):
            job()
        for sleeper in self._sleepers.pop(now, ()):
            if sleeper.due == now:  # Otherwise it was woken early, and this entry is stale.
                sleeper.due = -1
                if delay := sleeper.act():
                    self.wake(sleeper, delay)
