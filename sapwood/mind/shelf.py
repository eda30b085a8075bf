"""A dictionary that lasts between runs."""

import logging
from collections.abc import Callable
from typing import TypeVar

import msgspec
from cachetools import FIFOCache

T = TypeVar("T")
log = logging.getLogger(__name__)


class Shelf(FIFOCache[str, T]):
    """Read and written on the tick, and saved in the background. Past `limit`, the stalest entry goes.

    Only assignment is noticed, so values should be immutable. They may be of any type that msgspec encodes.
    """

    def __init__(self, kind: type[T], limit: int, changed: Callable[[str, str | None], None]) -> None:
        super().__init__(limit)
        self._kind = kind
        self._changed = changed

    def restore(self, saved: dict[str, str]) -> None:
        """Take in what an earlier run left. Anything set in this run wins."""
        restored = {}
        for key, value in saved.items():
            try:
                restored[key] = msgspec.json.decode(value, type=self._kind)
            except msgspec.DecodeError as error:
                log.warning("Ignored the saved entry %r: %s", key, error)
        for key, entry in (restored | dict(self)).items():
            self._put(key, entry)

    def __setitem__(self, key: str, value: T) -> None:
        if self._put(key, value) != value:
            self._changed(key, msgspec.json.encode(value).decode())

    def __delitem__(self, key: str) -> None:
        super().__delitem__(key)
        self._changed(key, None)

    def _put(self, key: str, value: T) -> object:
        """Make an entry the newest, and return what it replaced."""
        previous = self.get(key, msgspec.UNSET)
        if key in self:
            super().__delitem__(key)
        super().__setitem__(key, value)
        return previous
