"""The moves that a player can make from one cell, and what each costs in ticks.

Most land is whole blocks, air and water, where the kinds of the cells decide. Among any other shapes
`passages.py` finds the moves that need no work, and the kinds decide only those that dig or build.
"""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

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
_OWN_FLOOR = 29.0
_BRINK = 40.0  # added for each cell beside lava or fire
_FLAT = OPEN | WATER | VINE | RUG
_LEDGE = LOW | STEP | FLOOR
_UNSTEADY = LADDER | DOOR | ODD | TRIGGER

Way = Literal["walk", "fit", "bridge", "pillar", "lower"]
BUILDING = frozenset({"bridge", "pillar", "lower"})
Option = tuple[Pos, float, Way]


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
    pos: Pos,
    scaffolds: int,
    came: Way,
    from_aside: bool,
) -> Iterator[Option]:
    """Every move from a cell that the body is able to stay in. The last two say how it got there."""
    x, y, z = pos
    above, below, headroom = (x, y + 1, z), (x, y - 1, z), (x, y + 2, z)
    over, here, under = ground[above], ground[pos], ground[below]
    swimming = here == WATER
    # Digging is five times slower afloat. Under water it is slower again, and a breath seldom lasts.
    toil = 5 if swimming and under != FLOOR else 1
    if swimming and over == WATER:
        clearing = clearing.without_digging
    own = over | here | under
    if own & VINE and under != FLOOR and came not in BUILDING:
        own |= LADDER
    steady = not own & _UNSTEADY or bool(
        under & FIRM and not (here | over) & (LADDER | DOOR) and passages.is_dug(pos)
    )
    can_build = scaffolds > 0 and steady and not swimming and not under & (LOW | FIELD)
    # A tunnel that begins in water floods, so from there it digs only upward.
    can_dig = ground.means.dig_ticks is not None and not swimming
    sides, brink = [], False
    for nx, nz in (x + 1, z), (x, z + 1), (x - 1, z), (x, z - 1):
        feet, floor = ground[nx, y, nz], ground[nx, y - 1, nz]
        sides.append((nx, nz, ground[nx, y + 1, nz], feet, floor))
        if feet >= HARM or floor == LAVA:
            brink = True
    risk = (_DIVE if over == WATER else 0.0) + (_BRINK if brink else 0.0)
    stride = risk + (_SWIM if swimming else WALK)

    for nx, nz, head, feet, floor in sides:
        around = own | head | feet | floor
        if feet == FLOOR and head <= VINE:
            around |= ground[headroom] | ground[nx, y + 2, nz]
        if shaped := around & SHAPED:
            for to, ticks in passages.across(pos, nx, nz):
                yield to, stride + ticks, "fit"
            if not steady:
                continue
        room = 0.0 if head <= VINE else clearing[nx, y + 1, nz]
        if room == NEVER:
            continue
        if feet & _LEDGE and under != LOW:
            work = room + clearing[nx, y + 2, nz] + clearing.overhead(headroom, from_aside=from_aside)
            if work or not shaped:
                yield (nx, y + 1, nz), stride + LEAP + work * toil, "walk"
        if feet > RUG and not can_dig:
            continue
        work = room if feet <= RUG else room + clearing[nx, y, nz]
        if work == NEVER:
            continue
        cost, worth_it = stride + work, work or not shaped
        if feet & (WATER | RUG) or floor & (LOW | FIRM):
            if worth_it:
                yield (nx, y, nz), cost, "walk"
            if can_dig and not feet & (WATER | RUG) and ground[nx, y - 2, nz] == FLOOR:
                yield (nx, y - 1, nz), cost + FALL + clearing[nx, y - 1, nz], "walk"
        elif floor <= VINE:
            if worth_it and (landing := passages.landing(nx, y, nz, y, dug=feet > VINE)):
                yield landing[0], cost + landing[1], "walk" if work or ground[landing[0]] <= VINE else "fit"
            if can_build and ground.means.may_place((nx, y - 1, nz)):
                yield (nx, y, nz), cost + _PLACE, "bridge"

    if here & _FLAT and over <= VINE and not own & _UNSTEADY and under != LOW:
        # A corner can be cut between two open sides.
        across_x: list[int] = []
        across_z: list[int] = []
        for nx, nz, head, feet, floor in sides:
            if head <= VINE and feet & _FLAT and floor <= FLOOR and floor != DOOR:
                if nz == z:
                    across_x.append(nx)
                else:
                    across_z.append(nz)
        for nx in across_x:
            for nz in across_z:
                corner = ground[nx, y, nz]
                firm = corner == WATER or (corner & _FLAT and ground[nx, y - 1, nz] & (FLOOR | FIELD))
                if firm and ground[nx, y + 1, nz] == OPEN:
                    yield (nx, y, nz), stride * _DIAGONAL, "walk"

    if own & (LADDER | DOOR | VINE) and came not in BUILDING:
        for to, ticks in passages.up_and_down(pos):
            yield to, risk + ticks, "fit"
    if not steady:
        return
    if swimming and over == WATER:
        yield above, risk + CLIMB + clearing[headroom], "walk"
    elif can_build and here != RUG and ground.means.may_place(pos):
        work = clearing.overhead(headroom, from_aside=from_aside)
        yield above, risk + WALK + LEAP + _PLACE + work, "pillar"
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
        elif beneath == OPEN and sinking < NEVER and ground.means.may_place((x, y - 2, z)):
            yield below, sinking + _PLACE, "lower"
