"""A box of block states to be built."""

import math
import re
from collections.abc import Mapping

import msgspec
import numpy as np

from sapwood.errors import SapwoodError
from sapwood.game import blocks
from sapwood.game.geometry import Pos
from sapwood.game.spelling import unknown
from sapwood.game.terrain import States
from sapwood.game.versions import present_name

KEEP = blocks.state("structure_void")
"""Marks a cell that stays as it is found. A cell of air is cleared."""

LONGEST_SIDE = 128
MOST_CELLS = 500_000
_LONGEST_STATE = 400


class BadBlueprint(SapwoodError, ValueError):
    """A blueprint that is damaged, too large or not understood."""


class Blueprint(msgspec.Struct, frozen=True):
    """Positions count from its lowest north-west corner."""

    name: str
    size: Pos
    packed: bytes
    sunk: int = 0
    """How many of its layers lie below the level that one walks on outside."""

    @classmethod
    def of(cls, name: str, states: States, sunk: int = 0) -> "Blueprint":
        """From an array indexed `[y, z, x]`."""
        height, length, width = states.shape
        if ((states == blocks.AIR) | (states == KEEP)).all():
            raise BadBlueprint("it holds no blocks; save it again with the building selected")
        return cls(name, (width, height, length), states.astype("<u2").tobytes(), sunk)

    @classmethod
    def from_cells(cls, name: str, cells: Mapping[Pos, int]) -> "Blueprint":
        """From states by position, where y=0 is the level that one walks on outside."""
        positions = np.array(list(cells))
        low = positions.min(axis=0)
        states = blank(tuple((positions.max(axis=0) - low + 1).tolist()))
        x, y, z = (positions - low).T
        states[y, z, x] = list(cells.values())
        return cls.of(name, states, sunk=-int(low[1]))

    @property
    def states(self) -> States:
        """A read-only array indexed `[y, z, x]`."""
        width, height, length = self.size
        return np.frombuffer(self.packed, "<u2").reshape(height, length, width)

    def cells(self, corner: Pos = (0, 0, 0)) -> dict[Pos, int]:
        """Its blocks, air left out, by where they go when its corner is put at `corner`."""
        states = self.states
        found = np.argwhere(~np.isin(states, (blocks.AIR, KEEP))).tolist()
        return {(x + corner[0], y + corner[1], z + corner[2]): int(states[y, z, x]) for y, z, x in found}

    def __repr__(self) -> str:
        return f"Blueprint({self.name!r}, size={self.size})"


def blank(size: tuple[int, ...]) -> States:
    """An array of `KEEP` for a size in x, y and z, if that is within the limits."""
    if min(size) < 1 or max(size) > LONGEST_SIDE or math.prod(size) > MOST_CELLS:
        raise BadBlueprint(
            f"it measures {'x'.join(map(str, size))}; "
            f"keep each side from 1 to {LONGEST_SIDE} and the whole within {MOST_CELLS:,} cells"
        )
    width, height, length = size
    return np.full((height, length, width), KEEP, np.uint16)


def split_state(text: str) -> tuple[str, dict[str, str]]:
    """The name and properties of a block written as in a command: `oak_stairs[facing=east]`."""
    name, _, listed = text[:_LONGEST_STATE].partition("[")
    return name.strip(), dict(re.findall(r"\b(\w+)\s*=\s*(\w+)", listed))


def saved_state(name: str, properties: Mapping[str, str]) -> int:
    """The state for a block as any release saved it. One that the game does not have is refused."""
    state = blocks.from_saved(name, properties)
    if state is None:
        raise unknown("block", present_name(name), blocks.BLOCKS)
    return blocks.AIR if blocks.name_of(state).endswith("_air") else state
