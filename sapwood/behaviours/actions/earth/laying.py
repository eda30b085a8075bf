"""The order of laying blocks."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

from sapwood.behaviours.actions.build.chores import Chore, Lay
from sapwood.behaviours.actions.earth.digging import Digging
from sapwood.behaviours.actions.earth.stage import Hindrance, Occupied, Offer, Stage
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.actions.stations import holds_someone_else
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.earthworks import FIRM
from sapwood.game.geometry import FACES, SIDES, Pos, Vec, beside, feet_cell, shift, standing_in
from sapwood.game.gradual import Gradual
from sapwood.game.terrain import Terrain
from sapwood.trees import Script


class Laying(Stage):
    """The cells farthest from open air go first, so that the body always has a way out."""

    def begin(self) -> Gradual[None]:
        yield from super().begin()
        mouths: dict[Pos, int] = {}
        for pos in (pos for column in self._columns.values() for pos in column):
            outside = [cell for face in (*SIDES, "up") if (cell := beside(pos, face)) not in self.left]
            mouths[pos] = max(map(self._openness, outside), default=0)
            yield 8 + 8 * len(outside)
        best = max([1, *mouths.values()])
        self._depths = {pos: 0 for pos, openness in mouths.items() if openness == best}
        edge = deque(self._depths)
        while edge:
            pos = edge.popleft()
            for cell in (beside(pos, face) for face in FACES):
                if cell in self.left and cell not in self._depths:
                    self._depths[cell] = self._depths[pos] + 1
                    edge.append(cell)
            yield 8

    def nearest(self) -> Gradual[list[Offer]]:
        offers = yield from super().nearest()
        if not offers and not self.awaited:  # What should go first has nothing to be laid against.
            self._depths.clear()
            offers = yield from super().nearest()
        if not offers and not self.awaited and self.left:
            item = self._filler() if self._work.heading else None  # A staircase keeps what its steps rest on.
            offers = yield from self._propping(min(self.left, key=lambda pos: (pos[1], pos)), item)
        return offers

    def _openness(self, pos: Pos) -> int:
        """How good a way out a cell is: none, a swim, a cave that may lead nowhere, or the open air."""
        state = self._terrain.state(*pos)
        if blocks.SOLID[state] or blocks.LAVA[state]:
            return 0
        return 1 if blocks.WATER[state] else 2 if self._ctx.land.traces.is_buried(pos) else 3

    def _is_due(self, pos: Pos) -> bool:
        return not (self._work.is_hollow(pos) or self._work.is_right(self._terrain, pos))

    def _open_in(self, column: tuple[int, int]) -> Iterable[Pos]:
        return (pos for pos in self._remaining(self._columns[column]) if self._is_next(pos))

    def _is_next(self, pos: Pos) -> bool:
        depth = self._depths.get(pos, 0)
        for face in FACES:
            if (cell := beside(pos, face)) in self.left and self._depths.get(cell, 0) + (
                face == "down"
            ) > depth:
                return False
        return True

    def chore(self, pos: Pos) -> Chore | None:
        if not blocks.REPLACEABLE[self._terrain.state(*pos)]:  # a scaffold, or gravel that has slid in
            digging = Digging(self._ctx, self._work, [pos], self._filler)
            digging.may_break_builds = self.may_break_builds
            return digging.chore(pos)
        ctx, want = self._ctx, self._work.want(pos)
        item = self._work.material or (self._filler() if want == FIRM else blocks.name_of(want))
        if not ctx.claims.may_alter(pos):
            raise Hindrance(f"{written(pos)} is protected")
        if (
            want != FIRM
            and blocks.FALLS[want]
            and blocks.REPLACEABLE[self._terrain.state(*shift(pos, dy=-1))]
        ):
            raise Hindrance(f"{spoken(item)} would fall from {written(pos)}")
        is_underfoot = pos == feet_cell(ctx.me.position)
        if holds_someone_else(ctx, pos):
            raise Occupied(pos)
        if is_underfoot and not any(blocks.SOLID[self._terrain.state(*shift(pos, dy=up))] for up in (1, 2)):
            return _Rise(pos, item, ())
        return self._lay(pos, item)


@dataclass(frozen=True)
class _Rise(Lay):
    """Jump, and lay a block underfoot."""

    def can_be_done(self, terrain: Terrain, feet: Vec, slack: float = 0) -> bool:
        centred = math.dist(feet, standing_in(self.pos)) < 0.2
        return centred and bool(blocks.FULL[terrain.state(*shift(self.pos, dy=-1))])

    def suits(self, terrain: Terrain, stand: Pos) -> bool:
        return stand == self.pos and self.can_be_done(terrain, standing_in(stand))

    def do(self, ctx: Context) -> Script:
        yield from place_block(ctx, self.item or "", self.pos, keep=True)
