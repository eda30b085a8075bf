"""Earthworks as data: a set of cells with what each should become, and the shapes that make one."""

import math
import zlib
from dataclasses import dataclass
from functools import cache

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import FACES, Face, Pos, beside, corners, shift
from sapwood.game.items import ITEMS
from sapwood.game.tags import TAGS
from sapwood.game.terrain import UNKNOWN, States, Terrain

Flags = NDArray[np.bool_]

ANY, EMPTY, BARE, FIRM = range(blocks.STATE_COUNT, blocks.STATE_COUNT + 4)
"""What a cell may be wanted as, other than a block: as it is; air; air or leaves; anything to walk on."""

HEADROOM = 3
LONGEST_SIDE, MOST_CELLS = 48, 16_384
"""The largest region. A longer side might not all be in view."""

LARGEST_HOLE = 1000

_BAND = 4  # the layers that can be dug from one floor
_AIRS = ("air", "cave_air", "void_air")
_SOILS = ("dirt", "grass_block", "podzol", "mycelium")


@cache
def meets(want: int, dry: bool = True) -> Flags:
    """By state, whether it will do for a want. Unless it must be `dry`, water counts as empty."""
    if want == ANY:
        return np.ones(blocks.STATE_COUNT, np.bool_)
    if want in (EMPTY, BARE):
        return blocks.mask((*_AIRS, *(() if dry else ("water",)), *(TAGS["leaves"] if want == BARE else ())))
    if want == FIRM:
        height = np.frombuffer(blocks.HEIGHT, np.uint8)
        unfit = np.frombuffer(blocks.HARMFUL, np.bool_) | blocks.mask(TAGS["leaves"])
        return (height >= 14) & (height <= 16) & ~unfit
    name = blocks.name_of(want)
    return blocks.mask(_SOILS if name in _SOILS else name)  # Grass spreads and dies by itself.


def is_firm(terrain: Terrain, pos: Pos) -> bool:
    return bool(meets(FIRM)[terrain.state(*pos)])


@dataclass(frozen=True)
class Earthwork:
    """`wanted` is indexed `[y, z, x]` from `low`.

    One with a `heading` is worked a slice at a time in that direction, and any other from the top down.
    `material` is the item to lay, if it matters. Water is shut out of one that is `dry`, and lava out of any.
    """

    low: Pos
    wanted: States
    heading: Face | None = None
    material: str | None = None
    dry: bool = True

    @property
    def high(self) -> Pos:
        height, length, width = self.wanted.shape
        return shift(self.low, width - 1, height - 1, length - 1)

    def want(self, pos: Pos) -> int:
        x, y, z = pos[0] - self.low[0], pos[1] - self.low[1], pos[2] - self.low[2]
        height, length, width = self.wanted.shape
        return self.wanted.item(y, z, x) if 0 <= x < width and 0 <= y < height and 0 <= z < length else ANY

    def is_hollow(self, pos: Pos) -> bool:
        return self.want(pos) in (EMPTY, BARE)

    def is_right(self, terrain: Terrain, pos: Pos) -> bool:
        return bool(meets(self.want(pos), self.dry)[terrain.state(*pos)])

    def wrong(self, terrain: Terrain, *, unseen: bool = True) -> list[Pos]:
        """The cells that are not yet as wanted, from the bottom up; and with `unseen`, those out of view."""
        found, flags = terrain.box(self.low, self.high), np.zeros(self.wanted.shape, np.bool_)
        for want in np.unique(self.wanted).tolist():
            flags |= (self.wanted == want) & ~meets(want, self.dry).take(found)
        hidden = (found == UNKNOWN) & (self.wanted != ANY)
        return self.cells(flags | hidden if unseen else flags & ~hidden)

    def cells(self, flags: Flags, margin: int = 0) -> list[Pos]:
        ys, zs, xs = flags.nonzero()
        x, y, z = shift(self.low, -margin, -margin, -margin)
        return list(zip((xs + x).tolist(), (ys + y).tolist(), (zs + z).tolist(), strict=True))

    def surface(self) -> list[Pos]:
        """What it fills, and the floor and the walls that it leaves around what is hollow."""
        hollow = np.pad((self.wanted == EMPTY) | (self.wanted == BARE), 1)
        touching = np.any([np.roll(hollow, step, axis) for axis in range(3) for step in (1, -1)], axis=0)
        return self.cells((touching | np.pad(self.wanted != ANY, 1)) & ~hollow, margin=1)

    def stage(self, pos: Pos) -> int:
        """Cells of a lower stage are worked first."""
        if self.heading is None:
            return -((pos[1] - self.low[1]) // _BAND)
        dx, _, dz = FACES[self.heading]
        return pos[0] * dx + pos[2] * dz


class _Shape(Struct, frozen=True, tag=True):
    """What an order was taken to mean. It is kept in the order's notes, so it is small and plain."""

    def earthwork(self) -> Earthwork:
        raise NotImplementedError


class Cuboid(_Shape, frozen=True):
    """Empty, or full of the block that an item places."""

    low: Pos
    high: Pos
    item: str | None = None
    dry: bool = True

    def earthwork(self) -> Earthwork:
        want = _placed_by(self.item) if self.item else EMPTY
        return Earthwork(self.low, _box(self.low, self.high, want), material=self.item, dry=self.dry)


class Terrace(_Shape, frozen=True):
    """Open from `low` up, but for leaves overhead. With a `fill`, that many layers under it are made firm."""

    low: Pos
    high: Pos
    fill: int = 0

    def earthwork(self) -> Earthwork:
        bottom = shift(self.low, dy=-self.fill)
        wanted = _box(bottom, self.high, BARE)
        wanted[: self.fill + HEADROOM], wanted[: self.fill] = EMPTY, FIRM
        return Earthwork(bottom, wanted)


class Passage(_Shape, frozen=True):
    """A way to walk, which begins one step on from `start`: a tunnel, a staircase or a bridge.

    It first climbs by `rise` steps, or goes down by a negative number, and then runs level.
    """

    start: Pos
    heading: Face
    length: int
    rise: int = 0
    material: str | None = None

    def step(self, n: int) -> Pos:
        """Where the feet are after so many steps."""
        dx, _, dz = FACES[self.heading]
        return shift(self.start, dx * n, max(-n, min(n, self.rise)), dz * n)

    def earthwork(self) -> Earthwork:
        low, high = corners(self.start, self.step(self.length))
        low, high = shift(low, dy=-1), shift(high, dy=HEADROOM - 1)
        wanted = _box(low, high, ANY)
        for n in range(self.length + 1):
            x, y, z = (part - least for part, least in zip(self.step(n), low, strict=True))
            # A step up or down needs a third block over the lower of its two cells.
            is_lower = n < self.rise or 0 < n <= -self.rise
            wanted[y + (0 if n else 2) : y + 2 + is_lower, z, x] = EMPTY
            wanted[y - 1, z, x] = FIRM if n else ANY
        return Earthwork(low, wanted, self.heading, self.material)


class Scatter(_Shape, frozen=True):
    """Any cells, as `packed` flags. Those below `ground` are filled with an item, and the rest emptied."""

    low: Pos
    high: Pos
    cells: bytes
    ground: int
    heading: Face | None = None
    item: str = "dirt"

    def earthwork(self) -> Earthwork:
        wanted, sunk = _box(self.low, self.high, ANY), max(0, self.ground - self.low[1])
        flags = unpacked(self.cells, wanted.shape)
        wanted[flags] = EMPTY
        wanted[:sunk][flags[:sunk]] = _placed_by(self.item)
        return Earthwork(self.low, wanted, self.heading, self.item if sunk else None, dry=False)


Shape = Cuboid | Terrace | Passage | Scatter


def packed(flags: Flags) -> bytes:
    return zlib.compress(np.packbits(flags).tobytes())


def unpacked(bits: bytes, shape: tuple[int, ...]) -> Flags:
    flags = np.unpackbits(np.frombuffer(zlib.decompress(bits), np.uint8), count=math.prod(shape))
    return flags.reshape(shape).astype(np.bool_)


def size_of(one: Pos, other: Pos) -> Pos:
    """The width, height and length of the box between two corners."""
    return abs(one[0] - other[0]) + 1, abs(one[1] - other[1]) + 1, abs(one[2] - other[2]) + 1


def too_large(one: Pos, other: Pos) -> str | None:
    """Why the box between two corners is more than one order may cover, if it is."""
    width, height, length = size_of(one, other)
    if max(width, height, length) <= LONGEST_SIDE and width * height * length <= MOST_CELLS:
        return None
    return (
        f"That is {width} by {height} by {length} blocks, and I take on at most {LONGEST_SIDE} a side "
        f"and {MOST_CELLS:,} in all; order it in parts."
    )


def hole_at(terrain: Terrain, start: Pos, ground: int, item: str) -> Scatter | None:
    """All the open cells below `ground` that join one. None if they reach too far to be a hole."""
    cells, edge = {start}, [start]
    while edge:
        pos = edge.pop()
        for cell in (beside(pos, face) for face in FACES):
            if cell[1] < ground and cell not in cells and blocks.REPLACEABLE[terrain.state(*cell)]:
                if len(cells) == LARGEST_HOLE:
                    return None
                cells.add(cell)
                edge.append(cell)
    xs, ys, zs = np.array(list(cells)).T
    low, high = (int(xs.min()), int(ys.min()), int(zs.min())), (int(xs.max()), int(ys.max()), int(zs.max()))
    if too_large(low, high):
        return None
    flags = np.zeros_like(_box(low, high, ANY), np.bool_)
    flags[ys - low[1], zs - low[2], xs - low[0]] = True
    return Scatter(low, high, packed(flags), ground, item=item)


def _placed_by(item: str) -> int:
    return blocks.state(ITEMS[item].places or item)


def _box(low: Pos, high: Pos, want: int) -> States:
    width, height, length = size_of(low, high)
    return np.full((height, length, width), want, np.uint16)
