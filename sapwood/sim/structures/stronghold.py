"""Strongholds: in the game's rings about the origin, each a buried maze with one portal room."""

import math
import random
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from sapwood.game import blocks
from sapwood.game.end import frame_ring
from sapwood.game.geometry import FACES, OPPOSITE, SIDES, Face, Pos, shift
from sapwood.game.terrain import ChunkKey
from sapwood.sim.structures.drawing import Drawing
from sapwood.sim.structures.structure import Structure

COUNT, FIRST_RING = 128, 3
FIRST_RADIUS, RING_GAP, RING_WIDTH = 128, 192, 80
"""In chunks, to the middle of a ring."""
EYE_CHANCE = 0.1

_BRICKS = "stone_bricks"
_WEATHERING = {"cracked_stone_bricks": 0.2, "mossy_stone_bricks": 0.375, "infested_stone_bricks": 0.1}
"""Each takes a share of the plain bricks that are left, which comes to the game's 20%, 30% and 5%."""
_FLOORS = -20, 25
_PITCH, _SPAN, _ROOMS = 22, 4, 22
"""Rooms lie on a grid of this pitch, at most so many steps each way from the first."""
_FLIGHT = 5  # the blocks that a corridor with stairs goes down
_KINDS = {"turn": 8, "cells": 2, "fountain": 3, "store": 2, "library": 2}


class _Chamber(NamedTuple):
    """A room and its own axes: ahead is the way that one faces on coming in, and 0, 0, 0 its middle floor."""

    middle: Pos
    facing: Face
    kind: str
    parent: "_Chamber | None" = None

    @property
    def half(self) -> int:
        """From its middle to the wall that it is entered by."""
        return {"turn": 2, "stairwell": 2, "library": 7, "portal": 10}.get(self.kind, 5)

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 0

    def at(self, right: int, up: int, ahead: int) -> Pos:
        x, _, z = FACES[self.facing]
        return shift(self.middle, ahead * x - right * z, up, ahead * z + right * x)

    def side(self, turns: int) -> Face:
        """The direction that is so many right turns from ahead."""
        return SIDES[(SIDES.index(self.facing) + turns) % 4]


class Stronghold(Structure):
    name, reach = "stronghold", 7

    def starts(self, low: ChunkKey, high: ChunkKey) -> Iterable[ChunkKey]:
        return self._starts

    @cached_property
    def _starts(self) -> list[ChunkKey]:
        rng = self.dice("rings", (0, 0))
        starts: list[ChunkKey] = []
        ring, size = 0, FIRST_RING
        while size := min(size, COUNT - len(starts)):
            first = rng.uniform(0, math.tau)
            for index in range(size):
                angle = first + math.tau * index / size
                radius = FIRST_RADIUS + RING_GAP * ring + RING_WIDTH * (rng.random() - 0.5)
                starts.append((round(radius * math.cos(angle)), round(radius * math.sin(angle))))
            ring += 1
            size += 2 * size // (ring + 1)
        return starts

    def draw(self, drawing: Drawing, start: ChunkKey, rng: random.Random) -> None:
        first = (start[0] * 16 + 4, rng.randint(*_FLOORS), start[1] * 16 + 4)
        rooms = _lay_out(_Chamber(first, rng.choice(SIDES), "stairwell"), rng)
        for room in rooms:
            _FURNISH[room.kind](drawing, room, rng)
        for room in rooms[1:]:
            _corridor(drawing, room, rng)
        far = _PITCH * _SPAN + 10
        low, high = shift(first, -far, -_FLIGHT * _ROOMS, -far), shift(first, far, 12, far)
        for block, share in _WEATHERING.items():
            drawing.fill(low, high, block, over=blocks.mask(_BRICKS), share=share)


def _lay_out(first: _Chamber, rng: random.Random) -> list[_Chamber]:
    """A random tree of rooms. The portal is in the one that is most rooms from the first."""
    rooms, taken = [first], {first.middle[::2]}
    while len(rooms) < _ROOMS:
        parent, facing = rng.choice(rooms[-4:] if rng.random() < 0.7 else rooms), rng.choice(SIDES)
        drop = _FLIGHT * (rng.random() < 0.3 and parent.middle[1] > _FLOORS[0] - 3 * _FLIGHT)
        x, y, z = shift(parent.middle, FACES[facing][0] * _PITCH, -drop, FACES[facing][2] * _PITCH)
        within = max(abs(x - first.middle[0]), abs(z - first.middle[2])) <= _PITCH * _SPAN
        if within and (x, z) not in taken and parent.kind != "library":
            [kind] = rng.choices(list(_KINDS), list(_KINDS.values()))
            crowded = kind == "library" and (drop or len(rooms) < 5 or sum(r.kind == kind for r in rooms) > 1)
            rooms.append(_Chamber((x, y, z), facing, "turn" if crowded else kind, parent))
            taken.add((x, z))
    last = max(rooms, key=lambda room: room.depth)
    assert last.parent is not None
    level = last.middle[0], last.parent.middle[1], last.middle[2]
    return [*(room for room in rooms if room is not last), last._replace(kind="portal", middle=level)]


def _corridor(drawing: Drawing, room: _Chamber, rng: random.Random) -> None:
    """From the wall of a room's parent to its own, with a doorway at each end."""
    assert room.parent is not None
    drop, start, end = room.parent.middle[1] - room.middle[1], room.parent.half - _PITCH, -room.half
    for ahead in range(start + 1, end):
        floor = min(drop, max(end - ahead - 3, 0))
        drawing.fill(room.at(-2, floor - 1, ahead), room.at(2, floor + 4 + bool(drop), ahead), _BRICKS)
        drawing.fill(room.at(-1, floor + 1, ahead), room.at(1, floor + 3 + bool(drop), ahead), "air")
    for floor, ahead in (drop, start), (0, end):
        drawing.fill(room.at(0, floor + 1, ahead), room.at(0, floor + 2, ahead), "air")
    if room.kind != "portal" and rng.random() < 0.4:
        iron = rng.random() < 0.5
        for up, half in (1, "lower"), (2, "upper"):
            door = blocks.state("iron_door" if iron else "oak_door", facing=room.facing, half=half)
            drawing.put(room.at(0, up, end), door)
        for ahead, facing in ((end - 1, OPPOSITE[room.facing]), (end + 1, room.facing)) if iron else ():
            drawing.put(room.at(1, 2, ahead), blocks.state("stone_button", facing=facing, face="wall"))
    if not drop and end - start > 6 and rng.random() < 0.2:
        drawing.put(room.at(1, 1, end - 3), _BRICKS)
        drawing.chest(room.at(1, 2, end - 3), "stronghold_corridor")


def _shell(drawing: Drawing, room: _Chamber, height: int) -> None:
    drawing.room(room.at(-room.half, 0, -room.half), room.at(room.half, height, room.half), _BRICKS)


def _turn(drawing: Drawing, room: _Chamber, rng: random.Random) -> None:
    _shell(drawing, room, 4)


def _stairwell(drawing: Drawing, room: _Chamber, rng: random.Random) -> None:
    _shell(drawing, room, 10)
    drawing.fill(room.at(0, 1, 0), room.at(0, 9, 0), _BRICKS)


def _cells(drawing: Drawing, room: _Chamber, rng: random.Random) -> None:
    _shell(drawing, room, 4)
    bars = blocks.state("iron_bars", **{room.side(1): True, room.side(3): True})
    for ahead in -2, 2:
        drawing.fill(room.at(2, 1, ahead), room.at(4, 3, ahead), bars)


def _fountain(drawing: Drawing, room: _Chamber, rng: random.Random) -> None:
    _shell(drawing, room, 6)
    drawing.fill(room.at(-2, 1, -2), room.at(2, 1, 2), _BRICKS)
    drawing.fill(room.at(-1, 1, -1), room.at(1, 1, 1), "water")
    drawing.fill(room.at(0, 1, 0), room.at(0, 3, 0), _BRICKS)


def _store(drawing: Drawing, room: _Chamber, rng: random.Random) -> None:
    _shell(drawing, room, 6)
    drawing.fill(room.at(-1, 1, -1), room.at(1, 3, 1), "cobblestone")
    drawing.chest(room.at(-3, 1, 3), "stronghold_crossing")


def _library(drawing: Drawing, room: _Chamber, rng: random.Random) -> None:
    _shell(drawing, room, 5)
    drawing.fill(room.at(-6, 1, -5), room.at(6, 4, 6), "cobweb", share=0.07)
    for ahead in range(-4, 6, 3):
        for left, right in (-5, -2), (2, 5):
            drawing.fill(room.at(left, 1, ahead), room.at(right, 3, ahead), "bookshelf")
    drawing.chest(room.at(0, 1, 6), "stronghold_library")


def _portal_room(drawing: Drawing, room: _Chamber, rng: random.Random) -> None:
    """The game's: a stair with a spawner at its head, and the ring of frames over a pool of lava."""
    drawing.room(room.at(-5, 0, -10), room.at(5, 7, 5), _BRICKS)
    for side in -1, 1:
        drawing.fill(room.at(3 * side, 1, -9), room.at(4 * side, 1, -6), _BRICKS)
        drawing.fill(room.at(4 * side, 1, -9), room.at(4 * side, 1, -7), "lava")
    drawing.fill(room.at(-2, 1, -2), room.at(2, 1, 2), _BRICKS)
    drawing.fill(room.at(-1, 1, -1), room.at(1, 1, 1), "lava")
    for up in 1, 2, 3:
        drawing.fill(room.at(-1, up, up - 6), room.at(1, up, -3), _BRICKS)
        stairs = blocks.state("stone_brick_stairs", facing=room.facing)
        drawing.fill(room.at(-1, up, up - 7), room.at(1, up, up - 7), stairs)
    drawing.spawner(room.at(0, 3, -4), "silverfish")
    eyes = [rng.random() < EYE_CHANCE for _ in range(12)]
    for (at, facing), eye in zip(frame_ring(room.at(0, 3, 0)), eyes, strict=True):
        drawing.put(at, blocks.state("end_portal_frame", facing=facing, eye=eye))
    if all(eyes):
        drawing.fill(room.at(-1, 3, -1), room.at(1, 3, 1), "end_portal")


_FURNISH = {
    "turn": _turn,
    "stairwell": _stairwell,
    "cells": _cells,
    "fountain": _fountain,
    "store": _store,
    "library": _library,
    "portal": _portal_room,
}
