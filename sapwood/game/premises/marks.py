"""A set of cells that may grow large and be stored, as one bit a cell in each section that has any."""

import itertools
from collections.abc import MutableMapping

import numpy as np
from numpy.typing import NDArray

from sapwood.game.geometry import Pos
from sapwood.game.premises.cells import ABOVE, SHAPE, SIDE

_BYTES = SIDE**3 // 8


class Marks:
    """`store` maps a section's "x y z" to its bits, in the order of y, z and x, the lowest bit first."""

    def __init__(self, store: MutableMapping[str, bytes] | None = None) -> None:
        self._store = {} if store is None else store

    def __contains__(self, pos: Pos) -> bool:
        if not self._store:
            return False
        key, index = _place(pos)
        bits = self._store.get(key, b"")
        return index >> 3 < len(bits) and bits[index >> 3] >> (index & 7) & 1 == 1

    def put(self, pos: Pos, marked: bool) -> bool:
        """Mark a cell or clear it, and say whether that was a change."""
        if (pos in self) == marked:
            return False
        key, index = _place(pos)
        if bits := int.from_bytes(self._store.get(key, b"")[:_BYTES], "little") ^ 1 << index:
            self._store[key] = bits.to_bytes(_BYTES, "little")
        else:
            del self._store[key]
        return True

    def near(self, section: Pos) -> NDArray[np.bool_] | None:
        """Which cells in a section's neighbourhood are marked, indexed `[y, z, x]`. None if none is."""
        flags = None
        for x, y, z in itertools.product(range(3), repeat=3) if self._store else ():
            key = f"{section[0] + x - 1} {section[1] + y - 1} {section[2] + z - 1}"
            if key in self._store:
                if flags is None:
                    flags = np.zeros((3, SIDE) * 3, np.bool_)
                bits = np.unpackbits(
                    np.frombuffer(self._store[key], np.uint8), count=SIDE**3, bitorder="little"
                )
                flags[y, :, z, :, x, :] = bits.reshape(SIDE, SIDE, SIDE)
        return None if flags is None else flags.reshape(-1, *SHAPE[1:])[SIDE - ABOVE : 2 * SIDE + ABOVE]


def _place(pos: Pos) -> tuple[str, int]:
    x, y, z = pos
    return f"{x >> 4} {y >> 4} {z >> 4}", (y & 15) << 8 | (z & 15) << 4 | x & 15
