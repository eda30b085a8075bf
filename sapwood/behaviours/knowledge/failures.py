"""The blocks, mobs and routes that have let the bot down lately."""

from collections.abc import Hashable

from cachetools import FIFOCache

from sapwood.mind.journal import Journal

_REMEMBERED_TICKS = 6000
_KEPT = 2048


class Failures:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._blamed: FIFOCache[Hashable, tuple[float, int]] = FIFOCache(_KEPT)

    def blame(self, what: Hashable, share: float = 1.0) -> None:
        """Note a failure. Once the shares add up to one, the thing is shunned for five minutes."""
        self._blamed[what] = self._share(what) + share, self._journal.tick + _REMEMBERED_TICKS

    def forgive(self, what: Hashable) -> None:
        self._blamed.pop(what, None)

    def shuns(self, what: Hashable) -> bool:
        return what in self._blamed and self._share(what) >= 1

    def _share(self, what: Hashable) -> float:
        share, until = self._blamed.get(what, (0.0, 0))
        return share if self._journal.tick < until else 0.0
