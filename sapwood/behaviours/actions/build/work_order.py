"""What to do next on a site. It is all read from the world, so work can resume, or repair, at any point."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from sapwood.behaviours.actions.build.chores import Chore, Dismantle, Lay, Remove, Swing
from sapwood.behaviours.actions.build.site import Site, cells
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.blueprints.blueprint import KEEP
from sapwood.game.geometry import FACES, SIDES, Face, Pos, beside, feet_cell, shift
from sapwood.game.items import item_for_block
from sapwood.game.nature import BUILT
from sapwood.game.placement.clicks import Aim, aims, is_fragile
from sapwood.game.placement.support import is_supported, other_part

ARM_HEIGHT = 6
"""How many layers can be built from the ground."""

_CHOICE = 12  # Chores offered at a time.
_STRIKES = 3
_MOST_REWORK = 16  # Times that one cell is worked on before it counts as going round in circles.
_LONGEST_PROP, _LONGEST_TURNING_PROP = 12, 2
_TIDIED = 4
_SCAFFOLD_MARGIN = 6
_ANY_SIDE = tuple(Aim(face, None, False, True) for face in FACES)


class WorkOrder:
    """Clear the site, build layer by layer, hang what had to wait, take scaffolds down and shut the doors."""

    def __init__(self, ctx: Context, site: Site, lacking: set[str]) -> None:
        self._ctx, self._site = ctx, site
        self._strikes: Counter[Pos] = Counter()
        self._rework: Counter[Pos] = Counter()
        self._props: dict[Pos, Pos] = {}  # Each prop, with the cell that it is for.
        self._latest: Pos | None = None
        self.lacking = lacking
        """Items of which no more can be had. Once they run out, their blocks are passed over."""
        self.left = 0
        """How many blocks were still to be placed when `chores` was last asked."""

    def chores(self) -> list[Chore]:
        """A few chores, nearest first, any of which would do next. None when nothing more can be done."""
        missing, in_the_way = self._site.missing(), self._site.in_the_way()
        self.left = len(missing)
        stages: Iterable[Iterator[Chore]] = (
            self._clearing(in_the_way),
            self._spent_props(),
            self._fresh_trapdoor(),
            self._tidying() if self.left else iter(()),
            self._raising(missing, set(cells(in_the_way))),
            self._hanging(missing),
            self._dismantling(),
            map(Swing, self._open(self._site.ajar())),
        )
        return next(filter(None, (list(itertools.islice(stage, _CHOICE)) for stage in stages)), [])

    def strike(self, chore: Chore) -> None:
        """Note a failure. After a few, the cell is passed over."""
        self._strikes[chore.pos] += 1

    def is_troubled(self, chore: Chore) -> bool:
        return self._strikes[chore.pos] > 0

    def worked_on(self, chore: Chore) -> None:
        self._latest = chore.pos
        self._rework[chore.pos] += 1
        if self._rework[chore.pos] >= _MOST_REWORK:
            self._strikes[chore.pos] = _STRIKES

    def scaffolds(self) -> list[Pos]:
        """The agent's own blocks on the site, and its scaffolds around it."""
        site, edge = self._site, _SCAFFOLD_MARGIN
        low = site.low[0] - edge, site.level, site.low[2] - edge
        around = blocks.mask(SCAFFOLDS)[site.terrain.box(low, shift(site.high, edge, edge, edge))]
        outside = [pos for pos in cells(np.argwhere(around)[:, [2, 0, 1]] + low) if site.wanted(pos) == KEEP]
        return list(filter(self._ctx.claims.owns, cells(site.in_the_way()) + outside))

    def _open(self, rows: NDArray[np.intp]) -> Iterator[Pos]:
        """These cells, nearest first, less those that are passed over."""
        order = np.argsort(((rows + 0.5 - self._ctx.me.position) ** 2).sum(axis=1), kind="stable")
        for start in range(0, len(order), _CHOICE):  # Most callers want only the first few.
            nearest = cells(rows[order[start : start + _CHOICE]])
            yield from (pos for pos in nearest if self._strikes[pos] < _STRIKES)

    def _clearing(self, in_the_way: NDArray[np.intp]) -> Iterator[Chore]:
        for pos in self._open(in_the_way):
            if not self._ctx.claims.owns(pos) and self._may_clear(pos):
                yield Remove(pos)

    def _may_clear(self, pos: Pos) -> bool:
        """Nature may be cleared, and a block that came out in the wrong form. Anything else is someone's."""
        found = self._site.terrain.state(*pos)
        botched = item_for_block(blocks.name_of(found)) == self._site.item(pos)
        return self._ctx.claims.may_alter(pos) and (not BUILT[found] or botched)

    def _spent_props(self) -> Iterator[Chore]:
        for prop, served in list(self._props.items()):
            if self._site.is_right(served) or self._strikes[served] >= _STRIKES:
                chore = Remove(prop)
                handy = chore.can_be_done(self._site.terrain, self._ctx.me.position)
                if handy and self._ctx.claims.owns(prop) and not self._strikes[prop]:
                    yield chore
                else:
                    del self._props[prop]

    def _fresh_trapdoor(self) -> Iterator[Chore]:
        """A trapdoor is opened as soon as it is hung, as it may be out of reach later."""
        pos, terrain = self._latest, self._site.terrain
        if pos and terrain.name(pos).endswith("_trapdoor") and not self._strikes[pos]:
            chore = Swing(pos)
            if pos in cells(self._site.ajar()) and chore.can_be_done(terrain, self._ctx.me.position):
                yield chore

    def _tidying(self) -> Iterator[Chore]:
        """Scaffolds that the work has left behind, while they are still in reach."""
        terrain, feet = self._site.terrain, self._ctx.me.position
        low = shift(feet_cell(feet), -_TIDIED, -_TIDIED, -_TIDIED)
        below = blocks.mask(SCAFFOLDS)[terrain.box(low, shift(feet_cell(feet), _TIDIED, -2, _TIDIED))]
        if low[1] >= self._site.level:
            for pos in self._open(np.argwhere(below)[:, [2, 0, 1]] + low):
                chore = Remove(pos)
                if pos not in self._props and self._ctx.claims.owns(pos) and chore.can_be_done(terrain, feet):
                    yield chore

    def _raising(self, missing: NDArray[np.intp], in_the_way: set[Pos]) -> Iterator[Chore]:
        """The lowest layer in which anything can be done."""
        for y in np.unique(missing[:, 1]).tolist():
            if chores := self._in_layer(missing[missing[:, 1] == y], in_the_way):
                yield from chores
                return

    def _in_layer(self, layer: NDArray[np.intp], in_the_way: set[Pos]) -> list[Chore]:
        def sturdy() -> Iterator[Pos]:
            return (pos for pos in self._open(layer) if not is_fragile(self._site.wanted(pos)))

        def free() -> Iterator[Pos]:
            return (pos for pos in sturdy() if pos not in in_the_way)

        if layer[0, 1] < self._ctx.me.position[1] - ARM_HEIGHT / 2 and not any(sturdy()):
            return []  # Not worth the climb down yet.
        direct = (
            self._making_way(pos) if pos in in_the_way else self._laying(pos) for pos in self._open(layer)
        )
        if chores := list(itertools.islice(filter(None, direct), _CHOICE)):
            return chores
        # The fallbacks go one at a time, as each may give the rest something to be placed against.
        fallbacks = itertools.chain(
            (self._propping(pos, _LONGEST_TURNING_PROP, true=True) for pos in free()),
            (self._laying(pos, true=False) for pos in free()),
            (self._propping(pos, _LONGEST_PROP, true=False) for pos in free()),
        )
        return list(itertools.islice(filter(None, fallbacks), 1))

    def _hanging(self, missing: NDArray[np.intp]) -> Iterator[Chore]:
        for pos in self._open(missing):
            if chore := self._making_way(pos) or self._laying(pos):
                yield chore

    def _making_way(self, pos: Pos) -> Chore | None:
        in_use = pos in self._props and self._strikes[self._props[pos]] < _STRIKES
        return Remove(pos) if self._ctx.claims.owns(pos) and not in_use else None

    def _laying(self, pos: Pos, *, true: bool = True) -> Chore | None:
        """The chore that places a cell's block, if there is something to place it against."""
        site, wanted = self._site, self._site.wanted(pos)
        item, other = site.item(pos), other_part(pos, wanted)
        if self._has_run_out(pos):
            return None
        if other and (blocker := self._making_way(other)):
            return blocker
        doubling = site.terrain.name(pos) == item and not other
        if not doubling and not all(self._is_free(cell) for cell in (pos, other or pos)):
            return None
        usable = [aim for aim in aims(wanted) if (aim.true or not true) and self._holds(pos, aim.against)]
        if not usable or (is_fragile(wanted) and not self._would_stay(pos)):
            return None
        return Lay(pos, item, usable, other, self._is_aloft(pos))

    def _has_run_out(self, pos: Pos) -> bool:
        item = self._site.item(pos)
        return item in self.lacking and item not in self._ctx.inventory

    def _is_free(self, pos: Pos) -> bool:
        return bool(blocks.REPLACEABLE[self._site.terrain.state(*pos)])

    def _is_aloft(self, pos: Pos) -> bool:
        tall = self._site.high[1] >= self._site.level + ARM_HEIGHT
        on_top = all(self._is_free(shift(pos, dy=rise)) for rise in (1, 2))
        return tall and on_top and pos[1] >= self._site.level + ARM_HEIGHT - 1

    def _holds(self, pos: Pos, side: Face) -> bool:
        return not self._is_free(beside(pos, side))

    def _would_stay(self, pos: Pos) -> bool:
        """Whether a fragile block has what it needs, and will still have once the scaffolds are gone."""
        site, wanted = self._site, self._site.wanted(pos)
        if any(self._ctx.claims.owns(beside(pos, aim.against)) for aim in aims(wanted)[:1]):
            return False
        hanging_in_air = blocks.FALLS[wanted] and not self._holds(pos, "down")
        return is_supported(site.terrain, pos, wanted) and not hanging_in_air

    def _propping(self, pos: Pos, longest: int, *, true: bool) -> Chore | None:
        """The first of the fewest props that would give a cell something to be placed against."""
        wanted = self._site.wanted(pos)
        if self._has_run_out(pos):
            return None
        edge = [beside(pos, aim.against) for aim in aims(wanted) if aim.true or not true]
        seen = {pos}
        for _ in range(longest):
            edge = [cell for cell in dict.fromkeys(edge) if cell not in seen and self._takes_a_prop(cell)]
            seen.update(edge)
            for cell in edge:
                if sides := [aim for aim in _ANY_SIDE if self._holds(cell, aim.against)]:
                    self._props[cell] = pos
                    return Lay(cell, None, sides, from_above=self._is_aloft(cell))
            edge = [beside(cell, face) for cell in edge for face in FACES]
        return None

    def _takes_a_prop(self, pos: Pos) -> bool:
        return self._is_free(pos) and self._strikes[pos] < _STRIKES and self._ctx.claims.may_alter(pos)

    def _dismantling(self) -> Iterator[Chore]:
        """From the top down, and along a bridge from its ends, so that the way back stays."""
        standing = {pos for pos in self.scaffolds() if self._strikes[pos] < _STRIKES}
        if not standing:
            return
        ranks = {pos: (-pos[1], sum(beside(pos, side) in standing for side in SIDES) > 1) for pos in standing}
        first = min(ranks.values())
        yield from map(Dismantle, self._open(np.array(sorted(pos for pos in ranks if ranks[pos] == first))))
