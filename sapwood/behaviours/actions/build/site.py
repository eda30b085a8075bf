"""A blueprint laid over the world: what belongs in each cell, and where the world differs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.blueprints.blueprint import KEEP
from sapwood.game.geometry import Pos, shift
from sapwood.game.items import item_for_block
from sapwood.game.placement.clicks import aims
from sapwood.game.terrain import States, Terrain

FOOTING_DEPTH = 3
_TURF = ("dirt", "grass_block", "podzol", "mycelium", "dirt_path", "farmland")
_EMPTY = ("air", "cave_air", "void_air", "water", "lava", "bubble_column", "fire", "soul_fire")


@cache
def _kinds() -> NDArray[np.uint16]:
    """By state, a number that is the same for states which count as the same block."""
    sizes = [len(block.states) for block in blocks.BLOCKS.values()]
    kinds = np.repeat([block.first_state for block in blocks.BLOCKS.values()], sizes).astype(np.uint16)
    kinds[blocks.mask_where("type", "double")] += 1
    kinds[blocks.mask(_TURF)] = blocks.state("dirt")
    kinds[blocks.mask(_EMPTY)] = blocks.AIR
    return kinds


@cache
def _second_halves() -> NDArray[np.bool_]:
    """What appears by itself when the first half of a door, bed or tall plant is placed."""
    return blocks.mask_where("half", "upper") | blocks.mask_where("part", "head")


def _within_means(state: int) -> int:
    """The nearest that a survival player can place: dirt for turf, and nothing for water or a spawner."""
    name = blocks.name_of(state)
    if name in _TURF:
        return blocks.state("dirt")
    if name.startswith("potted_") or name.endswith("_cauldron"):
        return blocks.state(item_for_block(name) or name)
    unobtainable = blocks.BLOCKS[name].hardness is None or name.endswith("spawner")
    return state if state in (blocks.AIR, KEEP) or (aims(state) and not unobtainable) else KEEP


class Site:
    """`footing` are cells under the blueprint to fill with dirt, so that it does not hang in the air."""

    def __init__(
        self, terrain: Terrain, blueprint: Blueprint, corner: Pos, footing: Iterable[Pos] = ()
    ) -> None:
        self.terrain = terrain
        self.level = corner[1] + blueprint.sunk
        """The height that one walks at outside."""
        width, height, length = blueprint.size
        self.low = shift(corner, dy=-FOOTING_DEPTH)
        self.high = shift(corner, width - 1, height - 1, length - 1)
        palette, indices = np.unique(blueprint.states, return_inverse=True)
        drawn = np.array([_within_means(state) for state in palette.tolist()], np.uint16)[indices]
        self.left_out = int(
            (drawn.reshape(blueprint.states.shape) == KEEP).sum() - (blueprint.states == KEEP).sum()
        )
        """How many of the blueprint's blocks no player can place."""
        self._wanted: States = np.full((height + FOOTING_DEPTH, length, width), KEEP, np.uint16)
        self._wanted[FOOTING_DEPTH:] = drawn.reshape(blueprint.states.shape)
        for pos in footing:
            self._wanted[self._index(pos)] = blocks.state("dirt")
        self._wanted_kinds = _kinds()[self._wanted]
        self._matters = self._wanted != KEEP
        self._to_place = self._matters & (self._wanted_kinds != blocks.AIR) & ~_second_halves()[self._wanted]
        self.total = int(self._to_place.sum())
        """How many blocks there are to place in all."""

    def covers(self, pos: Pos) -> bool:
        """Whether a cell is within its outline as seen from above."""
        return self.low[0] <= pos[0] <= self.high[0] and self.low[2] <= pos[2] <= self.high[2]

    def is_known(self) -> bool:
        xs, zs = ({*range(self.low[axis], self.high[axis], 16), self.high[axis]} for axis in (0, 2))
        return all(self.terrain.knows((x, 0, z)) for x in xs for z in zs)

    def wanted(self, pos: Pos) -> int:
        inside = self.covers(pos) and self.low[1] <= pos[1] <= self.high[1]
        return int(self._wanted[self._index(pos)]) if inside else KEEP

    def item(self, pos: Pos) -> str:
        """The item that places what belongs in a cell."""
        return item_for_block(blocks.name_of(self.wanted(pos))) or ""

    def is_right(self, pos: Pos) -> bool:
        wanted = self.wanted(pos)
        return wanted == KEEP or bool(_kinds()[wanted] == _kinds()[self.terrain.state(*pos)])

    def missing(self) -> NDArray[np.intp]:
        """The cells, as rows of x, y and z from the bottom up, where a block is yet to be placed."""
        return self._cells(self._to_place & (self._found_kinds() != self._wanted_kinds))

    def in_the_way(self) -> NDArray[np.intp]:
        """The cells that hold something which has to be dug out."""
        found = self.terrain.box(self.low, self.high)
        kinds = _kinds()[found]
        yields = np.frombuffer(blocks.REPLACEABLE, np.bool_)[found] & self._to_place
        half_a_slab = blocks.mask_where("type", "double")[self._wanted] & (kinds + 1 == self._wanted_kinds)
        wrong = self._matters & (kinds != self._wanted_kinds) & (kinds != blocks.AIR)
        return self._cells(wrong & ~yields & ~half_a_slab)

    def ajar(self) -> NDArray[np.intp]:
        """The doors, trapdoors and gates that are open and should be shut, or the other way round."""
        found, is_open = self.terrain.box(self.low, self.high), blocks.mask_where("open", "true")
        by_hand = ~blocks.mask(["iron_door", "iron_trapdoor", "barrel"])[found]
        right = self._to_place & (_kinds()[found] == self._wanted_kinds)
        return self._cells(right & by_hand & (is_open[found] != is_open[self._wanted]))

    def materials(self) -> Iterator[str]:
        """An item for each placing that is still to do, from the bottom up."""
        for pos in cells(self.missing()):
            yield (item := self.item(pos))
            if blocks.mask_where("type", "double")[self.wanted(pos)] and self.terrain.name(pos) != item:
                yield item

    def bill(self) -> Counter[str]:
        return Counter(self.materials())

    def hollows(self) -> list[Pos]:
        """The empty cells between its lowest blocks and the ground, where the ground is close."""
        found = []
        lowest = self._to_place & np.frombuffer(blocks.FULL, np.bool_)[self._wanted]
        lowest[FOOTING_DEPTH + 1 :] = False
        for pos in cells(self._cells(lowest)):
            under = [shift(pos, dy=-depth) for depth in range(1, FOOTING_DEPTH + 2)]
            solid = [bool(blocks.SOLID[self.terrain.state(*cell)]) for cell in under]
            found += under[: solid.index(True)] if any(solid) else []
        return found

    def _found_kinds(self) -> NDArray[np.uint16]:
        kinds: NDArray[np.uint16] = _kinds()[self.terrain.box(self.low, self.high)]
        return kinds

    def _index(self, pos: Pos) -> Pos:
        return pos[1] - self.low[1], pos[2] - self.low[2], pos[0] - self.low[0]

    def _cells(self, flags: NDArray[np.bool_]) -> NDArray[np.intp]:
        found: NDArray[np.intp] = np.argwhere(flags)[:, [2, 0, 1]] + self.low
        return found


def cells(rows: NDArray[np.intp]) -> list[Pos]:
    return [(x, y, z) for x, y, z in rows.tolist()]
