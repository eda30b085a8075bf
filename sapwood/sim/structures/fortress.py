"""Nether fortresses: bridges and corridors, joined at random by the game's weights and limits."""

import random
from collections import Counter
from collections.abc import Callable, Iterator
from typing import NamedTuple

from sapwood.game import blocks
from sapwood.game.geometry import Pos, corners, shift
from sapwood.game.terrain import ChunkKey
from sapwood.sim.structures.drawing import Drawing
from sapwood.sim.structures.structure import Structure

SPACING, SEPARATION = 27, 4
SHARE = 0.4  # The game gives the rest of these places to bastions.
_RANGE, _DEEPEST, _TRIES = 112, 30, 5
_LOWEST, _HIGHEST = 48, 70
_BRICKS = "nether_bricks"
_HOLLOW = blocks.mask(("air", "lava"))


class Way(NamedTuple):
    """The middle of a piece's first row of floor, and the way that the piece runs from there."""

    at: Pos
    heading: tuple[int, int]

    def cell(self, right: int, up: int, ahead: int) -> Pos:
        east, south = self.heading
        return shift(self.at, east * ahead - south * right, up, south * ahead + east * right)

    def turned(self, turn: int, right: int, up: int, ahead: int) -> "Way":
        east, south = self.heading
        return Way(self.cell(right, up, ahead), (-south * turn, east * turn) if turn else self.heading)


class _Mason:
    """Draws one piece. Its cells are given as so far to the right, up from the floor and ahead."""

    def __init__(self, drawing: Drawing, way: Way, rng: random.Random) -> None:
        self.drawing, self.way, self.rng = drawing, way, rng

    def fill(self, one: Pos, other: Pos, block: str | int = _BRICKS) -> None:
        self.drawing.fill(self.way.cell(*one), self.way.cell(*other), block)

    def prop(self, half: int, first: int, last: int, top: int = -2) -> None:
        """A pier, down through air and lava."""
        x, _, z = self.way.cell(-half, 0, first)
        self.drawing.fill((x, 5, z), self.way.cell(half, top, last), _BRICKS, over=_HOLLOW)

    def span(self, length: int) -> None:
        self.fill((-2, -1, 0), (2, 1, length - 1))
        self.fill((-1, 1, 0), (1, 3, length - 1), "air")

    def hall(self, half: int, length: int, height: int, *, roofed: bool = True) -> None:
        self.fill((-half, -1, 0), (half, height, length - 1))
        self.fill((1 - half, 1, 1), (half - 1, height - roofed, length - 2), "air")
        self.prop(half, 0, length - 1)


def _bridge(mason: _Mason) -> None:
    mason.span(19)
    mason.prop(2, 0, 2)
    mason.prop(2, 16, 18)


def _crossing(mason: _Mason) -> None:
    _bridge(mason)
    _bridge(_Mason(mason.drawing, mason.way.turned(1, -9, 0, 9), mason.rng))
    mason.fill((-1, 1, 0), (1, 3, 18), "air")


def _gatehouse(mason: _Mason) -> None:
    mason.hall(3, 7, 5, roofed=False)


def _stair_room(mason: _Mason) -> None:
    mason.hall(3, 7, 9, roofed=False)
    for step in range(1, 6):
        mason.fill((step - 3, 1, 5), (2, step, 5))
    mason.fill((-2, 6, 1), (2, 6, 4))


def _platform(mason: _Mason) -> None:
    mason.fill((-3, -1, 0), (3, 3, 8))
    mason.fill((-3, 4, 2), (3, 4, 8), "nether_brick_fence")
    mason.fill((-2, 4, 0), (2, 7, 7), "air")
    for step in range(3):
        mason.fill((-2, step + 1, step), (2, 3, step), "air")
    mason.drawing.spawner(mason.way.cell(0, 4, 5), "blaze")


def _entrance(mason: _Mason) -> None:
    mason.hall(6, 13, 8)
    mason.fill((-1, 1, 5), (1, 1, 7))
    mason.fill((0, 1, 6), (0, 1, 6), "lava")


def _corridor(mason: _Mason) -> None:
    mason.hall(2, 5, 5)


def _corner(mason: _Mason) -> None:
    _corridor(mason)
    if mason.rng.randrange(3) == 0:
        mason.drawing.chest(mason.way.cell(0, 1, 3), "nether_bridge")


def _descent(mason: _Mason) -> None:
    for ahead in range(10):
        floor = -min(ahead, 7)
        mason.fill((-2, -8, ahead), (2, floor + 7, ahead))
        mason.fill((-1, floor + 1, ahead), (1, floor + 5, ahead), "air")
    mason.prop(2, 0, 9, top=-9)


def _balcony(mason: _Mason) -> None:
    mason.hall(4, 9, 5)
    mason.fill((-3, 2, 8), (3, 4, 8), "air")


def _garden(mason: _Mason) -> None:
    mason.hall(6, 13, 8)
    for side in -1, 1:
        mason.fill((2 * side, 0, 4), (3 * side, 0, 8), "soul_sand")
        mason.fill((2 * side, 1, 4), (3 * side, 1, 8), blocks.state("nether_wart", age=3))


class Piece(NamedTuple):
    """`exits` are arguments of `Way.turned`. `most` is how many a fortress may have, or 0 for any number."""

    draw: Callable[[_Mason], None]
    weight: int
    most: int
    half: int
    length: int
    exits: tuple[tuple[int, int, int, int], ...] = ()
    repeats: bool = False
    levels: tuple[int, int] = (-1, 6)


_CROSSING = Piece(_crossing, 10, 4, 9, 19, ((0, 0, 0, 19), (1, 10, 0, 9), (-1, -10, 0, 9)))
_ENTRANCE = Piece(_entrance, 5, 1, 6, 13, ((0, 0, 0, 13),), levels=(-3, 10))
_BRIDGES = (
    Piece(_bridge, 30, 0, 2, 19, ((0, 0, 0, 19),), repeats=True),
    _CROSSING,
    Piece(_gatehouse, 10, 4, 3, 7, ((0, 0, 0, 7), (1, 4, 0, 3), (-1, -4, 0, 3))),
    Piece(_stair_room, 10, 3, 3, 7, ((1, 4, 6, 3),), levels=(-1, 9)),
    Piece(_platform, 5, 2, 3, 9),
    _ENTRANCE,
)
_CORRIDORS = (
    Piece(_corridor, 25, 0, 2, 5, ((0, 0, 0, 5),), repeats=True),
    Piece(_corridor, 15, 5, 2, 5, ((0, 0, 0, 5), (1, 3, 0, 2), (-1, -3, 0, 2))),
    Piece(_corner, 5, 10, 2, 5, ((1, 3, 0, 2),)),
    Piece(_corner, 5, 10, 2, 5, ((-1, -3, 0, 2),)),
    Piece(_descent, 10, 3, 2, 10, ((0, 0, -7, 10),), repeats=True, levels=(-8, 6)),
    Piece(_balcony, 7, 2, 4, 9, ((1, 5, 0, 2), (-1, -5, 0, 2))),
    Piece(_garden, 5, 2, 6, 13, ((0, 0, 0, 13),), levels=(-3, 10)),
)


class _Laid(NamedTuple):
    piece: Piece
    way: Way
    depth: int

    @property
    def box(self) -> tuple[Pos, Pos]:
        piece, (low, high) = self.piece, self.piece.levels
        return corners(self.way.cell(-piece.half, low, 0), self.way.cell(piece.half, high, piece.length - 1))


class Fortress(Structure):
    name, reach = "fortress", 10

    def starts(self, low: ChunkKey, high: ChunkKey) -> Iterator[ChunkKey]:
        places = self.spread(low, high, SPACING, SEPARATION)
        return (key for key in places if self.dice("kind", key).random() < SHARE)

    def draw(self, drawing: Drawing, start: ChunkKey, rng: random.Random) -> None:
        plan = _plan((start[0] * 16 + 2, 0, start[1] * 16 + 2), rng)
        bottom, top = min(laid.box[0][1] for laid in plan), max(laid.box[1][1] for laid in plan)
        lift = rng.randint(_LOWEST, max(_LOWEST, _HIGHEST - (top - bottom))) - bottom
        plan = [laid._replace(way=Way(shift(laid.way.at, dy=lift), laid.way.heading)) for laid in plan]
        for laid in sorted(plan, key=lambda laid: -laid.way.at[1]):  # so that no pier fills a piece below
            laid.piece.draw(_Mason(drawing, laid.way, rng))
        for laid in plan[1:]:
            _Mason(drawing, laid.way, rng).fill((-1, 1, -1), (1, 3, 0), "air")


def _plan(origin: Pos, rng: random.Random) -> list[_Laid]:
    """Grow from a crossing until every limited piece is used up, or nothing more fits."""
    plan = [_Laid(_CROSSING, Way(origin, rng.choice(((1, 0), (0, 1), (-1, 0), (0, -1)))), 0)]
    boxes, waiting, used = [plan[0].box], plan.copy(), Counter[Piece]()
    while waiting:
        parent = waiting.pop(rng.randrange(len(waiting)))
        pool = _CORRIDORS if parent.piece in (_ENTRANCE, *_CORRIDORS) else _BRIDGES
        for way in (parent.way.turned(*each) for each in parent.piece.exits):
            left = [piece for piece in pool if not piece.most or used[piece] < piece.most]
            too_far = max(abs(way.at[0] - origin[0]), abs(way.at[2] - origin[2])) > _RANGE
            if too_far or parent.depth >= _DEEPEST or not any(piece.most for piece in left):
                continue
            for piece in rng.choices(left, [piece.weight for piece in left], k=_TRIES):
                laid = _Laid(piece, way, parent.depth + 1)
                box = laid.box
                if (piece.repeats or piece != plan[-1].piece) and not any(_meet(box, each) for each in boxes):
                    used[piece] += 1
                    plan.append(laid)
                    boxes.append(box)
                    waiting.append(laid)
                    break
    return plan


def _meet(one: tuple[Pos, Pos], other: tuple[Pos, Pos]) -> bool:
    return all(one[0][axis] <= other[1][axis] and other[0][axis] <= one[1][axis] for axis in range(3))
