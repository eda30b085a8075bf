"""Terrain as a walker reads it: what each cell is good for, and what it costs to clear."""

import functools
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from sapwood.game import blocks
from sapwood.game.geometry import PLAYER_WIDTH, Pos, Vec, feet_cell
from sapwood.game.terrain import Terrain

# What a cell is to a walker. A body fits through the kinds up to and including LADDER.
OPEN, WATER, LADDER, RUG, DOOR, LOW, FLOOR, WALL, HARM, LAVA = range(10)

NEVER = math.inf
_DIG_PENALTY = 14  # the pause between digs, and a preference for leaving the world as it is
_LEAK_PENALTY = 900
_CAVE_IN_PENALTY = 80
_DOOR_TICKS = 8
_THICKEST_DRIFT = 12


@dataclass(frozen=True)
class Means:
    """What a traveller may do to the world. By default, nothing but open doors.

    `dig_ticks` takes a block state; without it, nothing is dug. `avoid` adds a cost in ticks to standing
    in a cell.
    """

    may_break: Callable[[Pos], bool] = lambda pos: False
    may_place: Callable[[Pos], bool] = lambda pos: True
    dig_ticks: Callable[[int], float] | None = None
    scaffolds: int = 0
    max_drop: int = 3
    avoid: Mapping[Pos, float] = field(default_factory=dict)


@functools.cache
def kind_of(state: int) -> int:
    name = blocks.name_of(state)
    if blocks.LAVA[state]:
        return LAVA
    if blocks.HARMFUL[state] or name in ("cobweb", "bubble_column") or name.endswith("_portal"):
        return HARM
    if blocks.CLIMBABLE[state] and name != "scaffolding":
        # A vine can only be climbed while pressing against a wall, so it counts as air.
        return LADDER if name == "ladder" else OPEN
    if not blocks.SOLID[state]:
        return WATER if blocks.WATER[state] else OPEN
    if name.endswith(("_door", "_fence_gate")) and name != "iron_door":
        return DOOR
    height = blocks.HEIGHT[state]
    if height <= 3:
        return RUG
    broad = any(box[3] - box[0] >= 0.75 and box[5] - box[2] >= 0.75 for box in blocks.boxes(state))
    if not broad or not 8 <= height <= 16:
        return WALL
    return FLOOR if height >= 14 else LOW


@functools.cache
def _leak(state: int) -> float:
    """What it costs to open the ground beside a block."""
    return {LAVA: NEVER, WATER: _LEAK_PENALTY}.get(kind_of(state), 0)


def bars_the_way(door: int, heading: tuple[int, int], leaving: bool) -> bool:
    """Whether a door or gate must be swung before a body walks into its cell, or out of it, along x and z."""
    for low_x, _, low_z, high_x, _, high_z in blocks.boxes(door):
        for step, low, high in (heading[0], low_x, high_x), (heading[1], low_z, high_z):
            if step and high - low < 0.5 and (not leaving or (low + high - 1) * step > 0):
                return True
    return False


class Ground(dict[Pos, int]):
    """The kind of each cell, read once and kept for one search."""

    def __init__(self, terrain: Terrain, means: Means) -> None:
        self.terrain = terrain
        self.means = means

    def __missing__(self, pos: Pos) -> int:
        x, y, z = pos
        kind = kind_of(state := self.terrain.state(x, y, z))
        if blocks.FALLS[state] and self._hangs(x, y, z):
            kind = WALL
        self[pos] = kind
        return kind

    def _hangs(self, x: int, y: int, z: int) -> bool:
        """The game makes sand and gravel over caves. They stay until anything beside them changes."""
        for state in reversed(self.terrain.shaft(x, z, y - _THICKEST_DRIFT, y - 1)):
            if not blocks.FALLS[state]:
                return bool(blocks.REPLACEABLE[state])
        return False

    def holds(self, pos: Pos) -> bool:
        """Whether a body with its feet in this cell stays there: standing, swimming or on a ladder."""
        x, y, z = pos
        return LOW <= self[x, y - 1, z] <= FLOOR or WATER <= self[pos] <= RUG

    def footing(self, position: Vec) -> Pos:
        """The cell that a route from a position starts in. On a ledge, that is the one with the floor."""
        x, y, z = position
        edges = (0, -PLAYER_WIDTH / 2, PLAYER_WIDTH / 2)
        touched = (feet_cell((x + dx, y, z + dz)) for dx in edges for dz in edges)
        return next((pos for pos in touched if self[pos] <= DOOR and self.holds(pos)), feet_cell(position))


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
        if kind <= LADDER:
            cost = 0.0
        elif kind == DOOR:
            cost = _DOOR_TICKS
        else:
            cost = NEVER if kind == LAVA else self._digging(pos)
        self[pos] = cost
        return cost

    def _digging(self, pos: Pos) -> float:
        if self._dig_ticks is None:
            return NEVER
        state, _, north, south, west, east, above = self._ground.terrain.with_neighbours(*pos)
        cost = self._dig_ticks(state) + _DIG_PENALTY
        cost += max(map(_leak, (north, south, west, east, above)))
        if cost == NEVER or not self._ground.means.may_break(pos):
            return NEVER
        if blocks.FALLS[above]:
            cost += _CAVE_IN_PENALTY
        return cost
