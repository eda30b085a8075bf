"""A cap on what a model may cost in an hour."""

import math
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from sapwood.errors import SapwoodError
from sapwood.llm.ledger import Charge, Ledger

HOUR = 3600.0


class OverBudget(SapwoodError):
    """The call was not made."""


class Budget:
    """Calls and tokens over the last hour, by the wall clock, as that is how they are billed.

    With a `ledger`, every method waits on the disk, so none is for the tick.
    """

    def __init__(
        self,
        calls: int,
        tokens: int,
        strangers_share: float,
        clock: Callable[[], float] = time.time,
        ledger: Ledger | None = None,
    ) -> None:
        self._calls = calls
        self._tokens = tokens
        self._strangers_share = strangers_share
        self._clock = clock
        self._ledger = ledger
        self._own: dict[str, Charge] = {}
        self._lock = threading.Lock()

    @property
    def spent(self) -> tuple[int, int]:
        """The calls and tokens of the last hour."""
        with self._charges() as charges:
            return len(charges), sum(charge.tokens for charge in charges)

    def admit(self, *, for_stranger: bool) -> Charge:
        """Count a call, or raise `OverBudget`."""
        with self._charges() as charges:
            refusal = self._refusal(charges, 1.0, "the cap")
            if for_stranger and not refusal:
                theirs = [charge for charge in charges if charge.for_stranger]
                refusal = self._refusal(theirs, self._strangers_share, "strangers' share of the cap")
            if not refusal:
                charge = Charge(os.urandom(8).hex(), self._clock(), for_stranger)
                self._own[charge.id] = charge
                charges.append(charge)
                return charge
        raise OverBudget(refusal)

    def bill(self, charge: Charge, tokens: int) -> None:
        """Set what a call has cost so far."""
        with self._charges():
            charge.tokens = tokens

    @contextmanager
    def _charges(self) -> Iterator[list[Charge]]:
        """The last hour's charges, our own and those of other runs, oldest first."""
        now = self._clock()
        stored: AbstractContextManager[list[Charge]]
        stored = self._ledger.opened(now - HOUR) if self._ledger else nullcontext([])
        with self._lock, stored as charges:
            self._own = {name: charge for name, charge in self._own.items() if charge.at > now - HOUR}
            known = {charge.id: charge for charge in charges if charge.at > now - HOUR} | self._own
            for charge in known.values():
                charge.at = min(charge.at, self._clock())  # The clock may have been put back.
            charges[:] = sorted(known.values(), key=lambda charge: charge.at)
            yield charges

    def _refusal(self, charges: list[Charge], share: float, what: str) -> str | None:
        tokens = sum(charge.tokens for charge in charges)
        for unit, spent, cap in (("calls", len(charges), self._calls), ("tokens", tokens, self._tokens)):
            if spent >= cap * share:
                minutes = math.ceil((charges[0].at + HOUR - self._clock()) / 60) if charges else 60
                return (
                    f"I have used up {what} of {cap} model {unit} an hour: "
                    f"wait {minutes} min, or raise {unit}_per_hour."
                )
        return None
