"""The moves that a player can make from one cell, and what each costs in ticks."""

import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from sapwood.game.geometry import Pos
from sapwood.game.routing.ground import (
    DOOR,
    FLOOR,
    HARM,
    LADDER,
    LAVA,
    LOW,
    NEVER,
    OPEN,
    RUG,
    WATER,
    Clearing,
    Ground,
)

WALK = 20 / 4.317
_DIAGONAL = WALK * math.sqrt(2)
_SWIM = 12.0
_DIVE = 20.0  # added for each cell with the head under water
_JUMP = 10.0
_CLIMB = 9.0
_FALL = 2.0
_PLACE = 26.0  # mostly the worth of the block
_OWN_FLOOR = 29.0
_BRINK = 40.0  # added for each cell beside lava or fire
_MAX_PLUNGE = 16

Way = Literal["walk", "bridge", "pillar", "lower"]
Option = tuple[Pos, float, Way]


class Leg(NamedTuple):
    """One move of a route: make each of `clear` passable, put a block at `place`, and go to `to`."""

    to: Pos
    clear: tuple[Pos, ...] = ()
    place: Pos | None = None


def leg(start: Pos, to: Pos, way: Way) -> Leg:
    """The move between two cells, with each cell that it sweeps, in an order that keeps each in view."""
    x, y, z = to
    top = max(start[1], y) + 1
    if (x, z) == (start[0], start[2]):
        swept: tuple[Pos, ...] = ((x, top, z),) if y > start[1] else (to,)
    else:
        headroom = ((start[0], top, start[2]),) if y > start[1] else ()
        swept = (*headroom, *((x, level, z) for level in range(top, y - 1, -1)))
    return Leg(to, swept, None if way == "walk" else (x, y - 1, z))


def options(ground: Ground, clearing: Clearing, pos: Pos, scaffolds: int) -> Iterator[Option]:
    """Every move from a cell that the body is able to stay in."""
    x, y, z = pos
    above, below = (x, y + 1, z), (x, y - 1, z)
    over, here, under = ground[above], ground[pos], ground[below]
    swimming = here == WATER
    # Digging is five times slower afloat. Under water it is slower again, and a breath seldom lasts.
    toil = 5 if swimming and under != FLOOR else 1
    if swimming and over == WATER:
        clearing = clearing.without_digging
    can_build = scaffolds > 0 and here != WATER and here != LADDER and under != LOW
    # A tunnel that begins in water floods, so from there it digs only upward.
    can_dig = ground.means.dig_ticks is not None and not swimming
    can_jump = under != LOW and here != DOOR
    sides, brink = [], False
    for nx, nz in (x + 1, z), (x, z + 1), (x - 1, z), (x, z - 1):
        feet, floor = ground[nx, y, nz], ground[nx, y - 1, nz]
        sides.append((nx, nz, ground[nx, y + 1, nz], feet, floor))
        if feet >= HARM or floor == LAVA:
            brink = True
    risk = (_DIVE if over == WATER else 0.0) + (_BRINK if brink else 0.0)
    stride = risk + (_SWIM if swimming else WALK)

    for nx, nz, head, feet, floor in sides:
        room = 0.0 if head <= LADDER else clearing[nx, y + 1, nz]
        if room == NEVER:
            continue
        if can_jump and LOW <= feet <= FLOOR:
            work = room + clearing[x, y + 2, z] + clearing[nx, y + 2, nz]
            yield (nx, y + 1, nz), stride + _JUMP - WALK + work * toil, "walk"
        if feet > DOOR and not can_dig:
            continue
        cost = stride + (room if feet <= RUG else room + clearing[nx, y, nz])
        if cost == NEVER:
            continue
        if WATER <= feet <= RUG:
            yield (nx, y, nz), cost, "walk"
        elif LOW <= floor <= FLOOR:
            yield (nx, y, nz), cost, "walk"
            if can_dig and ground[nx, y - 2, nz] == FLOOR and head != DOOR:
                yield (nx, y - 1, nz), cost + _FALL + clearing[nx, y - 1, nz], "walk"
        elif floor <= LADDER and feet != DOOR:
            if (landing := _landing(ground, nx, y, nz)) is not None:
                yield (nx, landing, nz), cost + _FALL * (y - landing), "walk"
            if can_build and floor != LADDER and ground.means.may_place((nx, y - 1, nz)):
                yield (nx, y, nz), cost + _PLACE, "bridge"

    if here <= WATER:
        # A corner can be cut between two open sides.
        across_x: list[int] = []
        across_z: list[int] = []
        for nx, nz, head, feet, floor in sides:
            if head <= WATER and feet <= WATER and floor < HARM:
                if nz == z:
                    across_x.append(nx)
                else:
                    across_z.append(nz)
        for nx in across_x:
            for nz in across_z:
                corner = ground[nx, y, nz]
                firm = corner == WATER or (corner == OPEN and ground[nx, y - 1, nz] == FLOOR)
                if firm and ground[nx, y + 1, nz] == OPEN:
                    yield (nx, y, nz), stride * _DIAGONAL / WALK, "walk"

    if WATER <= here <= LADDER and over == here:
        yield above, risk + _CLIMB + clearing[x, y + 2, z], "walk"
    elif can_build and here != DOOR and here != RUG and ground.means.may_place(pos):
        yield above, risk + _JUMP + _PLACE + clearing[x, y + 2, z], "pillar"
    if WATER <= under <= LADDER and WATER <= here <= LADDER:
        yield below, risk + _CLIMB, "walk"
    elif under == FLOOR and not can_dig:
        return
    elif under == FLOOR and ground[x, y - 2, z] == FLOOR:
        yield below, risk + WALK + clearing[below], "walk"
    elif can_build and here == OPEN and under in (OPEN, FLOOR):
        # The way down from a roof: lay a block under the floor, then dig the floor. A floor that reads as
        # open is one that this route has laid.
        sinking = risk + WALK + (_OWN_FLOOR if under == OPEN else clearing[below])
        if (beneath := ground[x, y - 2, z]) == FLOOR:
            yield below, sinking, "walk"
        elif beneath == OPEN and sinking < NEVER and ground.means.may_place((x, y - 2, z)):
            yield below, sinking + _PLACE, "lower"


def _landing(ground: Ground, x: int, y: int, z: int) -> int | None:
    """The level at which a step off an edge ends, if it does no harm."""
    for level in range(y - 1, y - _MAX_PLUNGE, -1):
        kind = ground[x, level, z]
        if kind == WATER:
            return level
        harmless = y - level <= ground.means.max_drop
        if kind == LADDER:
            return level if harmless else None
        under = ground[x, level - 1, z]
        if under > LADDER:
            return level if harmless and (under == FLOOR or (under == LOW and y - level == 1)) else None
    return None
