"""Nether portals: the frame that holds one, and where it leads."""

import math
from typing import Literal, NamedTuple

from sapwood.game import blocks
from sapwood.game.dimensions import DIMENSIONS, NETHER, OVERWORLD
from sapwood.game.geometry import FACES, Pos, Vec, shift
from sapwood.game.terrain import Terrain

PORTAL = blocks.mask("nether_portal").tobytes()
"""By state."""
OTHER_SIDE = {OVERWORLD: NETHER, NETHER: OVERWORLD}
WAIT_TICKS = 80
"""How long a player in survival stands in one before crossing."""
NARROWEST, LOWEST, LARGEST = 2, 3, 21

_OBSIDIAN = blocks.state("obsidian")
_EMPTY = blocks.mask(("air", "cave_air", "fire", "soul_fire", "nether_portal")).tobytes()

Axis = Literal["x", "z"]
AXES: tuple[Axis, ...] = ("x", "z")


class Doorway(NamedTuple):
    """The opening in a frame. It runs along `axis` and upward from its `corner`."""

    corner: Pos
    axis: Axis
    width: int = NARROWEST
    height: int = LOWEST

    def cell(self, along: int, up: int, out: int = 0) -> Pos:
        return shift(self.corner, along, up, out) if self.axis == "x" else shift(self.corner, out, up, along)

    @property
    def inside(self) -> list[Pos]:
        return [self.cell(along, up) for up in range(self.height) for along in range(self.width)]

    @property
    def frame(self) -> list[Pos]:
        """The cells that must be obsidian. The corners need not be."""
        rails = [self.cell(along, up) for up in (-1, self.height) for along in range(self.width)]
        return rails + [self.cell(along, up) for up in range(self.height) for along in (-1, self.width)]

    @property
    def corners(self) -> list[Pos]:
        return [self.cell(along, up) for up in (-1, self.height) for along in (-1, self.width)]


def doorway_at(terrain: Terrain, pos: Pos) -> Doorway | None:
    """The opening that holds a cell, if it has a whole frame and nothing in it but air, fire or portal."""

    def run(origin: Doorway, along: int, up: int) -> int:
        """How many empty cells follow one another from a corner."""
        cells = (origin.cell(along * n, up * n) for n in range(LARGEST + 1))
        return next((n for n, at in enumerate(cells) if not _EMPTY[terrain.state(*at)]), LARGEST + 1)

    for axis in AXES:
        sill = Doorway(shift(pos, dy=1 - run(Doorway(pos, axis), 0, -1)), axis)
        start = Doorway(sill.cell(1 - run(sill, -1, 0), 0), axis)
        found = Doorway(start.corner, axis, run(start, 1, 0), run(start, 0, 1))
        if (
            NARROWEST <= found.width <= LARGEST
            and LOWEST <= found.height <= LARGEST
            and all(terrain.state(*at) == _OBSIDIAN for at in found.frame)
            and all(_EMPTY[terrain.state(*at)] for at in found.inside)
            and pos in found.inside
        ):
            return found
    return None


def is_part_of_a_portal(terrain: Terrain, pos: Pos) -> bool:
    """Whether a block borders a doorway, alight or not."""
    beside = (shift(pos, *step) for step in FACES.values())
    return any(_EMPTY[terrain.state(*cell)] and doorway_at(terrain, cell) for cell in beside)


def across(at: Vec, dimension: str) -> Pos:
    """The place on the other side that answers to a place in the overworld or the Nether."""
    there = DIMENSIONS[OTHER_SIDE[dimension]]
    scale = DIMENSIONS[dimension].scale / there.scale
    return math.floor(at[0] * scale), math.floor(at[1]), math.floor(at[2] * scale)
