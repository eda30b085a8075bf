"""Which blocks one chunk holds, so that a search passes over what is not there."""

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks

LEVEL = 256
"""The cells at one height of a chunk."""

_FEW_STATES = 8  # comparing every cell with so many states is quicker than looking each cell up
_TABLES_KEPT = 16


class Census:
    """Taken once from a chunk's flat `cells`, and then told of each change by `note`.

    The cells from `sky` on are known to be air. They are never read, so they never come to take memory.
    """

    __slots__ = ("_absent", "_cells", "_doubtful", "_names", "_sky", "_states")

    def __init__(self, cells: NDArray[np.uint16], sky: int) -> None:
        self._cells = cells
        filled = cells[:sky].view(np.uint64).reshape(-1, LEVEL // 4).any(axis=1)
        self._sky = (filled.tobytes().rfind(1) + 1) * LEVEL
        ground = cells[: self._sky + 1]
        # Most of the ground is long runs of one rock.
        seen = np.zeros(blocks.STATE_COUNT, np.bool_)
        seen[ground[0]] = seen[ground[1:].compress(ground[1:] != ground[:-1])] = True
        self._states: set[int] = set(seen.nonzero()[0].tolist())
        self._doubtful: set[int] = set()  # the last cell of each may have gone
        self._names: frozenset[str] | None = None
        self._absent: set[bytes] = set()  # tables that flag nothing here

    def note(self, index: int, before: int, after: int) -> None:
        self._sky = max(self._sky, (index // LEVEL + 1) * LEVEL)
        self._doubtful.add(before)
        if after not in self._states:
            self._states.add(after)
            self._absent.clear()
            self._names = None

    @property
    def names(self) -> frozenset[str]:
        while self._doubtful:
            if (state := self._doubtful.pop()) not in self._cells[: self._sky + 1]:
                self._states.remove(state)
                self._names = None
        if self._names is None:
            self._names = frozenset(map(blocks.name_of, self._states))
        return self._names

    def flags(self, table: bytes, start: int = 0, stop: int | None = None) -> NDArray[np.bool_] | None:
        """Which cells from `start` on hold a state that a table flags. None if the chunk has no such state.

        The answer ends at `stop`, or earlier where only sky is left.
        """
        if table in self._absent:
            return None
        if not (wanted := [state for state in self._states if table[state]]):
            if len(self._absent) < _TABLES_KEPT:
                self._absent.add(table)
            return None
        cells = (self._cells if table[blocks.AIR] else self._cells[: self._sky])[start:stop]
        if len(wanted) > _FEW_STATES:
            return np.frombuffer(table, np.bool_).take(cells)
        flagged: NDArray[np.bool_] = cells == wanted.pop()
        for state in wanted:
            flagged |= cells == state
        return flagged
