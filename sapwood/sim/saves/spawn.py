"""Where to start on saved land. A save may lack its own spawn point, or have it in the sea."""

import heapq
import math
import random
import re
from collections.abc import Iterator
from itertools import islice
from typing import Final, Literal

import numpy as np

from sapwood.errors import SapwoodError
from sapwood.game import blocks
from sapwood.game.geometry import Pos, Vec, feet_cell
from sapwood.game.tags import TAGS
from sapwood.game.terrain import MAX_Y, MIN_Y, ChunkKey, Column, Terrain
from sapwood.sim.entities.thing import point
from sapwood.sim.generation.nether.land import foothold
from sapwood.sim.saves.folder import BadSave, Folder
from sapwood.sim.saves.regions import SIDE, Regions

Start = Literal["spawn", "player", "anywhere"] | Vec
"""The save's spawn point, where its player left off, dry ground chosen by the seed, or a position."""

_NAMED: Final = "spawn", "player", "anywhere"
_CHUNKS_SEARCHED = 120
_DRAWS = 2_000

_SOLID, _FULL, _WATER, _HARMFUL = (
    np.frombuffer(table, np.bool_) for table in (blocks.SOLID, blocks.FULL, blocks.WATER, blocks.HARMFUL)
)
_TAKEN = _SOLID | _WATER | _HARMFUL
_CANOPY = blocks.mask(TAGS["leaves"]) | blocks.mask("snow")
_FOOTING = _FULL & ~_HARMFUL
_TRUNK = blocks.mask(TAGS["logs"])


def read_start(text: str) -> Start:
    """A start as it is typed on a command line."""
    for name in _NAMED:
        if text.strip().lower() == name:
            return name
    try:
        x, y, z = (
            float(part) if "." in part else int(part) for part in re.split(r"[\s,/]+", text.strip("() "))
        )
    except ValueError:
        raise SapwoodError(
            f"Cannot read the start {text!r}; write spawn, player, anywhere or X,Y,Z."
        ) from None
    return x, y, z


def find_start(start: Start, folder: Folder, regions: Regions, terrain: Terrain, seed: int) -> Pos:
    if start == "spawn":
        return _near(folder, regions, terrain)
    if start == "anywhere":
        return _anywhere(regions, terrain, seed) or _near(folder, regions, terrain)
    at = folder.player if start == "player" else start
    if at is None:
        raise SapwoodError(f"{folder.root} has no single player in the overworld; start at a position.")
    if isinstance(at, str):
        raise SapwoodError(f"There is no start {at!r}; use 'spawn', 'player', 'anywhere' or x, y and z.")
    x, y, z = feet_cell(point(at))
    if not terrain.knows((x, y, z)):
        raise SapwoodError(f"{folder.root} has no saved land at x {x}, z {z}; start where a player has been.")
    return _settled(terrain, x, y, z)


def find_foothold(regions: Regions, terrain: Terrain) -> Pos:
    """In the Nether or the End, which have no spawn point: somewhere to stand near the origin."""
    found = ((key, column) for key in _by_distance(regions, (0, 0)) if (column := terrain.column(key)))
    cells = (foothold(key, column) for key, column in islice(found, _CHUNKS_SEARCHED))
    return next(filter(None, cells), (0, 64, 0))


def _near(folder: Folder, regions: Regions, terrain: Terrain) -> Pos:
    """The spawn point, or else the nearest dry ground, or else the top of whatever is nearest."""
    x, y, z = folder.spawn or (0, MIN_Y, 0)
    if _FOOTING[terrain.state(x, y - 1, z)] and not _TAKEN[terrain.box((x, y, z), (x, y + 1, z))].any():
        return x, y, z
    found = (
        (key, column) for key in _by_distance(regions, (x >> 4, z >> 4)) if (column := terrain.column(key))
    )
    afloat = None
    for key, column in islice(found, _CHUNKS_SEARCHED):
        middle = key[0] * 16 + 8, key[1] * 16 + 8
        aim = (x, z) if folder.spawn and key == (x >> 4, z >> 4) else middle
        if cells := _dry_ground(key, column):
            return min(cells, key=lambda at: math.dist(at[::2], aim))
        if afloat is None and (top := terrain.surface(*aim)) is not None:
            afloat = aim[0], top + 1, aim[1]
    if afloat is None:
        raise BadSave(f"{folder.root} has no finished land near x {x}, z {z}; play in it, or give a start.")
    return afloat


def _anywhere(regions: Regions, terrain: Terrain, seed: int) -> Pos | None:
    """Every place with dry ground has the same chance."""
    rng, sizes = random.Random(f"start {seed}"), [len(regions.keys_in(square)) for square in regions.squares]
    for _ in range(_DRAWS if any(sizes) else 0):
        [square] = rng.choices(regions.squares, sizes)
        key = rng.choice(regions.keys_in(square))
        cells = _dry_ground(key, column) if (column := terrain.column(key)) else []
        if (place := rng.randrange(16 * 16)) < len(cells):
            return cells[place]
    return None


def _by_distance(regions: Regions, near: ChunkKey) -> Iterator[ChunkKey]:
    """The chunks that a save has begun, nearest first. A region's table is read only once it is reached."""

    def gap(low: ChunkKey, side: int) -> float:
        return math.hypot(
            *(max(start - at, 0, at - start - side + 1) for start, at in zip(low, near, strict=True))
        )

    waiting = sorted((gap((x * SIDE, z * SIDE), SIDE), False, (x, z)) for x, z in regions.squares)
    while waiting:
        _, is_chunk, place = heapq.heappop(waiting)
        if is_chunk:
            yield place
        else:
            for key in regions.keys_in(place):
                heapq.heappush(waiting, (gap(key, 1), True, key))


def _dry_ground(key: ChunkKey, column: Column) -> list[Pos]:
    """The cells of a chunk in which a player could stand with no more than leaves overhead."""
    states = column.states
    taken = _TAKEN.take(states)
    ground = taken & ~_CANOPY.take(states)
    top = len(states) - 1 - ground[::-1].argmax(axis=0)[None]
    floor = np.take_along_axis(states, top, axis=0)[0]
    legs, head = (
        np.take_along_axis(taken, np.minimum(top + up, len(states) - 1), axis=0)[0] for up in (1, 2)
    )
    zs, xs = (_FOOTING[floor] & ~_TRUNK[floor] & ~legs & ~head).nonzero()
    places = zip(xs.tolist(), top[0, zs, xs].tolist(), zs.tolist(), strict=True)
    return [(key[0] * 16 + x, y + 1 + MIN_Y, key[1] * 16 + z) for x, y, z in places]


def _settled(terrain: Terrain, x: int, y: int, z: int) -> Pos:
    """Up out of the rock, or down out of the air: whoever dies comes back here."""
    y = min(max(y, MIN_Y), MAX_Y)
    while _FULL[terrain.state(x, y, z)] or _FULL[terrain.state(x, y + 1, z)]:
        y += 1
    while y > MIN_Y and not (_TAKEN[terrain.state(x, y, z)] or _TAKEN[terrain.state(x, y - 1, z)]):
        y -= 1
    return x, y, z
