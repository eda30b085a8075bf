"""Spaces out the logins to a server that limits them, for all the bots of this process together.

Paper takes one login from an address in 4 seconds, and each try that it refuses starts that wait again.
Bots that each tried again by themselves could keep one another out for ever.
"""

import functools
import math
import threading

FIRST_GAP = 5.0
LONGEST_GAP = 60.0


class Throttle:
    """Lets every login through until the server has refused one."""

    def __init__(self) -> None:
        self.gap = 0.0
        self._last = -math.inf
        self._lock = threading.Lock()

    def admit(self, now: float) -> bool:
        """Whether to try now. If so, the next must wait."""
        with self._lock:
            if now < self._last + self.gap:
                return False
            self._last = now
            return True

    def refused(self, now: float, gap: float) -> None:
        """A try that kept this gap was too soon. Several that went together widen it only once."""
        with self._lock:
            self.gap = max(self.gap, FIRST_GAP, min(2 * gap, LONGEST_GAP))
            self._last = now


@functools.cache
def throttle_for(address: str) -> Throttle:
    return Throttle()
