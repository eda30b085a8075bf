"""What is still to be sent, or has been sent but may not have arrived."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

log = logging.getLogger("sapwood.spark")

MOST_WAITING = 10_000
MOST_PASSING = 1000  # beyond this backlog, only what is worth keeping is queued


class Outgoing(NamedTuple):
    text: str
    until: float  # when it is no longer worth sending again, on the monotonic clock; 0 for never
    awaits: Sequence[str]  # it is held while all of these peers are away


class Outbox:
    """The bus acknowledges nothing, but answers a heartbeat in order: that confirms all before it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting: deque[Outgoing] = deque(maxlen=MOST_WAITING)
        self._held: deque[Outgoing] = deque(maxlen=MOST_WAITING)
        self._unconfirmed: deque[Outgoing] = deque(maxlen=MOST_WAITING)

    @property
    def unconfirmed(self) -> int:
        return len(self._unconfirmed)

    @property
    def settled(self) -> bool:
        with self._lock:
            return not self._waiting and not self._unconfirmed

    def put(self, text: str, keep: float, awaits: Sequence[str]) -> None:
        with self._lock:
            if len(self._waiting) == MOST_WAITING - 1:
                log.warning("%d events are waiting for AIRI; the oldest will be lost.", MOST_WAITING)
            if keep or len(self._waiting) < MOST_PASSING:
                self._waiting.append(Outgoing(text, keep and time.monotonic() + keep, awaits))

    def take(self, is_away: Callable[[str], bool]) -> str | None:
        """The next frame to send."""
        with self._lock:
            while self._waiting:
                letter = self._waiting.popleft()
                if not letter.until:
                    return letter.text
                if letter.until < time.monotonic():
                    continue
                if letter.awaits and all(map(is_away, letter.awaits)):
                    self._held.append(letter)
                else:
                    self._unconfirmed.append(letter)
                    return letter.text
        return None

    def confirm(self, count: int) -> None:
        with self._lock:
            for _ in range(min(count, len(self._unconfirmed))):
                self._unconfirmed.popleft()

    def release(self) -> None:
        """A peer has arrived, so offer what was held again."""
        with self._lock:
            self._waiting = deque([*self._held, *self._waiting], MOST_WAITING)
            self._held.clear()

    def rewind(self) -> None:
        """The connection is lost: queue again what may not have arrived, if it is worth keeping."""
        with self._lock:
            kept = (letter for letter in (*self._unconfirmed, *self._waiting) if letter.until)
            self._waiting = deque(kept, MOST_WAITING)
            self._unconfirmed.clear()
