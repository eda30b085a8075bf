"""Merging and pacing notifies, as each one costs the character a model call."""

from collections.abc import Callable

MOST_HEADLINES = 5


class Notices:
    """One kind of notify. It is sent at most once in `gap` ticks, and a subject once in `repeat` ticks."""

    def __init__(self, send: Callable[[str], None], gap: int, repeat: int = 0) -> None:
        self.waiting: list[str] = []
        self._send = send
        self._gap, self._repeat = gap, repeat
        self._unnamed = 0
        self._next = 0
        self._quiet_until: dict[str, int] = {}

    def add(self, headline: str, now: int, subject: str | None = None) -> None:
        if subject is not None:
            if now < self._quiet_until.get(subject, 0):
                return
            self._quiet_until = {name: until for name, until in self._quiet_until.items() if until > now}
            self._quiet_until[subject] = now + self._repeat
        if len(self.waiting) < MOST_HEADLINES:
            self.waiting.append(headline)
        else:
            self._unnamed += 1

    def flush(self, now: int) -> None:
        """Send all that waits as one, if it is time."""
        if now >= self._next:
            self._next = now + self._gap
            self.send_now()

    def send_now(self) -> None:
        if self.waiting:
            more = [f"and {self._unnamed} more"] if self._unnamed else []
            headline = "; ".join(self.waiting + more)
            self.waiting, self._unnamed = [], 0
            self._send(headline)
