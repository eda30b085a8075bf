"""A dictionary that lasts between runs."""

from collections.abc import Callable, MutableMapping
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")


class Shelf(dict[str, T], MutableMapping[str, T]):
    """Read and written on the tick, and saved in the background. Past `limit`, the stalest entry goes.

    Only assignment is noticed, so values should be immutable. They may be of any type that msgspec encodes.
    """

    # It is a dict because the router reads some for every block. A dict's own forms of these save nothing.
    pop: Any = MutableMapping.pop
    popitem: Any = MutableMapping.popitem
    setdefault: Any = MutableMapping.setdefault
    update: Any = MutableMapping.update
    clear = MutableMapping.clear

    def __init__(self, kind: type[T], limit: int, changed: Callable[[str, str | None], None]) -> None:
        self._kind, self._limit = kind, limit
        self._changed = changed

    def restore(self, saved: dict[str, str]) -> list[str]:
        """Take in what an earlier run left, and return the keys that are damaged. This run's entries win."""
        restored = {}
        for key, value in saved.items():
            with suppress(msgspec.DecodeError, RecursionError):
                restored[key] = msgspec.json.decode(value, type=self._kind)
        for key, entry in (restored | dict(self)).items():
            self._put(key, entry)
        return [key for key in saved if key not in restored]

    def copy_in(self, key: str, value: str | None) -> None:
        """Make the change that another shelf of this kind has reported."""
        if value is None:
            self.pop(key, None)
        else:
            self[key] = msgspec.json.decode(value, type=self._kind)

    def __setitem__(self, key: str, value: T) -> None:
        if self._put(key, value) != value:
            self._changed(key, msgspec.json.encode(value).decode())

    def __delitem__(self, key: str) -> None:
        super().__delitem__(key)
        self._changed(key, None)

    def _put(self, key: str, value: T) -> object:
        """Make an entry the newest, and return what it replaced."""
        previous = super().pop(key, msgspec.UNSET)
        if len(self) >= self._limit:
            del self[next(iter(self))]
        super().__setitem__(key, value)
        return previous
