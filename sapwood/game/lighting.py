"""Where torches must go to light a stretch of ground."""

import math
from collections.abc import Callable, Generator, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import SIDES, Pos, beside, shift
from sapwood.game.nature import BUILT, TRUNKS
from sapwood.game.terrain import Terrain

DIM = 6
"""Ground with less block light than this gets a torch. Monsters need it to be 0, so there is a margin."""

_TORCH = blocks.block_named("torch").light
_LEAST_RISE, _MOST_RISE = 6, 16  # how far up and down the ground is followed; between these, the radius
_DETOUR = 8  # how far outside the circle a way from one part of it to another may lead
_CELLS_A_TICK = 150
_LAYERS_A_TICK = 16
_LOW = 8  # sixteenths of a block that a carpet or a layer of snow stays under
_WAYS_THROUGH = ("_door", "_fence_gate")
_IN_USE = (
    "_table",
    "furnace",
    "barrel",
    "smoker",
    "loom",
    "note_block",
    "jukebox",
    "shulker_box",
    "dispenser",
)


class TorchPlan(NamedTuple):
    """Cells to stand torches in, and the ground on which monsters could appear even then."""

    spots: list[Pos]
    dark: list[Pos]


def plan_torches(
    terrain: Terrain, centre: Pos, radius: int, usable: Callable[[Pos], bool]
) -> Generator[None, None, TorchPlan]:
    """Light the ground within `radius` of `centre`, indoors and out. It yields after each tick's work."""
    rise = max(_LEAST_RISE, min(radius, _MOST_RISE))
    ground = yield from _ground(terrain, centre, radius, rise)
    yield
    glow = _Glow(terrain, centre, radius + _TORCH, rise + _TORCH)
    yield from glow.spread()
    sites = []
    for count, pos in enumerate(ground, 1):
        if _takes_a_torch(terrain, pos) and usable(pos):
            sites.append(pos)
        if count % _CELLS_A_TICK == 0:
            yield
    wanted = [pos for pos in ground if math.dist(pos[::2], centre[::2]) <= radius]
    free, spots = np.array(sites, int).reshape(-1, 3), []
    for count, pos in enumerate(wanted, 1):
        if glow[pos] < DIM and len(free):
            steps = np.abs(free - pos).sum(axis=1)
            if (
                _TORCH - steps[nearest := int(steps.argmin())] > glow[pos]
                and glow[site := sites[nearest]] < _TORCH
            ):
                spots.append(site)
                glow.add_torch(site)
                yield
        if count % _CELLS_A_TICK == 0:
            yield
    return TorchPlan(spots, [pos for pos in wanted if not glow[pos] and _bears_monsters(terrain, pos)])


class _Glow:
    """The block light in a box."""

    def __init__(self, terrain: Terrain, centre: Pos, reach: int, rise: int) -> None:
        self._low = shift(centre, -reach, -rise, -reach)
        self._states = terrain.box(self._low, shift(centre, reach, rise, reach))
        self._clear = np.zeros(self._states.shape, np.bool_)
        self._light = np.zeros(self._states.shape, np.int8)

    def __getitem__(self, pos: Pos) -> int:
        return int(self._light[self._index(pos)])

    def spread(self) -> Iterator[None]:
        for bottom in range(0, len(self._states), _LAYERS_A_TICK):
            yield
            states = self._states[layers := slice(bottom, bottom + _LAYERS_A_TICK)]
            self._clear[layers] = ~np.frombuffer(blocks.OPAQUE, np.bool_).take(states)
            self._light[layers] = np.frombuffer(blocks.LIGHT, np.int8).take(states)
        for _ in range(blocks.MAX_LIGHT):
            yield
            _spread(self._light, self._clear)

    def add_torch(self, pos: Pos) -> None:
        self._light[index := self._index(pos)] = _TORCH
        around = tuple(slice(max(at - _TORCH, 0), at + _TORCH) for at in index)
        for _ in range(_TORCH):
            _spread(self._light[around], self._clear[around])

    def _index(self, pos: Pos) -> Pos:
        return pos[1] - self._low[1], pos[2] - self._low[2], pos[0] - self._low[0]


def _spread(light: NDArray[np.int8], clear: NDArray[np.bool_]) -> None:
    """Light goes one cell further, and loses a level."""
    fading = light - 1
    for axis in range(3):
        lit, source, passes = (np.moveaxis(each, axis, 0) for each in (light, fading, clear))
        np.maximum(lit[1:], source[:-1] * passes[1:], out=lit[1:])
        np.maximum(lit[:-1], source[1:] * passes[:-1], out=lit[:-1])


def _ground(terrain: Terrain, centre: Pos, radius: int, rise: int) -> Generator[None, None, list[Pos]]:
    """Where a walk from `centre` comes to, nearest first; and if that is out of doors, all the open land."""
    walked, seen = [centre], {centre}
    for count, here in enumerate(walked, 1):
        for pos in (shift(beside(here, side), dy=dy) for side in SIDES for dy in (0, 1, -1)):
            if pos not in seen:
                seen.add(pos)
                near = (
                    math.dist(pos[::2], centre[::2]) <= radius + _DETOUR and abs(pos[1] - centre[1]) <= rise
                )
                if near and _is_standable(terrain, pos):
                    walked.append(pos)
        if count % _CELLS_A_TICK == 0:
            yield
    land = []
    for count, (dx, dz) in enumerate(product(range(-radius, radius + 1), repeat=2), 1):
        spot = _open_land(terrain, centre[0] + dx, centre[2] + dz) if math.hypot(dx, dz) <= radius else None
        if spot is not None and abs(spot[1] - centre[1]) <= rise:
            land.append(spot)
        if count % _CELLS_A_TICK == 0:
            yield
    return walked if set(walked).isdisjoint(land) else list(dict.fromkeys(walked + land))


def _open_land(terrain: Terrain, x: int, z: int) -> Pos | None:
    """The cell on the natural ground of a column, under any tree. Roofs and lakes have none."""
    if (top := terrain.surface(x, z)) is None:
        return None
    for y in range(top, top - 2 * _MOST_RISE, -1):
        state = terrain.state(x, y, z)
        if blocks.WATER[state] or (_fills(state) and not _is_tree(state)):
            bare = not (BUILT[state] or blocks.WATER[state])
            return (x, y + 1, z) if bare and _is_standable(terrain, (x, y + 1, z)) else None
    return None


def _is_standable(terrain: Terrain, pos: Pos) -> bool:
    floor, feet, head = (terrain.state(*shift(pos, dy=dy)) for dy in (-1, 0, 1))
    if not _LOW <= blocks.HEIGHT[floor] <= 16 or blocks.WATER[head] or blocks.HARMFUL[feet]:
        return False
    if blocks.name_of(floor).endswith("_leaves"):
        return False
    return not any(
        _fills(state) and not blocks.name_of(state).endswith(_WAYS_THROUGH) for state in (feet, head)
    )


def _takes_a_torch(terrain: Terrain, pos: Pos) -> bool:
    """Not in a doorway, nor on something that a click would open."""
    floor, feet = terrain.state(*shift(pos, dy=-1)), terrain.state(*pos)
    if not (blocks.FULL[floor] and blocks.REPLACEABLE[feet]) or blocks.WATER[feet] or blocks.HARMFUL[feet]:
        return False
    in_a_doorway = any(terrain.name(beside(pos, side)).endswith(_WAYS_THROUGH) for side in SIDES)
    return not (in_a_doorway or blocks.name_of(floor).endswith(("_leaves", *_IN_USE)))


def _bears_monsters(terrain: Terrain, pos: Pos) -> bool:
    floor, feet = terrain.state(*shift(pos, dy=-1)), terrain.state(*pos)
    return bool(blocks.FULL[floor] and not (blocks.SOLID[feet] or blocks.WATER[feet]))


def _fills(state: int) -> bool:
    return blocks.HEIGHT[state] >= _LOW


def _is_tree(state: int) -> bool:
    name = blocks.name_of(state)
    return name.endswith("_leaves") or name in TRUNKS
