"""What an agent may break: its own scaffolds, wild ground and real trees, and never what looks built."""

import functools
import itertools
import math
from collections import deque
from collections.abc import Iterable, Iterator, MutableMapping

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import FACES, Pos, corners, shift
from sapwood.game.nature import BUILT, NATURAL, TRUNKS
from sapwood.game.terrain import MIN_Y, Terrain

Region = tuple[Pos, Pos]

_WALL_MARGIN = 1  # ground that touches a structure is part of it
_DOOR_MARGIN = 6  # and a door marks a house, even one of dirt or stone
_CUBE = 8  # margins are worked out for cubes of this side, which with a door's margin lie in four chunks
_LARGEST_TREE = 400
_WALL_RUN = 3  # logs in a row on the ground; no trunk is wider than two
_REFUSALS_KEPT, _REFUSALS_FOR_AN_AREA, _REFUSED_AREA = 256, 3, 8
_TREES_KEPT = 4096
_AROUND = [offset for offset in itertools.product((-1, 0, 1), repeat=3) if any(offset)]
_FURNITURE = ("crafting_table", "furnace", "chest", "barrel", "farmland", "dirt_path", "spawner")


class Claims:
    """`own` and `regions` are where it keeps the blocks that it may take back, and the protected regions."""

    def __init__(
        self,
        terrain: Terrain,
        protected: Iterable[Region] = (),
        own: MutableMapping[str, str] | None = None,
        regions: MutableMapping[str, Region] | None = None,
    ) -> None:
        self._terrain = terrain
        self._protected = [corners(*region) for region in protected]
        self._own = {} if own is None else own
        self._regions = {} if regions is None else regions
        self._off_limits: list[Region] | None = None
        self._refused: deque[Pos] = deque(maxlen=_REFUSALS_KEPT)
        self._tree_logs: set[Pos] = set()
        self._timber: set[Pos] = set()
        self._margins: dict[Pos, NDArray[np.bool_] | None] = {}

    def may_break(self, pos: Pos) -> bool:
        """Whether a block may be dug, to get past it or for what it drops."""
        if not self.may_alter(pos):
            return False
        x, y, z = pos
        state = self._terrain.state(x, y, z)
        if _is_trunk(state):
            return self.owns(pos) or self._is_tree(pos)
        if BUILT[state]:
            return self.owns(pos)
        return _is_wild(state) or not self._beside_a_building(pos) or self.owns(pos)

    def may_alter(self, pos: Pos) -> bool:
        """Whether a cell is outside every protected region, and the server has not refused it."""
        x, y, z = pos
        if self._off_limits is None:
            self._off_limits = [*self._protected, *self._regions.values()]
        for low, high in self._off_limits:
            if low[0] <= x <= high[0] and low[1] <= y <= high[1] and low[2] <= z <= high[2]:
                return False
        if not self._refused:
            return True
        nearby = sum(math.dist(pos, refused) <= _REFUSED_AREA for refused in self._refused)
        return nearby < _REFUSALS_FOR_AN_AREA and pos not in self._refused

    def protect(self, corner: Pos, opposite: Pos) -> None:
        """Keep out of a region from now on, corners included."""
        low, high = corners(corner, opposite)
        self._regions[f"{_key(low)} {_key(high)}"] = low, high
        self._off_limits = None

    def refuse(self, pos: Pos) -> None:
        """Note that the server would not have this block broken. A few together rule out the area."""
        if pos not in self._refused:
            self._refused.append(pos)

    def own(self, pos: Pos) -> None:
        """Note that the agent put this block here for its own use, and may take it back."""
        self._own[_key(pos)] = self._terrain.name(pos)

    def disown(self, pos: Pos) -> None:
        self._own.pop(_key(pos), None)

    def owns(self, pos: Pos) -> bool:
        key = _key(pos)
        return key in self._own and self._own[key] == self._terrain.name(pos)

    def note_change(self, pos: Pos) -> None:
        """A log that is laid where a tree stood is no part of that tree."""
        self._tree_logs.discard(pos)

    def look_again(self) -> None:
        """Forget which ground looked built, since anyone may have built since."""
        self._off_limits = None
        if self._margins or self._timber:
            self._margins.clear()
            self._timber.clear()

    def _beside_a_building(self, pos: Pos) -> bool:
        x, y, z = pos
        corner = x & -_CUBE, y & -_CUBE, z & -_CUBE
        if corner not in self._margins:
            self._margins[corner] = self._margin(corner)
        margin = self._margins[corner]
        return margin is not None and bool(margin[y % _CUBE, z % _CUBE, x % _CUBE])

    def _margin(self, corner: Pos) -> NDArray[np.bool_] | None:
        """Which cells of a cube lie close to a structure, or None if none does."""
        near = None
        for pos, reach in self._structures_around(corner):
            x, y, z = pos[0] - corner[0], pos[1] - corner[1], pos[2] - corner[2]
            if -reach <= min(x, y, z) and max(x, y, z) < _CUBE + reach and not self.owns(pos):
                if near is None:
                    near = np.zeros((_CUBE, _CUBE, _CUBE), np.bool_)
                near[tuple(slice(max(at - reach, 0), at + reach + 1) for at in (y, z, x))] = True
        return near

    def _structures_around(self, corner: Pos) -> Iterator[tuple[Pos, int]]:
        """The built blocks in and around a cube, each with its margin."""
        (x, y, z), before, after = corner, -_DOOR_MARGIN, _CUBE - 1 + _DOOR_MARGIN
        for key in itertools.product(
            ((x + before) >> 4, (x + after) >> 4), ((z + before) >> 4, (z + after) >> 4)
        ):
            if column := self._terrain.column(key):
                for index in column.where(_structural(), y + before, y + after).tolist():
                    pos = key[0] * 16 + index % 16, MIN_Y + index // 256, key[1] * 16 + index // 16 % 16
                    yield pos, _margins().item(column.cells[index])

    def _is_tree(self, pos: Pos) -> bool:
        """Whether a log belongs to a trunk with wild leaves, rather than to a wall or a post."""
        if pos not in self._tree_logs and pos not in self._timber:
            logs = self._joined_logs(pos)
            if len(logs) < _LARGEST_TREE and self._looks_grown(logs):
                # Remembered, because a half-felled tree no longer looks like one.
                if len(self._tree_logs) > _TREES_KEPT:
                    self._tree_logs.clear()
                self._tree_logs |= logs
            else:
                self._timber |= logs
        return pos in self._tree_logs

    def _joined_logs(self, first: Pos) -> set[Pos]:
        state, trunk = self._terrain.state, blocks.block_of(self._terrain.state(*first)).states
        logs, edge = {first}, [first]
        while edge and len(logs) < _LARGEST_TREE:
            x, y, z = edge.pop()
            for dx, dy, dz in _AROUND:
                if state(x + dx, y + dy, z + dz) in trunk and (log := (x + dx, y + dy, z + dz)) not in logs:
                    logs.add(log)
                    edge.append(log)
        return logs

    def _looks_grown(self, logs: set[Pos]) -> bool:
        state = self._terrain.state
        touched = {shift(log, *offset) for log in logs for offset in FACES.values()} - logs
        if any(_margins()[state(*pos)] and not self.owns(pos) for pos in touched):
            return False
        rooted = {
            log for log in logs if shift(log, dy=-1) in touched and blocks.OPAQUE[state(*shift(log, dy=-1))]
        }
        for dx, dz in (1, 0), (0, 1):
            if any(all(shift(log, dx * n, 0, dz * n) in rooted for n in range(_WALL_RUN)) for log in rooted):
                return False
        crown = ("_leaves", "_wart_block")
        return any(NATURAL[state(*pos)] and self._terrain.name(pos).endswith(crown) for pos in touched)


@functools.cache
def _margins() -> NDArray[np.uint8]:
    """By state, how far around a block the ground counts as part of a building."""
    structural = np.frombuffer(BUILT, np.bool_) & np.frombuffer(blocks.SOLID, np.bool_)
    margins = (structural & ~blocks.mask([*_FURNITURE, "barrier"])).astype(np.uint8) * np.uint8(_WALL_MARGIN)
    margins[blocks.mask(name for name in blocks.BLOCKS if name.endswith("_door"))] = _DOOR_MARGIN
    return margins


@functools.cache
def _structural() -> bytes:
    return (_margins() > 0).tobytes()


@functools.cache
def _is_trunk(state: int) -> bool:
    return blocks.name_of(state) in TRUNKS


@functools.cache
def _is_wild(state: int) -> bool:
    """Whether a block is no part of a building, even one that it touches."""
    return not blocks.SOLID[state] or blocks.name_of(state).endswith(("_ore", "_leaves"))


def _key(pos: Pos) -> str:
    return f"{pos[0]} {pos[1]} {pos[2]}"
