"""A dictionary that lasts between runs."""

import logging
from collections.abc import Callable, Iterator, MutableMapping
from typing import TypeVar

import msgspec

T = TypeVar("T")
log = logging.getLogger(__name__)


class Shelf(MutableMapping[str, T]):
    """Read and written on the tick, and saved in the background. Past `limit`, the stalest entry goes.

    Only assignment is noticed, so values should be immutable. They may be of any type that msgspec encodes.
    """

    def __init__(self, kind: type[T], limit: int, changed: Callable[[str, str | None], None]) -> None:
        self._kind = kind
        self._limit = limit
        self._changed = changed
        self._entries: dict[str, T] = {}

    def restore(self, saved: dict[str, str]) -> None:
        """Take in what an earlier run left. Anything set in this run wins."""
        restored = {}
        for key, value in saved.items():
            try:
                restored[key] = msgspec.json.decode(value, type=self._kind)
            except msgspec.DecodeError as error:
                log.warning("Ignored the saved entry %r: %s", key, error)
        self._entries = restored | self._entries

    def __setitem__(self, key: str, value: T) -> None:
        previous = self._entries.pop(key, None)
        self._entries[key] = value
        if previous is None or previous != value:
            self._changed(key, msgspec.json.encode(value).decode())
        if len(self._entries) > self._limit:
            del self[next(iter(self._entries))]

    def __delitem__(self, key: str) -> None:
        del self._entries[key]
        self._changed(key, None)

    def __getitem__(self, key: str) -> T:
        return self._entries[key]

    def __contains__(self, key: object) -> bool:
        return key in self._entries

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
