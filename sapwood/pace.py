"""Holding ticks to the wall clock."""

import math
import threading
import time
from collections.abc import Callable

TICK_SECONDS = 0.05
_MOST_BEHIND = 0.25  # seconds; a longer stall is forgiven rather than made up in a rush
_WAKEFUL = 0.2  # a paused thread wakes this often, so that Ctrl-C reaches it on every platform


class Pace:
    """Call `wait` after each tick. Another thread may change `speed`, or pause and single-step."""

    def __init__(self, speed: float = 1.0) -> None:
        self.speed = speed
        self.paused = False
        self.at_rest: list[Callable[[], None]] = []
        """Each is called by the thread that waits, as it comes to a pause and now and then during it."""
        self._due = -math.inf
        self._steps = 0
        self._changed = threading.Condition()

    def wait(self) -> None:
        """Sleep until the next tick is due."""
        if self.paused:
            self._rest()
        now = time.monotonic()
        self._due = (now if now - self._due > _MOST_BEHIND else self._due) + TICK_SECONDS / self.speed
        if self._due > now:
            time.sleep(self._due - now)

    def pause(self) -> None:
        """Run no tick after the present one."""
        with self._changed:
            self.paused, self._steps = True, 0

    def step(self) -> None:
        """Let one more tick run, and pause after it."""
        with self._changed:
            self.paused, self._steps = True, self._steps + 1
            self._changed.notify_all()

    def resume(self) -> None:
        with self._changed:
            self.paused, self._steps = False, 0
            self._changed.notify_all()

    def _rest(self) -> None:
        while True:
            for hook in list(self.at_rest):
                hook()
            with self._changed:
                if self._changed.wait_for(lambda: self._steps or not self.paused, _WAKEFUL):
                    self._steps = max(self._steps - 1, 0)
                    return
