"""Holding ticks to the wall clock."""

import math
import threading
import time

TICK_SECONDS = 0.05
_MOST_BEHIND = 0.25  # seconds; a longer stall is forgiven rather than made up in a rush
_WAKEFUL = 0.2  # a paused thread wakes this often, so that Ctrl-C reaches it on every platform


class Pace:
    """Call `wait` after each tick. Another thread may change `speed`, or pause and single-step."""

    def __init__(self, speed: float = 1.0) -> None:
        self.speed = speed
        self.paused = False
        self._due = -math.inf
        self._go = threading.Event()

    def wait(self) -> None:
        """Sleep until the next tick is due."""
        while self.paused and not self._go.wait(_WAKEFUL):
            pass
        self._go.clear()
        now = time.monotonic()
        self._due = (now if now - self._due > _MOST_BEHIND else self._due) + TICK_SECONDS / self.speed
        if self._due > now:
            time.sleep(self._due - now)

    def step(self) -> None:
        """Let one more tick run, and pause after it."""
        self.paused = True
        self._go.set()

    def resume(self) -> None:
        self.paused = False
        self._go.set()
