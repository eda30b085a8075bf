"""The blocks around a moving box, and how far they let it go."""

from math import floor, nan

import numpy as np

from sapwood.game import blocks, wiring
from sapwood.game.blocks import FULL, SOLID, Box
from sapwood.game.geometry import Pos
from sapwood.game.routing.shapes import DECK, can_climb
from sapwood.game.terrain import MAX_Y, MIN_Y, Terrain

GRAZE = 1e-7
"""Boxes that overlap by less than this only touch."""

# What a thing can be in contact with, as bits. Plain integers, because flags are slow to combine.
WATER, LAVA, FIRE, THORNS, BRAMBLE, WEB, LADDER, EMBERS, TRIGGER, GATE, MIRE = (1 << bit for bit in range(11))
_HATCH = MIRE << 1
LIQUID = WATER | LAVA

_WADING_DEPTH = 0.401  # Shallower water than this does not carry a player.
_FENCE_OVERHANG = 0.5


def _contacts() -> memoryview:
    table = np.zeros(blocks.STATE_COUNT, np.uint16)
    for bit, states in (
        (WATER, np.frombuffer(blocks.WATER, np.bool_)),
        (LAVA, np.frombuffer(blocks.LAVA, np.bool_)),
        (LADDER, np.frombuffer(blocks.CLIMBABLE, np.bool_)),
        (FIRE, blocks.mask(["fire", "soul_fire"])),
        (FIRE, blocks.mask(["campfire", "soul_campfire"]) & blocks.mask_where("lit", "true")),
        (THORNS, blocks.mask("cactus")),
        (BRAMBLE, blocks.mask("sweet_berry_bush") & ~blocks.mask_where("age", "0")),
        (GATE, blocks.mask(("nether_portal", "end_portal", "end_gateway"))),
        (MIRE, blocks.mask("soul_sand")),
        (WEB, blocks.mask("cobweb")),
        (EMBERS, blocks.mask("magma_block")),
        (TRIGGER, np.frombuffer(wiring.PLATE, np.bool_) | np.frombuffer(wiring.TRIPWIRE, np.bool_)),
        (_HATCH, np.frombuffer(wiring.HATCH, np.bool_) & blocks.mask_where("open", "true")),
    ):
        table[states] |= bit
    return table.data


_CONTACT = _contacts()


class Room:
    """A survey of the cells that a box overlaps. It serves until the box leaves them or one changes.

    `level` is the height of the floor where the room is nothing but air on whole blocks, as most are.
    """

    __slots__ = ("boxes", "contacts", "decks", "east", "high", "level", "low", "north", "south", "west")

    def __init__(self, terrain: Terrain, box: Box) -> None:
        west, low, north = floor(box[0] + GRAZE), floor(box[1] - _FENCE_OVERHANG), floor(box[2] + GRAZE)
        east, high, south = floor(box[3] - GRAZE) + 1, floor(box[4]) + 1, floor(box[5] - GRAZE) + 1
        self.west, self.low, self.north = west - GRAZE, low + _FENCE_OVERHANG, north - GRAZE
        self.east, self.high, self.south = east + GRAZE, high, south + GRAZE
        self.boxes: list[Box] = []
        self.decks: list[Pos] = []
        self.contacts: list[tuple[int, int, int, int]] = []
        levels = range(max(low, MIN_Y), min(high, MAX_Y + 1))
        paved = 0
        for x in range(west, east):
            for z in range(north, south):
                column = terrain.column((x >> 4, z >> 4))
                if column is None:  # Where a save has no land, there is a wall.
                    self.boxes.append((x, low, z, x + 1, high, z + 1))
                    continue
                cells, offset = column.cells, (z & 15) << 4 | x & 15
                for y in levels:
                    if state := cells[(y - MIN_Y) << 8 | offset]:
                        if FULL[state]:
                            self.boxes.append((x, y, z, x + 1, y + 1, z + 1))
                            paved += y == low
                        elif DECK[state]:
                            self.decks.append((x, y + 1, z))
                        elif SOLID[state]:
                            self.boxes += [
                                (x + a, y + b, z + c, x + d, y + e, z + f)
                                for a, b, c, d, e, f in blocks.boxes(state)
                            ]
                        if contact := _CONTACT[state]:
                            if contact & _HATCH and can_climb(state, terrain.state(x, y - 1, z)):
                                contact |= LADDER
                            self.contacts.append((x, y, z, contact & ~_HATCH))
        bare = not self.contacts and len(self.boxes) == paved == (east - west) * (south - north)
        self.level = low + 1 if bare else nan

    def holds(self, box: Box) -> bool:
        return (
            self.west <= box[0]
            and box[3] <= self.east
            and self.north <= box[2]
            and box[5] <= self.south
            and self.low <= box[1]
            and box[4] <= self.high
        )

    def slide(
        self, box: Box, dx: float, dy: float, dz: float, sinking: bool = False
    ) -> tuple[float, float, float]:
        """How much of a move is possible, taken an axis at a time as the game does.

        Scaffolding carries what comes down on it, unless that is `sinking`.
        """
        west, low, north = box[0] + GRAZE, box[1] + GRAZE, box[2] + GRAZE
        east, high, south = box[3] - GRAZE, box[4] - GRAZE, box[5] - GRAZE
        for x0, y0, z0, x1, y1, z1 in self.boxes:
            if x0 < east and west < x1 and z0 < south and north < z1:
                if y1 <= low and y1 - box[1] > dy:
                    dy = y1 - box[1]
                elif y0 >= high and y0 - box[4] < dy:
                    dy = y0 - box[4]
        for x, y, z in () if sinking else self.decks:
            if x < east and west < x + 1 and z < south and north < z + 1 and y <= low and y - box[1] > dy:
                dy = y - box[1]
        low, high = low + dy, high + dy
        for x0, y0, z0, x1, y1, z1 in self.boxes:
            if low < y1 and y0 < high and z0 < south and north < z1:
                if x1 <= west and x1 - box[0] > dx:
                    dx = x1 - box[0]
                elif x0 >= east and x0 - box[3] < dx:
                    dx = x0 - box[3]
        for x0, y0, z0, x1, y1, z1 in self.boxes:
            if low < y1 and y0 < high and x0 < east + dx and west + dx < x1:
                if z1 <= north and z1 - box[2] > dz:
                    dz = z1 - box[2]
                elif z0 >= south and z0 - box[5] < dz:
                    dz = z0 - box[5]
        return dx, dy, dz

    def touching(self, box: Box) -> int:
        """The bits of everything that a box is in or on."""
        west, low, north, east, high, south = box
        found = 0
        for x, y, z, contact in self.contacts:
            if x < east - GRAZE and west + GRAZE < x + 1 and z < south - GRAZE and north + GRAZE < z + 1:
                if contact == EMBERS:
                    found |= EMBERS if low == y + 1 else 0
                elif y < high and low + GRAZE < y + 1:
                    if low + min(_WADING_DEPTH, (high - low) / 2) >= y + 1:
                        contact &= ~WATER
                    if (x, y, z) != (floor((west + east) / 2), floor(low), floor((north + south) / 2)):
                        contact &= ~LADDER
                    found |= contact
        return found


def overlap(a: Box, b: Box) -> bool:
    return all(a[axis] + GRAZE < b[axis + 3] and b[axis] + GRAZE < a[axis + 3] for axis in range(3))


def shifted(box: Box, dx: float, dy: float, dz: float) -> Box:
    return box[0] + dx, box[1] + dy, box[2] + dz, box[3] + dx, box[4] + dy, box[5] + dz


def is_clear(terrain: Terrain, box: Box) -> bool:
    return not any(overlap(box, other) for other in Room(terrain, box).boxes)


def has_floor(terrain: Terrain, box: Box, within: float) -> bool:
    """Whether something would stop a box from coming down so far."""
    lower = shifted(box, 0, -within, 0)
    room = Room(terrain, lower)
    return any(overlap(lower, other) for other in room.boxes) or room.slide(box, 0, -within, 0)[1] > -within
