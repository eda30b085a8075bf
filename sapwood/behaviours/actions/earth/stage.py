"""What to dig or lay next. It is all read from the world, so work can resume at any point."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, product

from sapwood.behaviours.actions.build.chores import ANY_SIDE, Chore, Lay
from sapwood.behaviours.actions.team.mates import is_taken_by_a_mate
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.game import blocks
from sapwood.game.earthworks import ANY, Earthwork
from sapwood.game.geometry import FACES, Pos, beside, feet_cell
from sapwood.game.gradual import Gradual

_STRIKES = 3
_MOST_REWORK = 40  # times that one cell is worked on, as under a heap of gravel
_CHOICE, _LONGEST_PROP = 8, 12
_A_LOOK, _A_SIGHTING = 15, 40  # microseconds
_IN_REACH = sorted(
    (offset for offset in product(range(-5, 6), repeat=2) if math.hypot(*offset) < 5.4),
    key=lambda offset: math.hypot(*offset),
)

Offer = tuple[Pos, Chore]
"""A cell of the work, and the chore that comes next for it, which may be beside it."""


class Hindrance(Exception):
    """Why a cell cannot be worked."""


class Occupied(Hindrance):
    def __init__(self, pos: Pos) -> None:
        super().__init__(f"someone is in the way at {written(pos)}")


class Stage:
    """Some cells that may be worked in any order, but for the rules of the subclass.

    `filler` gives the item to lay where any will do. `trouble` is why a cell was last passed over:
    for good, if any is `abandoned`, or only until someone who is `awaited` moves.
    """

    def __init__(self, ctx: Context, work: Earthwork, cells: list[Pos], filler: Callable[[], str]) -> None:
        self._ctx, self._terrain, self._work, self._filler = ctx, ctx.terrain, work, filler
        self.cells = cells
        self._strikes: Counter[Pos] = Counter()
        self._rework: Counter[Pos] = Counter()
        self._columns: dict[tuple[int, int], list[Pos]] = defaultdict(list)
        self.left: set[Pos] = set()
        self.may_break_builds = False
        self.trouble, self.awaited, self.abandoned = "", False, False

    def begin(self) -> Gradual[None]:
        for pos in self.cells:
            if self._is_due(pos):
                self._columns[pos[::2]].append(pos)
                self.left.add(pos)
            yield 3

    def handy(self, is_handy: Callable[[Chore], bool]) -> Gradual[Offer | None]:
        """The best chore that can be done from where the body is."""
        x, _, z = feet_cell(self._ctx.me.position)
        for pos in self._in_turn((x + dx, z + dz) for dx, dz in _IN_REACH):
            if (chore := self._offer(pos)) and is_handy(chore):
                return pos, chore
            yield _A_SIGHTING
        return None

    def nearest(self) -> Gradual[list[Offer]]:
        """A few chores to go to."""
        here, offers, self.awaited = self._ctx.me.position[::2], list[Offer](), False
        columns = sorted(self._columns, key=lambda column: math.dist(column, here))
        yield len(columns)
        for pos in (pos for column in columns for pos in self._open_in(column)):
            if (chore := self._offer(pos)) and len(offers := [*offers, (pos, chore)]) == _CHOICE:
                break
            yield _A_LOOK
        return offers

    def stands_by(self, offer: Offer) -> bool:
        """Whether a chore is still to be done. Getting to it may have dug its cell, or filled it."""
        pos, chore = offer
        if isinstance(chore, Lay):
            return self._is_due(pos) and bool(blocks.REPLACEABLE[self._terrain.state(*chore.pos)])
        return self._is_due(pos) and self._offer(pos) == chore

    def worked_on(self, pos: Pos) -> None:
        self._rework[pos] += 1
        if self._rework[pos] >= _MOST_REWORK:
            self.give_up(pos, f"{written(pos)} keeps changing back")
        elif not self._is_due(pos):
            self.left.discard(pos)

    def look_again(self, near: Pos | None = None) -> Gradual[None]:
        """Take up again what has been undone, anywhere or in one cell's column."""
        for pos in self._columns.get(near[::2], ()) if near else chain(*self._columns.values()):
            if self._strikes[pos] < _STRIKES and self._is_due(pos):
                self.left.add(pos)
            yield 3

    def strikes(self, pos: Pos) -> int:
        return self._strikes[pos]

    def strike(self, pos: Pos, why: str) -> None:
        """Note a failure. After a few, the cell is passed over."""
        self._strikes[pos] += 1
        if self._strikes[pos] >= _STRIKES:
            self.give_up(pos, why)

    def give_up(self, pos: Pos, why: str) -> None:
        self._strikes[pos], self.trouble, self.abandoned = _STRIKES, why, True
        self.left.discard(pos)

    def _in_turn(self, columns: Iterable[tuple[int, int]]) -> Iterable[Pos]:
        return (pos for column in columns if column in self._columns for pos in self._open_in(column))

    def _remaining(self, cells: Iterable[Pos]) -> Iterator[Pos]:
        for pos in cells:
            if pos in self.left and self._is_due(pos):
                yield pos
            else:
                self.left.discard(pos)

    def _lay(self, pos: Pos, item: str | None) -> Lay | None:
        _, *touching = self._terrain.with_neighbours(*pos)
        sides = [aim for aim, state in zip(ANY_SIDE, touching, strict=True) if not blocks.REPLACEABLE[state]]
        return Lay(pos, item, sides) if sides else None

    def _propping(self, pos: Pos, item: str | None) -> Gradual[list[Offer]]:
        """The first of the fewest blocks that would give a cell something to be laid against.

        With no `item` they are scaffolds.
        """
        edge, seen = [pos], {pos}
        for _ in range(_LONGEST_PROP):
            around = dict.fromkeys(beside(cell, face) for cell in edge for face in FACES)
            edge = [cell for cell in around if cell not in seen and self._takes_a_prop(cell)]
            seen.update(edge)
            for cell in edge:
                if prop := self._lay(cell, item):
                    return [(pos, prop)]
                yield _A_LOOK
        self.trouble = f"there is nothing near {written(pos)} to lay a block against"
        return []

    def _takes_a_prop(self, pos: Pos) -> bool:
        state = self._terrain.state(*pos)
        free = blocks.REPLACEABLE[state] and (self._work.want(pos) == ANY or blocks.WATER[state])
        return bool(free) and self._ctx.claims.may_alter(pos)

    def _offer(self, pos: Pos) -> Chore | None:
        if self._ctx.team.taken and is_taken_by_a_mate(self._ctx, pos):
            return None
        try:
            return self.chore(pos)
        except Occupied as someone:
            self.trouble, self.awaited = str(someone), True
        except Hindrance as hindrance:
            self.give_up(pos, str(hindrance))
        return None

    def _is_due(self, pos: Pos) -> bool:
        raise NotImplementedError

    def _open_in(self, column: tuple[int, int]) -> Iterable[Pos]:
        raise NotImplementedError

    def chore(self, pos: Pos) -> Chore | None:
        raise NotImplementedError
