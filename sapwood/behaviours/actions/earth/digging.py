"""The order of digging, and what must be made safe first."""

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass

from sapwood.behaviours.actions.build.chores import Chore, Remove
from sapwood.behaviours.actions.dig import underfoot
from sapwood.behaviours.actions.earth.permission import is_placed
from sapwood.behaviours.actions.earth.stage import Hindrance, Occupied, Offer, Stage
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.digging import tool_kind
from sapwood.game.earthworks import ANY
from sapwood.game.geometry import FACES, Pos, Vec, beside, off_centre, shift
from sapwood.game.gradual import Gradual
from sapwood.game.terrain import Terrain


class Digging(Stage):
    """Each column goes from the top, so that nothing falls, and no block is dug while a fluid touches it."""

    _tool: str | None = None

    def nearest(self) -> Gradual[list[Offer]]:
        offers, here = (yield from super().nearest()), self._ctx.me.position
        if not offers and not self.awaited and self.left:  # It is all open water, so a causeway comes first.
            pos = min(self.left, key=lambda pos: (-pos[1], math.dist(pos, here), pos))
            offers = yield from self._propping(pos, self._filler())
        return offers

    def worked_on(self, pos: Pos) -> None:
        super().worked_on(pos)
        self._tool = tool_kind(self._ctx.inventory.equipment.hand)

    def _is_due(self, pos: Pos) -> bool:
        gives_way = blocks.REPLACEABLE[self._terrain.state(*pos)] and not self._work.is_hollow(pos)
        return not (gives_way or self._work.is_right(self._terrain, pos))

    def _open_in(self, column: tuple[int, int]) -> Iterable[Pos]:
        return itertools.islice(self._remaining(reversed(self._columns[column])), 1)

    def _in_turn(self, columns: Iterable[tuple[int, int]]) -> Iterable[Pos]:
        """To change tools takes time, so what the one in hand is for comes first."""
        state = self._terrain.state
        return sorted(
            super()._in_turn(columns), key=lambda pos: blocks.block_of(state(*pos)).tool != self._tool
        )

    def chore(self, pos: Pos) -> Chore | None:
        ctx, state = self._ctx, self._terrain.state(*pos)
        if not ctx.claims.may_alter(pos):
            raise self._hindrance(pos, "is protected")
        if not self.may_break_builds and is_placed(ctx, pos):
            raise self._hindrance(pos, "is someone's")
        if self._leaks(state) and blocks.REPLACEABLE[state]:
            return self._plug(pos, pos)
        if blocks.block_of(state).hardness is None:
            raise self._hindrance(pos, "cannot be broken")
        if pos in underfoot(ctx):
            raise Occupied(pos)
        if not blocks.WATER[state] and (leak := self._leak_beside(pos)):
            return self._plug(pos, leak)
        heap = shift(pos, dy=1)
        while blocks.FALLS[self._terrain.state(*heap)]:
            if self._leak_beside(heap):
                raise self._hindrance(pos, f"holds up loose {self._name(heap)} with water or lava behind it")
            if not ctx.claims.may_alter(heap):
                raise self._hindrance(pos, f"holds up protected {self._name(heap)}")
            heap = shift(heap, dy=1)
            if not self.may_break_builds and is_placed(ctx, heap):
                raise self._hindrance(pos, f"holds up someone's {self._name(heap)}")
        return Remove(pos) if heap[1] == pos[1] + 1 else _Undermine(pos)

    def _leaks(self, state: int) -> bool:
        return bool(blocks.LAVA[state] or (self._work.dry and blocks.WATER[state]))

    def _leak_beside(self, pos: Pos) -> Pos | None:
        """Water under a cell does no harm, but lava would be left as its floor."""
        _, below, *others = self._terrain.with_neighbours(*pos)
        leaking = blocks.LAVA[below], *map(self._leaks, others)
        return next((beside(pos, face) for face, leaks in zip(FACES, leaking, strict=True) if leaks), None)

    def _plug(self, pos: Pos, leak: Pos) -> Chore | None:
        claims, state = self._ctx.claims, self._terrain.state(*leak)
        if claims.may_alter(leak) and blocks.REPLACEABLE[state]:
            is_part = self._work.want(leak) != ANY and not self._work.is_hollow(leak)
            return self._lay(leak, (self._work.material if is_part else None) or self._filler())
        if claims.may_break(leak) or (self._work.is_hollow(leak) and self.may_break_builds):
            return Remove(leak)  # such as kelp, which leaves plain water
        raise self._hindrance(pos, "holds back water or lava that I may not dam")

    def _hindrance(self, pos: Pos, why: str) -> Hindrance:
        return Hindrance(f"the {self._name(pos)} at {written(pos)} {why}")

    def _name(self, pos: Pos) -> str:
        return spoken(self._terrain.name(pos))


@dataclass(frozen=True)
class _Undermine(Remove):
    """Dig a block that sand or gravel rests on, from out of their way."""

    def can_be_done(self, terrain: Terrain, feet: Vec, slack: float = 0.1) -> bool:
        aside = off_centre(feet, self.pos) > 0.85
        return aside and super().can_be_done(terrain, feet, slack)
