"""A cap on what a model may cost in an hour."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from sapwood.errors import SapwoodError

HOUR = 3600.0


class OverBudget(SapwoodError):
    """The call was not made."""


@dataclass
class Charge:
    """One call. Its tokens are added as they are spent."""

    at: float
    for_stranger: bool
    tokens: int = 0


class Budget:
    """Calls and tokens over the last hour, by the wall clock, as that is how they are billed."""

    def __init__(
        self, calls: int, tokens: int, strangers_share: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._calls = calls
        self._tokens = tokens
        self._strangers_share = strangers_share
        self._clock = clock
        self._charges: deque[Charge] = deque()
        self._lock = threading.Lock()

    @property
    def spent(self) -> tuple[int, int]:
        """The calls and tokens of the last hour."""
        with self._lock:
            self._expire()
            return len(self._charges), sum(charge.tokens for charge in self._charges)

    def admit(self, *, for_stranger: bool) -> Charge:
        """Count a call, or raise `OverBudget`."""
        with self._lock:
            self._expire()
            self._check(list(self._charges), 1.0, "the cap")
            if for_stranger:
                theirs = [charge for charge in self._charges if charge.for_stranger]
                self._check(theirs, self._strangers_share, "strangers' share of the cap")
            self._charges.append(Charge(self._clock(), for_stranger))
            return self._charges[-1]

    def _expire(self) -> None:
        while self._charges and self._charges[0].at <= self._clock() - HOUR:
            self._charges.popleft()

    def _check(self, charges: list[Charge], share: float, what: str) -> None:
        tokens = sum(charge.tokens for charge in charges)
        for unit, spent, cap in (("calls", len(charges), self._calls), ("tokens", tokens, self._tokens)):
            if spent >= cap * share:
                minutes = math.ceil((charges[0].at + HOUR - self._clock()) / 60) if charges else 60
                raise OverBudget(
                    f"I have used up {what} of {cap} model {unit} an hour: "
                    f"wait {minutes} min, or raise {unit}_per_hour."
                )
