"""A bounded memory of ids, to tell a repeat from something new."""

from cachetools import FIFOCache


class Recent:
    def __init__(self, size: int) -> None:
        self._ids: FIFOCache[str, None] = FIFOCache(size)

    def add(self, key: str) -> bool:
        """Remember an id, and return whether it is new."""
        if key in self._ids:
            return False
        self._ids[key] = None
        return True
