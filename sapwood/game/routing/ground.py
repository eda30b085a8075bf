"""Terrain as a walker reads it: what each cell is good for, and what it costs to clear."""

import functools
import itertools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from sapwood.game import blocks, wiring
from sapwood.game.geometry import FACES, PLAYER_WIDTH, Pos, Vec, feet_cell, shift
from sapwood.game.routing import shapes
from sapwood.game.terrain import MAX_Y, MIN_Y, Terrain

# What a cell is to a walker, a bit each. A body passes freely through the kinds up to and including VINE.
OPEN, WATER, VINE, RUG, LADDER, DOOR, LOW, STEP, FIELD, FLOOR, ODD, TRIGGER, LOOSE, HARM, LAVA = (
    1 << bit for bit in range(15)
)
SHAPED = RUG | LADDER | DOOR | LOW | STEP | FIELD | ODD | TRIGGER
"""The kinds among which a move has to be worked out from collision boxes."""
FIRM = STEP | FIELD | FLOOR
"""The kinds whose top is level with the cell above, or nearly."""

NEVER = math.inf
_DIG_PENALTY = 14  # the pause between digs, and a preference for leaving the world as it is
_LEAK_PENALTY = 900
_CAVE_IN_PENALTY = 80
_THICKEST_DRIFT = 12
_SURROUNDINGS_KEPT = 4096
_FILLED = FLOOR | LOOSE | HARM | LAVA
_NOT_DUG = LADDER | DOOR | TRIGGER | LAVA
_NO_CEILING = (blocks.AIR,) * 3
_WITH_NEIGHBOURS = (0, 0, 0), *FACES.values()


@dataclass(frozen=True)
class Means:
    """What a traveller may do to the world. By default, nothing but open doors.

    `dig_ticks` takes a block state; without it, nothing is dug. `avoid` adds a cost in ticks to standing
    in a cell. `treads` lets it cross a plate or a tripwire that sets nothing off, and `tramples` lets it
    drop on to farmland. `tiptoes` lets it walk on sand or gravel that hangs over a cave, which it never
    changes anything beside. `span` is the longest bridge that it may build.
    """

    may_break: Callable[[Pos], bool] = lambda pos: False
    may_place: Callable[[Pos], bool] = lambda pos: True
    dig_ticks: Callable[[int], float] | None = None
    scaffolds: int = 0
    max_drop: int = 3
    avoid: Mapping[Pos, float] = field(default_factory=dict)
    opens: bool = True
    treads: bool = False
    tramples: bool = False
    tiptoes: bool = False
    span: float = NEVER


@functools.cache
def kind_of(state: int) -> int:
    name = blocks.name_of(state)
    if blocks.LAVA[state]:
        return LAVA
    if blocks.HARMFUL[state] or name in ("cobweb", "bubble_column") or name.endswith("_portal"):
        return HARM
    if wiring.SWINGS[state]:
        return DOOR
    if wiring.PLATE[state] or wiring.TRIPWIRE[state]:
        return TRIGGER
    if blocks.CLIMBABLE[state]:
        return LADDER if blocks.SOLID[state] else VINE
    if not blocks.SOLID[state]:
        return WATER if blocks.WATER[state] else OPEN
    if name in ("farmland", "big_dripleaf"):  # a dripleaf tips over
        return FIELD if name == "farmland" else LOOSE
    boxes, height = blocks.boxes(state), blocks.HEIGHT[state]
    if not any(box[3] - box[0] >= 0.75 and box[5] - box[2] >= 0.75 for box in boxes):
        return ODD
    if height <= 3:
        return RUG
    if not 8 <= height <= 16 or (shapes.top_of(state) or 0) * 16 < height - 1:
        return ODD
    return LOW if height < 14 else FLOOR if len(boxes) == 1 and boxes[0][1] == 0 else STEP


@functools.lru_cache(_SURROUNDINGS_KEPT)
def _hazards(states: tuple[int, ...]) -> tuple[float, bool]:
    """For a cell `with_neighbours`: what the risks of opening it cost, and whether any of them can fall."""
    kinds = set(map(kind_of, states[2:]))  # Nothing leaks from the cell itself, or from under it.
    leak = NEVER if LAVA in kinds else _LEAK_PENALTY if WATER in kinds else 0
    return leak + _CAVE_IN_PENALTY * blocks.FALLS[states[-1]], any(blocks.FALLS[state] for state in states)


class Ground(dict[Pos, int]):
    """The kind of each cell, read once and kept for one search."""

    def __init__(self, terrain: Terrain, means: Means) -> None:
        self.terrain = terrain
        self.means = means
        self.met_loose = False
        """Whether it has come across sand or gravel that hangs."""

    def __missing__(self, pos: Pos) -> int:
        x, y, z = pos
        column = self.terrain.columns.get((x >> 4, z >> 4))
        if column and MIN_Y <= y <= MAX_Y:  # this is a third of a search's time, so it reads the chunk itself
            state = column.cells[(y - MIN_Y) << 8 | (z & 15) << 4 | x & 15]
        else:
            state = self.terrain.state(x, y, z)
        kind = kind_of(state)
        if blocks.FALLS[state] and self._hangs(x, y, z):
            kind, self.met_loose = kind if self.means.tiptoes else LOOSE, True
        self[pos] = kind
        return kind

    def would_give_way(self, pos: Pos) -> bool:
        """Whether a change to a cell would bring down sand or gravel that hangs, and so open a pit."""
        x, y, z = pos
        for (dx, dy, dz), state in zip(_WITH_NEIGHBOURS, self.terrain.with_neighbours(x, y, z), strict=True):
            if blocks.FALLS[state] and self._hangs(x + dx, y + dy, z + dz):
                return True
        # What rests on the cell comes down too, past neighbours of its own.
        return bool(blocks.FALLS[self.terrain.state(x, y + 1, z)]) and self.would_give_way((x, y + 1, z))

    def _hangs(self, x: int, y: int, z: int) -> bool:
        """The game makes sand and gravel over caves. They stay until anything beside them changes."""
        for state in reversed(self.terrain.shaft(x, z, y - _THICKEST_DRIFT, y - 1)):
            if not blocks.FALLS[state]:
                return bool(blocks.REPLACEABLE[state])
        return False

    def holds(self, pos: Pos) -> bool:
        """Whether a body with its feet in this cell stays there: standing, swimming or on a ladder."""
        x, y, z = pos
        here, under = self[pos], self[x, y - 1, z]
        if (here | under) & SHAPED:
            return shapes.posture((*shapes.shaft_at(self.terrain, pos)[:2], *_NO_CEILING)) is not None
        return under == FLOOR or here in (WATER, VINE)

    def footing(self, position: Vec) -> Pos:
        """The cell that a route from a position starts in. On a ledge, that is the one with the floor."""
        x, y, z = position
        edges = (0, -PLAYER_WIDTH / 2, PLAYER_WIDTH / 2)
        for dx, dz in itertools.product(edges, edges):
            pos = feet_cell((x + dx, y, z + dz))
            if y - pos[1] == -0.5 and blocks.HEIGHT[self.terrain.state(*shift(pos, dy=-2))] > 16:
                pos = pos if self[shift(pos, dy=-1)] == LOW else shift(pos, dy=-1)  # on top of a fence
            if not self[pos] & _FILLED and self.holds(pos):
                return pos
        return feet_cell(position)


class Clearing(dict[Pos, float]):
    """The ticks that it takes to make each cell passable, worked out once and kept for one search."""

    def __init__(self, ground: Ground, digging: bool = True) -> None:
        self._ground = ground
        dig_ticks = ground.means.dig_ticks if digging else None
        self._dig_ticks = functools.cache(dig_ticks) if dig_ticks else None

    @functools.cached_property
    def without_digging(self) -> "Clearing":
        return Clearing(self._ground, digging=False)

    def __missing__(self, pos: Pos) -> float:
        kind = self._ground[pos]
        cost = self[pos] = 0.0 if kind <= VINE else NEVER if kind & _NOT_DUG else self._digging(pos)
        return cost

    def overhead(self, pos: Pos, *, from_aside: bool) -> float:
        """The cost of the cell over the body's head, where digging must bring nothing down on it.

        A body that comes `from_aside` digs the cell before it steps under it.
        """
        cost = self[pos]
        if not 0 < cost < NEVER or from_aside:
            return cost
        x, y, z = pos
        state = self._ground.terrain.state
        if blocks.FALLS[state(x, y, z)]:  # if the way here was dug, it has come down already
            return cost if self._ground[x, y - 1, z] > VINE else NEVER
        return NEVER if blocks.FALLS[state(x, y + 1, z)] else cost

    def _digging(self, pos: Pos) -> float:
        if self._dig_ticks is None:
            return NEVER
        ground, (x, y, z) = self._ground, pos
        states = ground.terrain.with_neighbours(x, y, z)
        risk, by_sand = _hazards(states)
        cost = self._dig_ticks(states[0]) + _DIG_PENALTY + risk
        if cost == NEVER or not ground.means.may_break(pos) or (by_sand and ground.would_give_way(pos)):
            return NEVER
        return cost
