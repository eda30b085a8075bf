"""What a player's body can do among collision boxes: where it rests, and whether it gets to the next cell.

Everything here is a function of block states alone, and is remembered. Heights are in blocks, from the
bottom of the cell that the feet are in.
"""

import functools
import itertools
from collections.abc import Iterable
from typing import NamedTuple

from sapwood.game import blocks, wiring
from sapwood.game.geometry import PLAYER_HEIGHT, PLAYER_WIDTH, Pos
from sapwood.game.terrain import Terrain

Shaft = tuple[int, ...]
"""The states at one place, from the cell under the feet to the third above them, which a jump can reach."""
LEVELS = range(-1, 4)

STEP_HEIGHT = 0.6
JUMP_PEAK = 1.26
_JUMP_HEIGHT = 1.2
_HALF = PLAYER_WIDTH / 2
_PANEL = 3 / 16  # a door, a ladder or an open hatch, which leaves a body in the middle of its cell just room
_HAIR = 1e-6
_SURE = 0.1  # a body stops only near the middle of a cell, so what it stands on must come this close
# How far the feet can rise with no ground under them.
_UP_A_RUNG, _OFF_THE_TOP_RUNG, _OUT_OF_WATER = 1.1, 0.1, 1.1

_STONE, _WATER = blocks.state("stone"), blocks.state("water")
_PLAIN = frozenset({blocks.AIR, _STONE, _WATER})
DECK = blocks.mask("scaffolding").tobytes()
"""By state: it carries whoever is on top and not crouching, and is in the way of nobody else."""

_Span = tuple[float, float]


class Posture(NamedTuple):
    """How a body stays in a cell. `lift` is the height that it can reach by climbing or swimming."""

    height: float
    standing: bool
    lift: float


class Stride(NamedTuple):
    """At what height a body gets to the middle of the next cell, where it may then fall."""

    height: float
    jumps: bool


@functools.cache
def simplest(state: int) -> int:
    """A state that is the same to a moving body, so that few shafts differ."""
    if blocks.FULL[state]:
        return _STONE
    if blocks.SOLID[state] or blocks.CLIMBABLE[state] or wiring.SWINGS[state]:
        return state
    return _WATER if blocks.WATER[state] else blocks.AIR


def shaft_at(terrain: Terrain, pos: Pos) -> Shaft:
    x, y, z = pos
    return tuple([simplest(terrain.state(x, y + level, z)) for level in LEVELS])


def can_climb(state: int, under: int) -> bool:
    """An open hatch is climbed like the ladder under it, if they face the same way."""
    return bool(blocks.CLIMBABLE[state] or (wiring.HATCH[state] and _continues(state, under)))


@functools.cache
def top_of(state: int) -> float | None:
    """The height at which a block stops a body that comes down the middle of its cell, if it does."""
    return 1.0 if DECK[state] else max((high for _, high in _middle(state, _HALF)), default=None)


@functools.cache
def is_narrow(state: int) -> bool:
    """Whether a body that lands a little off the middle of a block may miss its top."""
    tops = [box for box in blocks.boxes(state) if box[4] == top_of(state)]
    return not any(max(box[3] - box[0], box[5] - box[2]) >= 0.75 and box[4] <= 1 for box in tops)


def is_plain(shaft: Shaft) -> bool:
    """Whether a body there has only whole blocks, air and water about it."""
    return _PLAIN.issuperset(shaft[:3])


def is_ramp(terrain: Terrain, start: Pos, heading: tuple[int, int]) -> bool:
    """Whether the next cell, straight on, is got to with no jump, as it is up stairs."""
    if abs(heading[0]) + abs(heading[1]) != 1:
        return False
    end = start[0] + heading[0], start[1], start[2] + heading[1]
    found = crossing(shaft_at(terrain, start), shaft_at(terrain, end), heading)
    return found is not None and not found.jumps


@functools.lru_cache(1024)
def elbow_room(shaft: Shaft) -> tuple[float, float]:
    """How far from the middle of a cell, in x and z, a body is best clear of ladders and doors."""
    east, south = set(), set()
    for state in shaft[:3]:
        for low_x, _, low_z, high_x, _, high_z in _boxes(state):
            if high_x - low_x <= _PANEL and (low_x == 0 or high_x == 1):
                east.add(1 if low_x == 0 else -1)
            if high_z - low_z <= _PANEL and (low_z == 0 or high_z == 1):
                south.add(1 if low_z == 0 else -1)
    return sum(east) * _PANEL / 2, sum(south) * _PANEL / 2


@functools.lru_cache(4096)
def posture(shaft: Shaft) -> Posture | None:
    """How a body stays in the middle of a cell; None if it does not fit, or would fall.

    It is in the cell above what it stands on, be that a slab or a fence, unless that is lower than a slab.
    """
    under, own = shaft[:2]
    support, height = under, (top_of(under) or 0.0) - 1
    own_top = None if DECK[own] else top_of(own)
    if own_top and own_top > height:  # a fence comes up through the carpet on it
        support, height = own, own_top
    standing = height >= -0.5
    if standing and (own_top or 0) >= 0.5:
        return None
    if (
        standing
        and not DECK[support]
        and not any(high % 1 == height % 1 for _, high in _middle(support, _SURE))
    ):
        return None
    lift = _UP_A_RUNG if can_climb(own, under) else _OUT_OF_WATER if blocks.WATER[own] else None
    if not standing:
        if lift is None and not (blocks.CLIMBABLE[under] or (wiring.HATCH[under] and wiring.is_open(under))):
            return None
        height, lift = 0.0, lift or _OFF_THE_TOP_RUNG
    return Posture(height, standing, lift or height) if is_clear(shaft, height, height) else None


def is_clear(shaft: Shaft, low: float, high: float) -> bool:
    """Whether a body in the middle of a cell can go between two heights."""
    spans = ((level + a, level + b) for level, state in zip(LEVELS, shaft) for a, b in _middle(state, _HALF))  # noqa: B905
    return _fits(spans, low, high)


@functools.lru_cache(16_384)
def crossing(start: Shaft, end: Shaft, heading: tuple[int, int]) -> Stride | None:
    """Slide a body from the middle of one cell to the middle of the next, stepping and jumping as it must.

    It jumps or climbs only on to something that it stays on, and once it has gone down it does not go up
    again. So it does nothing that takes timing.
    """
    if (first := posture(start)) is None:
        return None
    walls = [*_lane(start, heading, 0), *_lane(end, heading, 1)]
    decks = [
        (offset - _HALF, offset + 1 + _HALF, level + 1.0)
        for offset, shaft in enumerate((start, end))
        for level, state in zip(LEVELS, shaft, strict=True)
        if DECK[state]
    ]
    marks = {0.5, 1.5, *(edge for part in (*walls, *decks) for edge in part[:2] if 0.5 < edge < 1.5)}
    height, grounded = first.height, first.standing
    jumps = hoisted = sunk = False
    behind: list[_Span] = []
    for one, other in itertools.pairwise(sorted(marks)):
        along = (one + other) / 2
        spans = [(low, high) for near, far, low, high in walls if near < along < far]
        if not _fits(spans, height, height):
            tops = sorted(high for _, high in spans if high > height)
            above = next((top for top in tops if _fits(spans, top, top)), None)
            if above is None or sunk or not _fits(behind, height, above):
                return None
            if not grounded or above - height > STEP_HEIGHT:
                if above > first.lift:
                    if jumps or not grounded or above - height > _JUMP_HEIGHT:
                        return None
                    jumps = True
                hoisted = True
            height = above
        floors = [high for _, high in spans] + [top for near, far, top in decks if near < along < far]
        floor = max((top for top in floors if top <= height), default=None)
        if grounded and floor != height:
            if hoisted:
                return None
            sunk = True
        if floor is not None and (grounded or floor == height):
            height, grounded = floor, True
        else:
            grounded = False
        behind = spans
    return Stride(height, jumps)


def _fits(spans: Iterable[_Span], low: float, high: float) -> bool:
    return all(top <= low + _HAIR or bottom >= high + PLAYER_HEIGHT for bottom, top in spans)


def _boxes(state: int) -> tuple[blocks.Box, ...]:
    return () if DECK[state] else blocks.boxes(state)


@functools.cache
def _middle(state: int, reach: float) -> tuple[_Span, ...]:
    """The heights of the boxes that come within `reach` of the middle of a cell."""
    near, far = 0.5 - reach, 0.5 + reach
    return tuple(
        (b, e) for a, b, c, d, e, f in _boxes(state) if a < far and d > near and c < far and f > near
    )


def _lane(shaft: Shaft, heading: tuple[int, int], offset: int) -> list[tuple[float, float, float, float]]:
    """The boxes in a body's way: from and to where along it the body overlaps each, and their heights."""
    lane = []
    for level, state in zip(LEVELS, shaft, strict=True):
        for near, far, low, high in _profile(state, heading):
            if offset and wiring.SWINGS[state] and not wiring.HATCH[state] and far - near < 0.5:
                near = min(near, 0.5)  # a door is opened from outside its cell, whichever side it hangs on
            lane.append((offset + near - _HALF, offset + far + _HALF, level + low, level + high))
    return lane


@functools.cache
def _profile(state: int, heading: tuple[int, int]) -> tuple[tuple[float, float, float, float], ...]:
    along, across = (0, 2) if heading[0] else (2, 0)
    return tuple(
        (box[along], box[along + 3], box[1], box[4])
        if sum(heading) > 0
        else (1 - box[along + 3], 1 - box[along], box[1], box[4])
        for box in _boxes(state)
        if box[across] < 0.5 + _HALF and box[across + 3] > 0.5 - _HALF
    )


@functools.cache
def _continues(hatch: int, under: int) -> bool:
    if blocks.name_of(under) != "ladder" or not wiring.is_open(hatch):
        return False
    return blocks.properties(hatch)["facing"] == blocks.properties(under)["facing"]
