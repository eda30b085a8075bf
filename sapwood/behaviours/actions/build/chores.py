"""One dig, placing or swing on a site, and the places from which it can be done."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.doors import swing
from sapwood.behaviours.actions.place import place_block, place_for_now, scaffolding
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.bridge.commands import Use
from sapwood.game import blocks
from sapwood.game.claims import Claims
from sapwood.game.geometry import (
    BLOCK_REACH,
    EYE_HEIGHT,
    FACES,
    PLAYER_HEIGHT,
    PLAYER_WIDTH,
    Pos,
    Vec,
    beside,
    box_distance,
    eyes,
    feet_cell,
    off_centre,
    shift,
    standing_in,
)
from sapwood.game.placement.clicks import Aim
from sapwood.game.sight import can_reach_block, can_reach_face
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script

ANY_SIDE = tuple(Aim(face, None, False, True) for face in FACES)

# A body stops only near the middle of a cell, and may still drift, so reach and sight must not be marginal.
_PLANNING_SLACK, _SLACK = 0.45, 0.1
_BOBBING = 1.0  # In water it rises and drifts while it digs.
_COMFORTABLE = 2.5
_CLIMB = 1.5
_EFFORT_OF_A_LOOK = 2


@dataclass(frozen=True)
class Chore:
    pos: Pos

    def can_be_done(self, terrain: Terrain, feet: Vec, slack: float = _SLACK) -> bool:
        return _within(feet, self.pos, slack) and all(
            can_reach_block(terrain, eye, self.pos) for eye in _viewpoints(feet, slack)
        )

    def suits(self, terrain: Terrain, stand: Pos) -> bool:
        """Whether a cell is worth going to for it."""
        if is_sliding(terrain, stand):
            return False
        x, y, z = standing_in(stand)
        floor = blocks.HEIGHT[terrain.state(*shift(stand, dy=-1))] or 16
        return self.can_be_done(terrain, (x, y - 1 + floor / 16, z), _PLANNING_SLACK)

    def do(self, ctx: Context) -> Script:
        raise NotImplementedError


@dataclass(frozen=True)
class _FromBeside(Chore):
    def can_be_done(self, terrain: Terrain, feet: Vec, slack: float = _SLACK) -> bool:
        clear = not _overlaps(feet, self.pos) and not _stands_on(feet, self.pos)
        return clear and super().can_be_done(terrain, feet, slack)


@dataclass(frozen=True)
class Swing(_FromBeside):
    """Open or shut a door."""

    def do(self, ctx: Context) -> Script:
        yield from swing(ctx, self.pos)


@dataclass(frozen=True)
class Apply(_FromBeside):
    """Turn a cell into `result` with an item: till it with a hoe, or empty a bucket into it."""

    item: str
    result: str

    def do(self, ctx: Context) -> Script:
        yield from hold(ctx, self.item)
        require((yield from ctx.do(Use(self.pos))), deed := f"make {self.result}")
        yield from confirm(lambda: ctx.terrain.name(self.pos) == self.result, deed)


@dataclass(frozen=True)
class Remove(Chore):
    """Dig a block out. The one underfoot is dug only if there is another right under it.

    It is not done afloat, where a dig can take longer than a breath.
    """

    def can_be_done(self, terrain: Terrain, feet: Vec, slack: float = _SLACK) -> bool:
        safe = not _stands_on(feet, self.pos) or blocks.SOLID[terrain.state(*shift(self.pos, dy=-1))]
        if blocks.WATER[terrain.state(*feet_cell(feet))]:
            slack += _BOBBING
        return (
            bool(safe)
            and not _is_afloat(terrain, feet_cell(feet))
            and super().can_be_done(terrain, feet, slack)
        )

    def do(self, ctx: Context) -> Script:
        yield from break_block(ctx, self.pos)


@dataclass(frozen=True)
class Dismantle(Remove):
    """Take a scaffold down for good."""

    def suits(self, terrain: Terrain, stand: Pos) -> bool:
        # Whatever is laid to get there must be lower, or there would be no end to it.
        laid = not blocks.SOLID[terrain.state(*shift(stand, dy=-1))]
        return not (laid and stand[1] > self.pos[1]) and super().suits(terrain, stand)


@dataclass(frozen=True)
class Lay(Chore):
    """Place a block. With no `item` it is a prop: a scaffold to place the next block against."""

    item: str | None
    aims: Sequence[Aim]
    other_half: Pos | None = None
    from_above: bool = False
    """High up, the work itself is the best scaffold, so the body should stand on it."""

    def aim(self, terrain: Terrain, feet: Vec, slack: float = _SLACK) -> Aim | None:
        if _overlaps(feet, self.pos) or (self.other_half and _overlaps(feet, self.other_half)):
            return None
        for aim in self.aims if _within(feet, self.pos, slack) else ():
            support = beside(self.pos, aim.against)
            if _within(feet, support, slack) and all(
                can_reach_face(terrain, eye, self.pos, support) for eye in _viewpoints(feet, slack)
            ):
                return aim
        return None

    def can_be_done(self, terrain: Terrain, feet: Vec, slack: float = _SLACK) -> bool:
        return self.aim(terrain, feet, slack) is not None

    def suits(self, terrain: Terrain, stand: Pos) -> bool:
        too_low = self.from_above and stand[1] < self.pos[1]
        return not too_low and stand != shift(self.pos, dy=1) and super().suits(terrain, stand)

    def do(self, ctx: Context) -> Script:
        aim, item = self.aim(ctx.terrain, ctx.me.position), self.item or scaffolding(ctx)
        if aim is None or item is None:
            raise Failed("I could not get at it")
        place = partial(place_block, keep=True) if self.item else place_for_now
        yield from place(ctx, item, self.pos, aim.against, aim.looking, aim.top)


class Workplace:
    """A goal for the router: anywhere that suits one of these chores."""

    def __init__(self, chores: Sequence[Chore], claims: Claims) -> None:
        self._chores, self._claims = chores, claims

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        for chore in self._chores:
            if math.dist(chore.pos, pos) < BLOCK_REACH + EYE_HEIGHT + 1:
                self._claims.effort += _EFFORT_OF_A_LOOK  # so that the search pauses sooner
                if chore.suits(terrain, pos):
                    return True
        return False

    def gap(self, pos: Pos) -> float:
        x, y, z = pos
        gaps = [
            math.hypot(cx - x, cz - z) + _CLIMB * abs(cy - y) for cx, cy, cz in (c.pos for c in self._chores)
        ]
        return max(0.0, min(gaps) - _COMFORTABLE)

    def __str__(self) -> str:
        return written(self._chores[0].pos)


def is_sliding(terrain: Terrain, stand: Pos) -> bool:
    """Whether a body in this cell is partway up a ladder, which it slides down as soon as it sets to work."""
    here, under = terrain.state(*stand), terrain.state(*shift(stand, dy=-1))
    return bool(blocks.CLIMBABLE[under] or (blocks.CLIMBABLE[here] and not blocks.SOLID[under]))


def _is_afloat(terrain: Terrain, stand: Pos) -> bool:
    return bool(blocks.WATER[terrain.state(*stand)] and not blocks.SOLID[terrain.state(*shift(stand, dy=-1))])


def _within(feet: Vec, pos: Pos, slack: float) -> bool:
    return box_distance(eyes(feet), pos, shift(pos, 1, 1, 1)) <= BLOCK_REACH - slack


def _viewpoints(feet: Vec, slack: float) -> list[Vec]:
    """The eyes, and a little to either side of them, askew to the grid and to its diagonals."""
    x, y, z = eyes(feet)
    return [(x + side * slack / 3, y, z + side * slack / 9) for side in (0, 1, -1)]


def _overlaps(feet: Vec, pos: Pos) -> bool:
    beside_it = off_centre(feet, pos) >= (1 + PLAYER_WIDTH) / 2
    return not beside_it and pos[1] - PLAYER_HEIGHT < feet[1] < pos[1] + 0.999


def _stands_on(feet: Vec, pos: Pos) -> bool:
    return _overlaps((feet[0], feet[1] - 0.6, feet[2]), pos) and feet[1] > pos[1]
