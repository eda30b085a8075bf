"""What the bot has been ordered to make, so that it neither quarries that nor forgets what to take down."""

import math

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sapwood.behaviours.words import written
from sapwood.bridge.events import BlockChanged
from sapwood.game import blocks
from sapwood.game.claims import Hand
from sapwood.game.earthworks import packed, size_of, unpacked
from sapwood.game.geometry import Pos, Vec, box_distance, in_box, shift
from sapwood.game.premises import Marks
from sapwood.game.terrain import States, Terrain
from sapwood.mind.memory import Memory

_SECTIONS_KEPT, _STRUCTURES_KEPT = 4096, 200
_NOTHING = ("air", "cave_air", "void_air", "structure_void", "water", "lava")


class OwnStructure(Struct, frozen=True):
    """Something that it built. `ground` is the height that one walks at beside it.

    `cells` is a `packed` flag for each cell from `low` to `high`, and `names` are the blocks in them.
    """

    name: str
    low: Pos
    high: Pos
    ground: int
    cells: bytes
    names: list[str]

    def standing(self, terrain: Terrain) -> NDArray[np.bool_]:
        """Which of its cells still hold one of its blocks, indexed `[y, z, x]`."""
        found = terrain.box(self.low, self.high)
        known = blocks.mask(name for name in self.names if name in blocks.BLOCKS)
        return unpacked(self.cells, found.shape) & known.take(found)

    def holds(self, pos: Pos) -> bool:
        """Whether a cell lies within its outline."""
        return in_box(pos, self.low, self.high)

    def distance(self, point: Vec) -> float:
        return box_distance(point, self.low, shift(self.high, 1, 1, 1))


class Works:
    """`kept` is the ground that its earthworks left as floors and walls, and `laid` the blocks they added."""

    def __init__(self, memory: Memory, where: str) -> None:
        self.kept, self.laid = (
            Marks(memory.shelf(f"{name} by earthworks{where}", bytes, _SECTIONS_KEPT))
            for name in ("kept", "laid")
        )
        self._structures = memory.shelf(f"structures{where}", OwnStructure, _STRUCTURES_KEPT)

    def __contains__(self, pos: Pos) -> bool:
        return pos in self.kept or pos in self.laid

    def built(self, name: str, low: Pos, states: States, ground: int) -> None:
        """Note what is built from `low`, so that it can be taken down."""
        cells = ~blocks.mask(_NOTHING).take(states)
        names = sorted({blocks.name_of(state) for state in np.unique(states[cells]).tolist()})
        height, length, width = states.shape
        high, bits = shift(low, width - 1, height - 1, length - 1), packed(cells)
        if names:
            self._structures[f"{name} {written(low)}"] = OwnStructure(name, low, high, ground, bits, names)

    def structures(self, near: Vec, within: float = math.inf) -> list[OwnStructure]:
        """Nearest first."""
        found = (each for each in self._structures.values() if each.distance(near) <= within)
        return sorted(found, key=lambda each: each.distance(near))

    def is_post(self, pos: Pos, log: str) -> bool:
        """Whether a log is part of a building, as a trunk that stood just where a post goes has become."""
        for each in self._structures.values():
            if log in each.names and each.holds(pos):
                x, y, z = (at - low for at, low in zip(pos, each.low, strict=True))
                width, height, length = size_of(each.low, each.high)
                if unpacked(each.cells, (height, length, width))[y, z, x]:
                    return True
        return False

    def forget(self, name: str, low: Pos) -> None:
        self._structures.pop(f"{name} {written(low)}", None)

    def observe(self, change: BlockChanged, by: Hand) -> None:
        if by == "player" or (blocks.SOLID[change.before] and not blocks.SOLID[change.after]):
            self.kept.put(change.at, False)
            self.laid.put(change.at, False)
