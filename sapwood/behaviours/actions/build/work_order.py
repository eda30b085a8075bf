"""What to do next on a site. It is all read from the world, so work can resume, or repair, at any point."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from sapwood.behaviours.actions.build.chores import ANY_SIDE, Chore, Dismantle, Lay, Remove, Swing
from sapwood.behaviours.actions.build.planting import groundwork
from sapwood.behaviours.actions.build.site import SORTING, Flags, Site, cells
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.blueprints.blueprint import KEEP
from sapwood.game.geometry import FACES, SIDES, Face, Pos, beside, centre, feet_cell, shift
from sapwood.game.gradual import Gradual
from sapwood.game.items import item_for_block
from sapwood.game.nature import BUILT
from sapwood.game.placement.clicks import aims, is_fragile
from sapwood.game.placement.support import is_supported, other_part

ARM_HEIGHT = 6
"""How many layers can be built from the ground."""

_CHOICE = 12  # Chores offered at a time.
_A_LOOK = 25  # Microseconds to find a cell's chore.
_MOST_PROPPED = 400  # The nearest cells of a layer for which a prop is sought.
_STRIKES = 3
_MOST_REWORK = 16  # Times that one cell is worked on before it counts as going round in circles.
_LONGEST_PROP, _LONGEST_TURNING_PROP = 12, 2
_TIDIED = 4
_SCAFFOLD_MARGIN = 6


class WorkOrder:
    """Clear the site, build by layers, hang what had to wait, plant, take scaffolds down and shut doors."""

    def __init__(self, ctx: Context, site: Site, lacking: set[str]) -> None:
        self._ctx, self._site = ctx, site
        self._strikes: Counter[Pos] = Counter()
        self._rework: Counter[Pos] = Counter()
        self._props: dict[Pos, Pos] = {}  # Each prop, with the cell that it is for.
        self._latest: Pos | None = None
        self.lacking = lacking
        """Items of which no more can be had. Once they run out, their blocks are passed over."""

    def chores(self) -> Gradual[list[Chore]]:
        """A few chores, nearest first, any of which would do next. None when nothing more can be done."""
        site = self._site
        yield from site.look()
        return (
            (yield from self._offers(site.in_the_way, self._clearing))
            or list(self._spent_props())
            or list(self._fresh_trapdoor())
            or (list(itertools.islice(self._tidying(), _CHOICE)) if site.left else [])
            or (yield from self._raising())
            or (yield from self._offers(site.missing, lambda pos: self._making_way(pos) or self._laying(pos)))
            or (yield from self._offers(site.unplanted, self._planting))
            or (yield from self._dismantling())
            or (yield from self._offers(site.ajar, Swing))
        )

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

    def scaffolds(self) -> Gradual[list[Pos]]:
        """The agent's own blocks on the site, and its scaffolds around it."""
        site, edge, found = self._site, _SCAFFOLD_MARGIN, list[Pos]()

        def around() -> Iterator[Pos | None]:
            (west, _, north), (east, top, south) = (
                shift(site.low, -edge, 0, -edge),
                shift(site.high, edge, edge, edge),
            )
            for y in range(site.level, top + 1):
                layer = blocks.mask(SCAFFOLDS).take(site.terrain.box((west, y, north), (east, y, south)))
                yield from cells(layer, (west, y, north))
                if y % _CHOICE == 0:
                    yield None

        for pos in itertools.chain(site.nearest(site.in_the_way, self._ctx.me.position), around()):
            if (
                pos
                and self._ctx.claims.owns(pos)
                and (site.wanted(pos) == KEEP or site.has(site.in_the_way, pos))
            ):
                found.append(pos)
            yield 3 if pos else SORTING
        return list(dict.fromkeys(found))

    def _offers(
        self, flags: Flags, chore_at: Callable[[Pos], Chore | None], y: int | None = None, most: int = _CHOICE
    ) -> Gradual[list[Chore]]:
        """The chores for the nearest of the flagged cells that have one, in one layer if `y` is given."""
        found = []
        for pos in self._site.nearest(flags, self._ctx.me.position, y):
            if pos and self._is_open(pos) and (chore := chore_at(pos)):
                found.append(chore)
                if len(found) == most:
                    break
            yield _A_LOOK if pos else SORTING
        return found

    def _is_open(self, pos: Pos) -> bool:
        return self._strikes[pos] < _STRIKES

    def _by_distance(self, places: Iterable[Pos]) -> list[Pos]:
        here = self._ctx.me.position
        return sorted(filter(self._is_open, places), key=lambda pos: math.dist(centre(pos), here))

    def _clearing(self, pos: Pos) -> Chore | None:
        return Remove(pos) if not self._ctx.claims.owns(pos) and self._may_clear(pos) else None

    def _may_clear(self, pos: Pos) -> bool:
        """Nature may be cleared, and a block that came out in the wrong form. Anything else is someone's."""
        found = self._site.terrain.state(*pos)
        botched = item_for_block(blocks.name_of(found)) == self._site.item(pos)
        theirs = BUILT[found] or self._ctx.claims.was_laid(pos)
        return self._ctx.claims.may_alter(pos) and (not theirs or botched)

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
            if self._site.has(self._site.ajar, pos) and chore.can_be_done(terrain, self._ctx.me.position):
                yield chore

    def _tidying(self) -> Iterator[Chore]:
        """Scaffolds that the work has left behind, while they are still in reach."""
        terrain, feet = self._site.terrain, self._ctx.me.position
        low = shift(feet_cell(feet), -_TIDIED, -_TIDIED, -_TIDIED)
        below = blocks.mask(SCAFFOLDS)[terrain.box(low, shift(feet_cell(feet), _TIDIED, -2, _TIDIED))]
        if low[1] >= self._site.level:
            for pos in self._by_distance(cells(below, low)):
                chore = Remove(pos)
                if pos not in self._props and self._ctx.claims.owns(pos) and chore.can_be_done(terrain, feet):
                    yield chore

    def _raising(self) -> Gradual[list[Chore]]:
        """The lowest layer in which anything can be done."""
        for y in self._site.layers(self._site.missing):
            if chores := (yield from self._in_layer(y)):
                return chores
        return []

    def _in_layer(self, y: int) -> Gradual[list[Chore]]:
        site = self._site

        def direct(pos: Pos) -> Chore | None:
            return self._making_way(pos) if site.has(site.in_the_way, pos) else self._laying(pos)

        def sturdy(pos: Pos) -> Chore | None:
            return None if is_fragile(site.wanted(pos)) or self._has_run_out(pos) else Chore(pos)

        if y < self._ctx.me.position[1] - ARM_HEIGHT / 2 and not (
            yield from self._offers(site.missing, sturdy, y, 1)
        ):
            return []  # Not worth the climb down yet.
        if chores := (yield from self._offers(site.missing, direct, y)):
            return chores
        # The fallbacks go one at a time, as each may give the rest something to be placed against.
        waiting = yield from self._offers(site.missing, sturdy, y, _MOST_PROPPED)
        free = [chore.pos for chore in waiting if not site.has(site.in_the_way, chore.pos)]
        for pos in free:
            if prop := (yield from self._propping(pos, _LONGEST_TURNING_PROP, true=True)):
                return [prop]
        for pos in free:
            if chore := self._laying(pos, true=False):
                return [chore]
            yield _A_LOOK
        for pos in free:
            if prop := (yield from self._propping(pos, _LONGEST_PROP, true=False)):
                return [prop]
        return []

    def _planting(self, pos: Pos) -> Chore | None:
        if self._site.item(pos) not in self._ctx.inventory:
            return None
        return (
            self._making_way(pos)
            or groundwork(self._ctx, self._site, pos, self._may_clear)
            or self._laying(pos)
        )

    def _making_way(self, pos: Pos) -> Chore | None:
        in_use = pos in self._props and self._strikes[self._props[pos]] < _STRIKES
        return Remove(pos) if self._ctx.claims.owns(pos) and not in_use else None

    def _laying(self, pos: Pos, *, true: bool = True) -> Chore | None:
        """The chore that places a cell's block, if there is something to place it against."""
        site, wanted = self._site, self._site.wanted(pos)
        item, other = site.item(pos), other_part(pos, wanted)
        if self._has_run_out(pos):
            return None
        if site.has(site.in_the_way, below := beside(pos, "down")) and self._clearing(below):
            return None  # Once covered, that could never be dug out.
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

    def _propping(self, pos: Pos, longest: int, *, true: bool) -> Gradual[Chore | None]:
        """The first of the fewest props that would give a cell something to be placed against."""
        wanted = self._site.wanted(pos)
        edge = [beside(pos, aim.against) for aim in aims(wanted) if aim.true or not true]
        seen = {pos}
        for _ in range(longest):
            reached, edge = [cell for cell in dict.fromkeys(edge) if cell not in seen], []
            seen.update(reached)
            for cell in filter(self._takes_a_prop, reached):
                if sides := [aim for aim in ANY_SIDE if self._holds(cell, aim.against)]:
                    self._props[cell] = pos
                    return Lay(cell, None, sides, from_above=self._is_aloft(cell))
                edge += (beside(cell, face) for face in FACES)
                yield _A_LOOK
        return None

    def _takes_a_prop(self, pos: Pos) -> bool:
        return self._is_free(pos) and self._strikes[pos] < _STRIKES and self._ctx.claims.may_alter(pos)

    def _dismantling(self) -> Gradual[list[Chore]]:
        """From the top down, and along a bridge from its ends, so that the way back stays."""
        standing = set(filter(self._is_open, (yield from self.scaffolds())))
        ranks = {pos: (-pos[1], sum(beside(pos, side) in standing for side in SIDES) > 1) for pos in standing}
        first = min(ranks.values(), default=None)
        return [
            Dismantle(pos)
            for pos in self._by_distance(sorted(pos for pos in ranks if ranks[pos] == first))[:_CHOICE]
        ]
