"""The moves that a player can make from one cell, and what each costs in ticks.

Most land is whole blocks, air and water, where the kinds of the cells decide. Among any other shapes
`passages.py` finds the moves that need no work, and the kinds decide only those that dig or build.
"""

import math
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple

from msgspec import Struct

from sapwood.game.geometry import Pos
from sapwood.game.routing.ground import (
    DOOR,
    FIELD,
    FIRM,
    FLOOR,
    HARM,
    LADDER,
    LAVA,
    LOW,
    NEVER,
    ODD,
    OPEN,
    RUG,
    SHAPED,
    STEP,
    TRIGGER,
    VINE,
    WATER,
    Clearing,
    Ground,
)
from sapwood.game.routing.passages import CLIMB, FALL, LEAP, Passages

WALK = 20 / 4.317
_DIAGONAL = math.sqrt(2)
_SWIM = 12.0
_DIVE = 20.0  # added for each cell with the head under water
_PLACE = 26.0  # mostly the worth of the block
_TAKING_DOWN = 26.0  # added for a block of a bridge, which it has to come back for
_OWN_FLOOR = 29.0
_BRINK = 40.0  # added for each cell beside lava or fire
_LEDGE = LOW | STEP | FLOOR
_HOLDS, _CARRIES = WATER | RUG, LOW | FIRM
_CLIMBED, _SMOOTH = VINE | LADDER | DOOR, FLOOR | FIELD
_UNSTEADY = LADDER | DOOR | ODD | TRIGGER

Way = Literal["walk", "fit", "bridge", "pillar", "lower"]
BUILDING = frozenset({"bridge", "pillar", "lower"})
Option = tuple[Pos, float, Way]


class SearchNode(Struct, gc=False):  # a search makes thousands, and they form no cycle
    """A cell, and the best way to it so far. `submerged` counts the cells since the last breath."""

    pos: Pos
    cost: float
    gap: float
    scaffolds: int
    submerged: int
    way: Way
    previous: "SearchNode | None"

    def came_from_aside(self) -> bool:
        """Whether it walked or jumped here, so that what is over its head can be dug a step earlier."""
        start = self.previous.pos if self.previous and self.way == "walk" else self.pos
        return self.pos[1] >= start[1] and abs(self.pos[0] - start[0]) + abs(self.pos[2] - start[2]) == 1


class Leg(NamedTuple):
    """One move of a route: make each of `clear` passable, put a block at `place`, and go to `to`.

    `doors` are the doors, gates and hatches that it comes by, which may have to be swung.
    """

    to: Pos
    clear: tuple[Pos, ...] = ()
    place: Pos | None = None
    doors: tuple[Pos, ...] = ()


def leg(passages: Passages, start: Pos, to: Pos, way: Way) -> Leg:
    """The move between two cells, with each cell that it sweeps, in an order that keeps each in view."""
    if way == "fit":
        return Leg(to, doors=passages.doors_by(start, to))
    x, y, z = to
    top = max(start[1], y) + 1
    if (x, z) == (start[0], start[2]):
        swept: tuple[Pos, ...] = ((x, top, z),) if y > start[1] else (to,)
    else:
        headroom = ((start[0], top, start[2]),) if y > start[1] else ()
        swept = (*headroom, *((x, level, z) for level in range(top, y - 1, -1)))
    return Leg(to, swept, None if way == "walk" else (x, y - 1, z))


def options(
    ground: Ground,
    clearing: Clearing,
    passages: Passages,
    settled: Container[Pos],
    node: SearchNode,
) -> Iterator[Option]:
    """Every move from a cell that the body is able to stay in. It may leave out those to `settled` cells.

    Whether a block may be laid is not asked here, as most such moves are never looked at again.
    """
    pos, came = node.pos, node.way
    x, y, z = pos
    above, below, headroom = (x, y + 1, z), (x, y - 1, z), (x, y + 2, z)
    over, here, under = ground[above], ground[pos], ground[below]
    swimming = here == WATER
    # Digging is five times slower afloat. Under water it is slower again, and a breath seldom lasts.
    toil = 5 if swimming and under != FLOOR else 1
    if swimming and over == WATER:
        clearing = clearing.without_digging
    own = over | here | under
    if under != FLOOR and own & VINE and came not in BUILDING:
        own |= LADDER
    uneven = own & SHAPED
    steady = not (uneven and own & _UNSTEADY) or bool(
        under & FIRM and not (here | over) & (LADDER | DOOR) and passages.is_dug(pos)
    )
    can_build = node.scaffolds > 0 and steady and not swimming and under != LOW and under != FIELD
    # A tunnel that begins in water floods, so from there it digs only upward.
    can_dig = ground.means.dig_ticks is not None and not swimming
    sides, brink, may_rise = [], False, can_build
    for nx, nz in (x + 1, z), (x, z + 1), (x - 1, z), (x, z - 1):
        feet, floor = ground[nx, y, nz], ground[nx, y - 1, nz]
        sides.append((nx, nz, ground[nx, y + 1, nz], feet, floor))
        if feet > RUG or floor == LAVA:
            brink, may_rise = brink or feet >= HARM or floor == LAVA, True
    risk = (_DIVE if over == WATER else 0.0) + (_BRINK if brink else 0.0)
    stride = risk + (_SWIM if swimming else WALK)
    across_x: list[int] = []  # the open sides, between two of which a corner can be cut
    across_z: list[int] = []
    roof = ground[headroom] if may_rise else OPEN
    overhead = 0.0 if roof <= VINE else clearing.overhead(headroom, from_aside=node.came_from_aside())

    for nx, nz, head, feet, floor in sides:
        if floor == FLOOR and feet == OPEN and head == OPEN and not uneven:  # most steps are like this
            (across_x if nz == z else across_z).append(nx if nz == z else nz)
            if (to := (nx, y, nz)) not in settled:
                yield to, stride, "walk"
            if can_dig and (to := (nx, y - 1, nz)) not in settled and ground[nx, y - 2, nz] == FLOOR:
                yield to, stride + FALL + clearing[to], "walk"
            continue
        if head <= VINE and feet <= RUG and floor <= FLOOR and floor != DOOR:
            (across_x if nz == z else across_z).append(nx if nz == z else nz)
        elif head == FLOOR and feet == FLOOR and ground.means.dig_ticks is None:
            continue
        around = own | head | feet | floor
        if feet == FLOOR and head <= VINE:
            around |= roof | ground[nx, y + 2, nz]
        if shaped := around & SHAPED:
            for to, ticks in passages.across(pos, nx, nz):
                yield to, stride + ticks, "fit"
            if not steady:
                continue
        room = 0.0 if head <= VINE else clearing[nx, y + 1, nz]
        if room == NEVER:
            continue
        if feet & _LEDGE and under != LOW:
            work = room + clearing[nx, y + 2, nz] + overhead
            if work or not shaped:
                yield (nx, y + 1, nz), stride + LEAP + work * toil, "walk"
        if feet > RUG and not can_dig:
            continue
        work = room if feet <= RUG else room + clearing[nx, y, nz]
        if work == NEVER:
            continue
        cost, worth_it = stride + work, work or not shaped
        if feet & _HOLDS or floor & _CARRIES:
            if worth_it and (nx, y, nz) not in settled:
                yield (nx, y, nz), cost, "walk"
            if (
                can_dig
                and not feet & _HOLDS
                and (nx, y - 1, nz) not in settled
                and ground[nx, y - 2, nz] == FLOOR
            ):
                yield (nx, y - 1, nz), cost + FALL + clearing[nx, y - 1, nz], "walk"
        elif floor <= VINE:
            if not shaped and floor == OPEN and ground[nx, y - 2, nz] == FLOOR:
                yield (nx, y - 1, nz), cost + FALL, "walk"
            elif worth_it and (landing := passages.landing(nx, y, nz, y, dug=feet > VINE)):
                yield landing[0], cost + landing[1], "walk" if work or ground[landing[0]] <= VINE else "fit"
            if can_build:
                yield (nx, y, nz), cost + _PLACE + _TAKING_DOWN, "bridge"

    if across_z and here <= RUG and over <= VINE and steady and under != LOW:
        for nx in across_x:
            for nz in across_z:
                if (to := (nx, y, nz)) in settled:
                    continue
                corner = ground[to]
                firm = corner == WATER or (corner <= RUG and ground[nx, y - 1, nz] & _SMOOTH)
                if firm and ground[nx, y + 1, nz] == OPEN:
                    yield to, stride * _DIAGONAL, "walk"

    if own & _CLIMBED and came not in BUILDING:
        for to, ticks in passages.up_and_down(pos):
            yield to, risk + ticks, "fit"
    if not steady:
        return
    if swimming and over == WATER:
        yield above, risk + CLIMB + clearing[headroom], "walk"
    elif can_build and here != RUG:
        yield above, risk + WALK + LEAP + _PLACE + overhead, "pillar"
    if swimming and under == WATER:
        yield below, risk + CLIMB, "walk"
    elif under & FIRM and not can_dig:
        return
    elif under & FIRM and ground[x, y - 2, z] == FLOOR:
        yield below, risk + WALK + clearing[below], "walk"
    elif can_build and here == OPEN and under & (OPEN | FIRM):
        # The way down from a roof: lay a block under the floor, then dig the floor. A floor that reads as
        # open is one that this route has laid.
        sinking = risk + WALK + (_OWN_FLOOR if under == OPEN else clearing[below])
        if (beneath := ground[x, y - 2, z]) & (STEP | FLOOR):
            yield below, sinking, "walk"
        elif beneath == OPEN and sinking < NEVER:
            yield below, sinking + _PLACE, "lower"
