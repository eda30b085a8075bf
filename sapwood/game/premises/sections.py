"""What people made, worked out for a section at a time and kept until the land around it changes."""

import itertools
from collections.abc import Callable, MutableMapping

from cachetools import FIFOCache

from sapwood.game.geometry import Pos, shift
from sapwood.game.premises import kinds
from sapwood.game.premises.cells import ABOVE, BESIDE, SIDE
from sapwood.game.premises.marks import Marks
from sapwood.game.premises.shapes import judge
from sapwood.game.terrain import ChunkKey, Column, Terrain

_SECTIONS_KEPT = 512
_CHUNKS_KEPT = 4096
_Stamp = list[tuple[Column, int] | None]


class Premises:
    """Judges the land as it would be had the agent never passed: its tunnels are rock, its scaffolds air.

    `store` gives the mapping in which the marks of a name are kept. `on_judged` hears of each section judged.
    """

    def __init__(
        self,
        terrain: Terrain,
        store: Callable[[str], MutableMapping[str, bytes]],
        on_judged: Callable[[], None],
    ) -> None:
        self._terrain, self._on_judged = terrain, on_judged
        self.laid, self.dug, self.own = (Marks(store(name)) for name in ("laid", "dug", "own"))
        self._judged: FIFOCache[Pos, tuple[_Stamp, bytes | None]] = FIFOCache(_SECTIONS_KEPT)
        self._current: dict[Pos, bytes | None] = {}
        self._excused: dict[ChunkKey, int] = {}
        self._doubted: set[Pos] = set()

    def at(self, pos: Pos) -> int:
        """A cell's flags, from `shapes`."""
        x, y, z = pos
        section = x >> 4, y >> 4, z >> 4
        if section not in self._current:
            self._current[section] = self._flags(section)
        flags = self._current[section]
        return flags[(y & 15) << 8 | (z & 15) << 4 | x & 15] if flags else 0

    def look_again(self) -> None:
        """Blocks may have changed since the last question."""
        self._current.clear()
        while self._doubted:
            self._forget_around(self._doubted.pop())

    def excuse(self, pos: Pos) -> None:
        """One change of a block made no difference, so nothing need be judged again for it."""
        if len(self._excused) > _CHUNKS_KEPT:
            self._excused.clear()
            self._judged.clear()
        key = pos[0] >> 4, pos[2] >> 4
        self._excused[key] = self._excused.get(key, 0) + 1

    def mark(self, marks: Marks, pos: Pos, marked: bool) -> None:
        """Change a mark in a way that does make a difference."""
        if marks.put(pos, marked):
            self._forget_around(pos)

    def doubt(self, pos: Pos) -> None:
        """The agent has put a block in the air. That makes a difference unless `adopt` follows at once."""
        self.excuse(pos)
        self._current.clear()
        self._doubted.add(pos)

    def adopt(self, pos: Pos) -> None:
        """A block is the agent's own, and so counts as air."""
        self.laid.put(pos, False)
        if self.own.put(pos, True) and pos not in self._doubted:
            self._forget_around(pos)
        self._doubted.discard(pos)

    def _forget_around(self, pos: Pos) -> None:
        self._current.clear()
        for offset in itertools.product((-1, 0, 1), repeat=3):
            self._judged.pop(shift((pos[0] >> 4, pos[1] >> 4, pos[2] >> 4), *offset), None)

    def _flags(self, section: Pos) -> bytes | None:
        if self._doubted:
            self.look_again()
        stamp: _Stamp = []
        x, _, z = section
        for key in itertools.product((x - 1, x, x + 1), (z - 1, z, z + 1)):
            column = self._terrain.column(key)
            stamp.append((column, column.version - self._excused.get(key, 0)) if column else None)
        known = self._judged.get(section)
        if known is None or known[0] != stamp:
            known = self._judged[section] = stamp, self._judge(section)
        return known[1]

    def _judge(self, section: Pos) -> bytes | None:
        self._on_judged()
        low = section[0] * SIDE - BESIDE, section[1] * SIDE - ABOVE, section[2] * SIDE - BESIDE
        high = shift(low, SIDE + 2 * BESIDE - 1, SIDE + 2 * ABOVE - 1, SIDE + 2 * BESIDE - 1)
        land = kinds.kinds().take(self._terrain.box(low, high))
        if (laid := self.laid.near(section)) is not None:
            land[laid & (land >= kinds.ROCK) & (land <= kinds.TRUNK)] = kinds.BUILT
        if (own := self.own.near(section)) is not None:
            land[own] = kinds.AIR
        if (dug := self.dug.near(section)) is not None:
            land[dug & (land <= kinds.CAVE)] = kinds.DUG
        return judge(land)
