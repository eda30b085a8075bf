"""Whose each block and animal is. An agent takes what is wild or its own, and leaves what it is unsure of."""

import functools
import math
from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, MutableMapping
from contextlib import contextmanager
from typing import Literal

from sapwood.game import blocks
from sapwood.game.drops import RIPE_AGE
from sapwood.game.geometry import FACES, SIDES, Pos, beside, corners, shift
from sapwood.game.nature import BUILT, PERENNIALS, STALKS, TRUNKS
from sapwood.game.premises import FABRIC, INSIDE, MARGIN, PLANTED, Premises, enclosure, kinds
from sapwood.game.premises.trees import Trees
from sapwood.game.terrain import Terrain

Region = tuple[Pos, Pos]
Hand = Literal["itself", "player"] | None
"""Who changed a block, if anyone did."""

_GOURDS = ("melon", "pumpkin")
CROPS = frozenset((*RIPE_AGE, *STALKS, *_GOURDS))
"""The blocks that are grown for their yield."""

_RUBBLE = frozenset(("stone_bricks", "cracked_stone_bricks", "mossy_stone_bricks"))
_REFUSALS_KEPT, _REFUSALS_FOR_AN_AREA, _REFUSED_AREA = 256, 3, 8
_EFFORT_OF_A_SECTION = 70
_TALLEST_HEAP = 8  # of sand or gravel
_TRUSTED_LOOKS = 40  # for so long, what it has worked out about pens and timber is taken to hold


class Claims:
    """`own`, `regions` and `marks` are where it keeps what should outlast a restart.

    Those are the blocks that it may take back, the protected regions, and the cells that `Premises` marks.
    `tended` are the plots of its own fields, under which it does not dig.
    """

    def __init__(
        self,
        terrain: Terrain,
        protected: Iterable[Region] = (),
        own: MutableMapping[str, str] | None = None,
        regions: MutableMapping[str, Region] | None = None,
        marks: Callable[[str], MutableMapping[str, bytes]] = lambda name: {},
        tended: Container[Pos] = (),
    ) -> None:
        self.effort = 0
        """What this tick's questions have cost, in blocks looked at. A search adds to it and pauses by it."""
        self._terrain, self._tended = terrain, tended
        self._protected = [corners(*region) for region in protected]
        self._own = {} if own is None else own
        self._regions = {} if regions is None else regions
        self._off_limits: list[Region] | None = None
        self._refused: deque[Pos] = deque(maxlen=_REFUSALS_KEPT)
        self._premises = Premises(terrain, marks, self._count_a_section)
        self._trees = Trees(terrain, self._is_in_a_garden, self._is_masonry)
        self._penned: dict[Pos, bool] = {}
        self._permitted: frozenset[str] = frozenset()
        self._ruin: Region | None = None
        self._climbing_out = False
        self._looks = 0

    def may_break(self, pos: Pos) -> bool:
        """Whether a block may be dug, to get past it or for what it drops."""
        return self.may_alter(pos) and (self._is_wild(pos) or self.owns(pos))

    def may_reap(self, pos: Pos) -> bool:
        """Whether one of the `CROPS` may be taken: it is ripe or no root, and it is wild or permitted."""
        state, name = self._terrain.state(*pos), self._terrain.name(pos)
        if name in RIPE_AGE and int(blocks.properties(state)["age"]) < RIPE_AGE[name]:
            return False
        if name in STALKS and self._terrain.name(shift(pos, dy=-1)) != name:
            return False
        if self.is_crop(pos):
            return self.is_permitted(name) and self.may_alter(pos)
        return self.may_break(pos) if name in _GOURDS else self.may_alter(pos)

    def may_draw(self, pos: Pos) -> bool:
        """Whether a bucket may be filled here. Someone's water is taken only where it wells up again."""
        state, *touching = self._terrain.with_neighbours(*pos)
        renewed = blocks.WATER[state] and touching[1:5].count(state) >= 2
        return self.may_alter(pos) and bool(
            renewed or not (self._premises.at(pos) or pos in self._premises.laid)
        )

    def may_alter(self, pos: Pos) -> bool:
        """Whether a cell is outside every protected region, and the server has not refused it."""
        x, y, z = pos
        for low, high in self.protected:
            if low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z <= high[2]:
                return self._climbing_out and (pos in self._premises.dug or self.owns(pos))
        if not self._refused:
            return True
        nearby = sum(math.dist(pos, refused) <= _REFUSED_AREA for refused in self._refused)
        return nearby < _REFUSALS_FOR_AN_AREA and pos not in self._refused

    def is_made(self, pos: Pos) -> bool:
        """Whether a cell is in, or is part of, someone's building, yard, pen, path or field."""
        return bool(self._premises.at(pos) & FABRIC)

    def was_laid(self, pos: Pos) -> bool:
        """Whether it saw someone lay the natural block in a cell, or laid it there for good itself."""
        return pos in self._premises.laid

    def is_inside(self, pos: Pos) -> bool:
        """Whether a cell is the open space of someone's room, yard or pen."""
        return bool(self._premises.at(pos) & INSIDE)

    def is_crop(self, pos: Pos) -> bool:
        """Whether a plant is one that someone else grows for its yield."""
        name = self._terrain.name(pos)
        if name in _GOURDS:
            return any(self._terrain.name(beside(pos, side)) == f"attached_{name}_stem" for side in SIDES)
        if name in PERENNIALS or name == "cocoa":
            while self._terrain.name(below := shift(pos, dy=-1)) == name:
                pos = below
            return bool(self._premises.at(pos)) or pos in self._premises.laid
        return name in RIPE_AGE and not (
            self.owns(pos) or self.owns(shift(pos, dy=-1)) or pos in self._tended
        )

    def is_penned(self, pos: Pos) -> bool:
        """Whether an animal that stands in a cell is shut in, by whatever means."""
        if pos not in self._penned:
            shut_in, cells = enclosure(self._terrain, pos, lambda cell: self._penned.get(cell) is False)
            self.effort += len(cells)
            # From a ledge it may drop into a pen, and from a trough into the open, so only a level is alike.
            self._penned.update((cell, shut_in) for cell in cells if cell[1] == pos[1])
        return self._penned[pos]

    def is_permitted(self, name: str) -> bool:
        return name in self._permitted

    @contextmanager
    def permit(self, names: Iterable[str]) -> Iterator[None]:
        """Inside this `with`, an order points at the crops and the thrown items of these names."""
        outer = self._permitted
        self._permitted = outer.union(names)
        try:
            yield
        finally:
            self._permitted = outer

    @property
    def protected(self) -> list[Region]:
        """Each protected region's lowest and highest corner."""
        if self._off_limits is None:
            self._off_limits = [*self._protected, *self._regions.values()]
        return self._off_limits

    def protect(self, corner: Pos, opposite: Pos) -> None:
        """Keep out of a region from now on, corners included."""
        low, high = corners(corner, opposite)
        self._regions[f"{_key(low)} {_key(high)}"] = low, high
        self._off_limits = None

    @contextmanager
    def sparing(self, low: Pos, high: Pos) -> Iterator[None]:
        """Inside this `with`, a region counts as protected."""
        self._protected.append((low, high))
        self._off_limits = None
        try:
            yield
        finally:
            self._protected.remove((low, high))
            self._off_limits = None

    def note_ruin(self, low: Pos, high: Pos) -> None:
        """Between two corners lies a stronghold, whose masonry and the rock about it are nobody's."""
        self._ruin = low, high

    def note_room(self, pos: Pos) -> None:
        """A cell is the open space of a building, and so no tunnel, even if the agent dug it."""
        self._premises.mark(self._premises.dug, pos, False)

    def is_caught(self, pos: Pos) -> bool:
        """Whether a cell is protected, and is in a hole of the agent's own or among its own blocks."""
        around = (shift(pos, *offset) for offset in FACES.values())
        is_its_doing = pos in self._premises.dug or any(map(self.owns, around))
        return is_its_doing and not (self._climbing_out or self.may_alter(pos))

    @contextmanager
    def climbing_out(self) -> Iterator[None]:
        """Inside this `with`, no region keeps it from filling what it dug, or taking back what it laid."""
        outer, self._climbing_out = self._climbing_out, True
        try:
            yield
        finally:
            self._climbing_out = outer

    def refuse(self, pos: Pos) -> None:
        """Note that the server would not have this block broken. A few together rule out the area."""
        if pos not in self._refused:
            self._refused.append(pos)

    def own(self, pos: Pos) -> None:
        """Note that the agent put this block here for its own use, and may take it back."""
        self._own[_key(pos)] = self._terrain.name(pos)
        self._premises.adopt(pos)

    def disown(self, pos: Pos) -> None:
        self._own.pop(_key(pos), None)
        self._premises.mark(self._premises.own, pos, False)

    def owns(self, pos: Pos) -> bool:
        key = _key(pos)
        return key in self._own and self._own[key] == self._terrain.name(pos)

    def note_change(self, pos: Pos, before: int, after: int, by: Hand = None) -> None:
        """Call this for each block that changes."""
        premises, was, now = self._premises, kinds.kinds().item(before), kinds.kinds().item(after)
        felled = self._trees.forget(pos)
        if by == "player":
            self._penned.clear()
        if blocks.block_of(before) is blocks.block_of(after):
            return premises.excuse(pos) if was == now else None
        if self.owns(pos):
            return None
        if now == kinds.AIR and premises.own.put(pos, False):
            return premises.excuse(pos)  # It counted as air already.
        premises.mark(premises.own, pos, False)
        placed = by is not None and blocks.REPLACEABLE[before] and not blocks.REPLACEABLE[after]
        if placed and by == "itself" and was == kinds.AIR:
            premises.laid.put(pos, not BUILT[after])
            return premises.doubt(pos)
        if placed or not (blocks.SOLID[before] and blocks.SOLID[after]):  # dirt that grows grass stays laid
            premises.mark(premises.laid, pos, bool(placed and not BUILT[after]))
        if placed and by == "player":
            premises.mark(premises.dug, pos, False)
        elif by == "itself" and kinds.ROCK <= was <= kinds.PAVING and now <= kinds.CAVE:
            premises.dug.put(pos, True)
            premises.excuse(pos)
        elif was == now or (felled and now == kinds.AIR):
            premises.excuse(pos)
        return None

    def look_again(self) -> None:
        """Call this when blocks may have changed, as they may each tick."""
        self._off_limits = None
        self._premises.look_again()
        self._looks, self.effort = self._looks + 1, 0
        if self._looks % _TRUSTED_LOOKS == 0:
            self._penned.clear()
            self._trees.look_again()

    def _count_a_section(self) -> None:
        self.effort += _EFFORT_OF_A_SECTION

    def _is_wild(self, pos: Pos) -> bool:
        x, y, z = pos
        state = self._terrain.state(x, y, z)
        role = _role(state)
        if role == "nothing":
            return True
        if self._ruin and (role in ("ground", "ore") or blocks.name_of(state) in _RUBBLE):
            low, high = self._ruin
            if low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z <= high[2]:
                return pos not in self._premises.laid
        if role == "built" or pos in self._premises.laid:
            return False
        if role == "trunk":
            return self._trees.has(pos)
        if role == "leaves":
            return True
        flags = self._premises.at(pos)
        if role == "plant":
            return not (flags & (FABRIC | PLANTED) or self._grows_again(pos) or self.is_crop(pos))
        if (x, y + 1, z) in self._tended or (x, y + 2, z) in self._tended:
            return False
        if flags & (FABRIC if role == "ore" else FABRIC | MARGIN):
            return False
        up = y + 1
        while blocks.FALLS[self._terrain.state(x, up, z)] and up < y + _TALLEST_HEAP:
            if self._premises.at((x, up, z)):
                return False
            up += 1
        return True

    def _grows_again(self, pos: Pos) -> bool:
        """A berry bush or the root of a cane may be someone's even where it stands alone."""
        name = self._terrain.name(pos)
        is_a_root = name == "sugar_cane" and self._terrain.name(shift(pos, dy=-1)) != name
        return is_a_root or name == "sweet_berry_bush"

    def _is_in_a_garden(self, pos: Pos) -> bool:
        around = (beside(pos, side) for side in SIDES)
        return any(self.is_inside(cell) and self.is_penned(cell) for cell in around)

    def _is_masonry(self, pos: Pos) -> bool:
        return kinds.kinds().item(self._terrain.state(*pos)) >= kinds.HUNG and not self.owns(pos)


@functools.cache
def _role(state: int) -> str:
    name, kind = blocks.name_of(state), kinds.kinds().item(state)
    if BUILT[state] or kind == kinds.FITTING or name == "bee_nest":  # Its bees would sting.
        return "built"
    if blocks.REPLACEABLE[state]:
        return "nothing"
    if name in TRUNKS:
        return "trunk"
    if name.endswith(("_leaves", "_ore")):
        return name.rpartition("_")[2]
    return "plant" if kinds.AIR <= kind <= kinds.PERENNIAL or not blocks.SOLID[state] else "ground"


def _key(pos: Pos) -> str:
    return f"{pos[0]} {pos[1]} {pos[2]}"
