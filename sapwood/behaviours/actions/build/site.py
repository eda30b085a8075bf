"""A blueprint laid over the world: what belongs in each cell, and where the world differs."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.blueprints.blueprint import KEEP
from sapwood.game.blueprints.means import TURF, WATER_SOURCE, garden, second_halves
from sapwood.game.geometry import Pos, Vec, shift
from sapwood.game.gradual import Gradual
from sapwood.game.items import item_for_block
from sapwood.game.terrain import States, Terrain

Flags = NDArray[np.bool_]
"""One for each cell of a site, indexed `[y, z, x]`."""

FOOTING_DEPTH = 3
SORTING = 600
"""Microseconds for each pause in `Site.nearest`."""

_SLAB = 8192  # So many cells, in whole layers, are worked on at a time.
_EMPTY = ("air", "cave_air", "void_air", "water", "lava", "bubble_column", "fire", "soul_fire")


@cache
def kinds() -> NDArray[np.uint16]:
    """By state, a number that is the same for states which count as the same block."""
    sizes = [len(block.states) for block in blocks.BLOCKS.values()]
    table = np.repeat([block.first_state for block in blocks.BLOCKS.values()], sizes).astype(np.uint16)
    table[blocks.mask_where("type", "double")] += 1
    table[blocks.mask(TURF)] = blocks.state("dirt")
    table[blocks.mask(_EMPTY)] = blocks.AIR
    for stem in "melon_stem", "pumpkin_stem":
        table[blocks.mask(f"attached_{stem}")] = table[blocks.state(stem)]
    return table


class Site:
    """A `buildable` blueprint at its place. Its flags are as the world stood at the last `look`.

    `footing` are cells under the blueprint to fill with dirt, so that it does not hang in the air.
    """

    def __init__(
        self, terrain: Terrain, blueprint: Blueprint, corner: Pos, footing: Iterable[Pos] = ()
    ) -> None:
        self.terrain = terrain
        self.level = corner[1] + blueprint.sunk
        """The height that one walks at outside."""
        width, height, length = blueprint.size
        self.low = shift(corner, dy=-FOOTING_DEPTH)
        self.high = shift(corner, width - 1, height - 1, length - 1)
        self._wanted: States = np.full((height + FOOTING_DEPTH, length, width), KEEP, np.uint16)
        self._wanted[FOOTING_DEPTH:] = blueprint.states
        dirt = blocks.state("dirt")
        for pos in footing:
            self._wanted[self._index(pos)] = dirt
        thickness, layers = max(1, _SLAB // (width * length)), len(self._wanted)
        self._slabs = [slice(y, min(y + thickness, layers)) for y in range(0, layers, thickness)]
        self._found: States = np.full_like(self._wanted, blocks.STATE_COUNT)
        self._to_place, self.missing, self.in_the_way, self.ajar, self.unplanted = np.zeros(
            (5, *self._wanted.shape), np.bool_
        )
        """Cells that lack their block; hold something to be dug out; hold a door, trapdoor or gate that is
        to be swung; and lack their plant or water, which a building is whole without."""

    @property
    def total(self) -> int:
        """How many blocks there are to place in all."""
        return int(np.count_nonzero(self._to_place))

    @property
    def left(self) -> int:
        return int(np.count_nonzero(self.missing))

    def look(self) -> Gradual[None]:
        """Bring the flags up to date."""
        found = self.terrain.box(self.low, self.high)
        yield 50 + found.size // 500
        for slab in self._slabs:
            if not np.array_equal(found[slab], self._found[slab]):
                self._compare(slab, found[slab])
                yield 100 + found[slab].size // 30

    def _compare(self, slab: slice, found: States) -> None:
        wanted = self._wanted[slab]
        kind, wanted_kind = kinds().take(found), kinds().take(wanted)
        right, pool, planted = kind == wanted_kind, wanted == WATER_SOURCE, garden().take(wanted)
        laid = (wanted != KEEP) & (wanted_kind != blocks.AIR) & ~second_halves().take(wanted)
        gives_way = np.frombuffer(blocks.REPLACEABLE, np.bool_).take(found) & laid
        half_a_slab = blocks.mask_where("type", "double").take(wanted) & (kind + 1 == wanted_kind)
        is_open = blocks.mask_where("open", "true")
        by_hand = ~blocks.mask(["iron_door", "iron_trapdoor", "barrel"]).take(found)
        self._found[slab], self._to_place[slab] = found, laid & ~planted
        self.missing[slab] = laid & ~planted & ~right
        self.unplanted[slab] = (laid & planted & ~right) | (pool & (found != WATER_SOURCE))
        self.in_the_way[slab] = (
            (wanted != KEEP) & (kind != blocks.AIR) & ~(right | pool | gives_way | half_a_slab)
        )
        self.ajar[slab] = laid & right & by_hand & (is_open.take(found) != is_open.take(wanted))

    def covers(self, pos: Pos) -> bool:
        """Whether a cell is within its outline as seen from above."""
        return self.low[0] <= pos[0] <= self.high[0] and self.low[2] <= pos[2] <= self.high[2]

    def is_known(self) -> bool:
        xs, zs = ({*range(self.low[axis], self.high[axis], 16), self.high[axis]} for axis in (0, 2))
        return all(self.terrain.knows((x, 0, z)) for x in xs for z in zs)

    def wanted(self, pos: Pos) -> int:
        return int(self._wanted[self._index(pos)]) if self._holds(pos) else KEEP

    def item(self, pos: Pos) -> str:
        """The item that places what belongs in a cell."""
        return _item(self.wanted(pos))

    def is_right(self, pos: Pos) -> bool:
        wanted = self.wanted(pos)
        return wanted == KEEP or bool(kinds()[wanted] == kinds()[self.terrain.state(*pos)])

    def has(self, flags: Flags, pos: Pos) -> bool:
        return self._holds(pos) and bool(flags[self._index(pos)])

    def layers(self, flags: Flags) -> list[int]:
        """The heights at which a cell is flagged, from the bottom up."""
        heights: list[int] = (np.flatnonzero(flags.any(axis=(1, 2))) + self.low[1]).tolist()
        return heights

    def cells(self, flags: Flags) -> Iterator[Pos]:
        """The flagged cells, from the bottom up."""
        for slab in self._slabs:
            yield from cells(flags[slab], shift(self.low, dy=slab.start))

    def first(self, flags: Flags) -> Pos | None:
        return next(self.cells(flags), None)

    def nearest(self, flags: Flags, point: Vec, y: int | None = None) -> Iterator[Pos | None]:
        """The flagged cells, or those at one height, nearest first, with a None for each long pause."""
        slabs = self._slabs if y is None else [slice(y - self.low[1], y - self.low[1] + 1)]
        east, up, south = np.subtract(point, self.low) - 0.5

        def ranked(slab: slice) -> Iterator[tuple[float, Pos | tuple[()]]]:
            if flags[slab].size > _SLAB / 8:
                yield max(slab.start - up, up - slab.stop + 1, 0) ** 2, ()
            ys, zs, xs = flags[slab].nonzero()
            squares = (xs - east) ** 2 + (ys + slab.start - up) ** 2 + (zs - south) ** 2
            for n in squares.argsort(kind="stable"):
                yield squares.item(n), shift(self.low, xs.item(n), ys.item(n) + slab.start, zs.item(n))

        return (pos or None for _, pos in heapq.merge(*(ranked(slab) for slab in slabs if flags[slab].any())))

    def bill(self, flags: Flags | None = None, layers: range | None = None) -> Gradual[Counter[str]]:
        """The items for the missing blocks, or for other cells. `layers` count from the lowest."""
        flags, bill = self.missing if flags is None else flags, Counter[str]()
        for slab in self._slabs if layers is None else [slice(layers.start, layers.stop)]:
            wanted, found = self._wanted[slab][flags[slab]], self._found[slab][flags[slab]]
            twice = blocks.mask_where("type", "double")[wanted] & (kinds()[found] + 1 != kinds()[wanted])
            states, counts = np.unique(np.concatenate([wanted, wanted[twice]]), return_counts=True)
            for state, count in zip(states.tolist(), counts.tolist(), strict=True):
                bill[_item(state)] += count
            yield 50 + len(wanted) // 20 + 2 * len(states)
        return bill

    def indoors(self) -> Iterator[Pos]:
        """The open cells that it has a block over."""
        roofed = np.zeros(self._wanted.shape[1:], np.bool_)
        for y in reversed(range(len(self._wanted))):
            is_open = roofed & (self._wanted[y] == blocks.AIR)
            yield from cells(is_open[np.newaxis], shift(self.low, dy=y))
            roofed |= self._to_place[y]

    def hollows(self) -> Gradual[list[Pos]]:
        """The empty cells between its lowest blocks and the ground, where the ground is close."""
        found: list[Pos] = []
        lowest = slice(FOOTING_DEPTH, FOOTING_DEPTH + 1)
        whole = self._to_place[lowest] & np.frombuffer(blocks.FULL, np.bool_)[self._wanted[lowest]]
        for pos in cells(whole, shift(self.low, dy=FOOTING_DEPTH)):
            under = [shift(pos, dy=-depth) for depth in range(1, FOOTING_DEPTH + 2)]
            solid = [bool(blocks.SOLID[self.terrain.state(*cell)]) for cell in under]
            found += under[: solid.index(True)] if any(solid) else []
            yield 6
        return found

    def _holds(self, pos: Pos) -> bool:
        return self.covers(pos) and self.low[1] <= pos[1] <= self.high[1]

    def _index(self, pos: Pos) -> Pos:
        return pos[1] - self.low[1], pos[2] - self.low[2], pos[0] - self.low[0]


def cells(flags: Flags, low: Pos) -> Iterator[Pos]:
    """The flagged cells of a box that starts at `low`."""
    ys, zs, xs = flags.nonzero()
    return zip((xs + low[0]).tolist(), (ys + low[1]).tolist(), (zs + low[2]).tolist(), strict=True)


@cache
def _item(state: int) -> str:
    return "water_bucket" if state == WATER_SOURCE else item_for_block(blocks.name_of(state)) or ""
