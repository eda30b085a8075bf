"""What the bot owes the land: blocks to take down, holes to cover, trees to finish and to plant again."""

import math
from collections import Counter
from typing import Literal

from cachetools import FIFOCache
from msgspec import Struct
from msgspec.structs import replace

from sapwood.behaviours.words import written
from sapwood.bridge.events import BlockChanged
from sapwood.game import blocks
from sapwood.game.falling import SAFE_FALL
from sapwood.game.geometry import SIDES, Pos, Vec, beside, shift
from sapwood.game.nature import NATURAL
from sapwood.game.terrain import Terrain
from sapwood.game.trunks import is_soil, sapling_of, trunk_of
from sapwood.mind.memory import Memory

Kind = Literal["block", "hole", "log", "stump"]
Landmark = Literal["hideout", "post", "mouth", "foot", "in the mine", "trip"]

_KEPT = 4000
_TRIES = 3
_BUSH = 2  # logs
_BURIED = 3  # blocks of ground overhead, under which nobody comes across a scaffold
_HEADROOM = 40
_LIDS = ("cobblestone", "cobbled_deepslate")  # those that are not natural
_ALIKE = {"grass_block": "dirt", "mycelium": "dirt"}  # what spreads over a scaffold


class Trace(Struct, frozen=True, omit_defaults=True):
    """`block` is what it laid, the log that still stands, or the sapling that is due.

    A hole is `at` what was the top of the ground, and may stay open while it is no deeper than `slack`.
    """

    kind: Kind
    at: Pos
    block: str = ""
    slack: int = 0
    tries: int = 0

    @property
    def key(self) -> str:
        return _key(self.kind, self.at)


class Traces:
    """Each is noted before the deed, and the terrain says whether it is still owed. All outlast a restart."""

    def __init__(self, terrain: Terrain, memory: Memory, where: str, *, kept: bool = True) -> None:
        """Where traces are not `kept`, it owes only its stations: in the Nether a bridge is the way back."""
        self._terrain, self._kept = terrain, kept
        self._traces = memory.shelf(f"traces{where}", Trace, _KEPT)
        self._landmarks = memory.shelf(f"landmarks{where}", tuple[int, int, int])
        self._dug: FIFOCache[Pos, None] = FIFOCache(_KEPT)
        self.of_mates: dict[str, Trace] = {}
        """What its team-mates owe. Their scaffolds are no more ground than its own are."""
        self.tidying = False
        """Whether it is making its rounds, which a glance at a player should not break off."""
        self.asked_for: Counter[str] = Counter()
        """What it last gathered, which is not for filling holes with."""

    def owed(self, near: Vec, within: float, kind: Kind | None = None) -> list[Trace]:
        """What is still to be put right within a distance on the map, oldest first."""
        found, centre = [], near[::2]
        for trace in list(self._traces.values()):
            if kind in (None, trace.kind) and math.dist(trace.at[::2], centre) <= within:
                if self.is_owed(trace):
                    found.append(trace)
                elif self._is_settled(trace):
                    del self._traces[trace.key]
        return found

    def out_of_view(self, near: Vec, within: float) -> list[Trace]:
        """What it cannot see and most likely still owes. A scrape or a stump is not counted."""
        return [
            trace
            for trace in self._traces.values()
            if trace.kind != "stump" and not trace.slack and math.dist(trace.at[::2], near[::2]) <= within
            if not self._terrain.knows(trace.at)
        ]

    def is_owed(self, trace: Trace) -> bool:
        terrain, pos = self._terrain, trace.at
        if trace.key not in self._traces or not terrain.knows(pos):
            return False
        if trace.kind == "hole":
            return self.opening(trace)[1] > trace.slack
        if trace.kind == "stump":
            state = terrain.state(*pos)
            free = blocks.REPLACEABLE[state] and not blocks.WATER[state]
            return bool(free) and is_soil(terrain, shift(pos, dy=-1))
        return _ALIKE.get(name := terrain.name(pos), name) == trace.block

    def opening(self, hole: Trace) -> tuple[Pos, int]:
        """The cell for a hole's lid, level with its highest side, and how deep the hole is from there."""
        x, top, z = hole.at
        floor = self._floor(x, top, z)
        sides = (beside(hole.at, side) for side in SIDES)
        rim = max(self._floor(*side, lowest=floor) for side in sides) if floor < top else top
        return (x, rim, z), rim - floor

    def is_dug_out(self, pos: Pos) -> bool:
        """Whether a cell lies in a hole, its own or a team-mate's, that is open to the sky."""
        hole = self._known("hole", pos)
        return hole is not None and self._floor(*hole.at) <= pos[1] <= hole.at[1]

    def was_ground(self, pos: Pos) -> bool:
        """Whether it or a team-mate dug a cell, so that a block there only puts the ground back."""
        hole = self._known("hole", pos)
        return (hole is not None and pos[1] <= hole.at[1]) or pos in self._dug

    def is_laid(self, pos: Pos) -> bool:
        return self._known("block", pos) is not None

    def is_stump(self, pos: Pos) -> bool:
        return _key("stump", pos) in self._traces

    def laying(self, pos: Pos, block: str, *, anywhere: bool = False) -> bool:
        """Note a block that is about to be laid, unless it fills a hole or nobody will see it."""
        if not anywhere and (not self._kept or self.was_ground(pos) or self.is_sunk(pos)):
            return False
        return self._note(Trace("block", pos, block))

    def digging(self, pos: Pos, slack: int = 0) -> bool:
        """Note that a block of the ground is about to be dug, if it is one that people could walk on."""
        if not self._kept:
            return False
        terrain, (x, top, z) = self._terrain, pos
        if not (self._is_ground(pos) and (NATURAL[terrain.state(*pos)] or terrain.name(pos) in _LIDS)):
            return False
        self._dug[pos] = None
        hole = self._traces.get(_key("hole", pos))
        if hole and top <= hole.at[1] and not self._is_settled(hole):  # One in a cave below gives way.
            return False
        while blocks.FALLS[terrain.state(x, top + 1, z)]:
            top += 1
        if any(self._is_ground((x, y, z)) for y in range(top + 1, (terrain.surface(x, z) or top) + 1)):
            room = [(x, top + 1, z), (x, top + 2, z)]
            if any(cell in self._dug or self._is_ground(cell) for cell in room):
                return False
            slack = SAFE_FALL  # In a cave, only a fall matters.
        else:
            while top < pos[1] + SAFE_FALL and self._is_walled((x, top + 1, z)):
                top += 1  # It is deepening a pit, whose lid belongs at the top.
        return self._note(Trace("hole", (x, top, z), slack=slack))

    def felling(self, log: Pos) -> bool:
        """Note the whole of the tree from which a log is about to be taken."""
        if _key("log", log) in self._traces or self.is_laid(log):
            return False
        name, trunk = self._terrain.name(log), trunk_of(self._terrain, log)
        for pos in trunk.logs:
            self._note(Trace("log", pos, name))
        if len(trunk.logs) > _BUSH and (sapling := sapling_of(name)):
            for pos in trunk.stumps:
                self._note(Trace("stump", pos, sapling))
        return True

    def failed(self, trace: Trace) -> None:
        """Note a try that came to nothing. After a few, the trace is written off."""
        if (noted := self._traces.get(trace.key)) and noted.tries + 1 < _TRIES:
            self._traces[trace.key] = replace(noted, tries=noted.tries + 1)
        else:
            self.forget(trace)

    def forget(self, trace: Trace) -> None:
        self._traces.pop(trace.key, None)

    def observe(self, change: BlockChanged, *, own_dig: bool) -> None:
        """A block that has gone is no longer its own, and nor is a scrape that someone else digs on in."""
        if not blocks.SOLID[change.before] or blocks.SOLID[change.after]:
            return
        self.of_mates.pop(_key("block", change.at), None)
        self._traces.pop(_key("block", change.at), None)
        self._traces.pop(_key("log", change.at), None)
        hole = self._traces.get(_key("hole", change.at))
        if hole and hole.slack and change.at == shift(hole.at, dy=-1) and not own_dig:
            self.forget(hole)

    def is_buried(self, pos: Pos, depth: int = _BURIED) -> bool:
        x, y, z = pos
        overhead = self._terrain.shaft(x, z, y + 1, y + _HEADROOM)
        return sum([NATURAL[state] and blocks.OPAQUE[state] for state in overhead]) >= depth

    def is_sunk(self, pos: Pos) -> bool:
        """Whether a cell is out of sight: deep down, or in a tunnel or a shaft."""
        if self.is_buried(pos, depth=1 if pos in self._dug or shift(pos, dy=1) in self._dug else _BURIED):
            return True
        return sum(self.is_buried(beside(pos, side)) for side in SIDES) >= len(SIDES) - 1

    def landmark(self, name: Landmark) -> Pos | None:
        return self._landmarks.get(name)

    def mark(self, name: Landmark, pos: Pos | None) -> None:
        if pos is None:
            self._landmarks.pop(name, None)
        else:
            self._landmarks[name] = pos

    def _is_settled(self, trace: Trace) -> bool:
        """Whether one that is not owed now never will be. A shallow hole may yet be dug deeper."""
        if not self._terrain.knows(trace.at):
            return False
        if trace.kind == "hole":
            return self._floor(*trace.at) == trace.at[1]
        return trace.kind != "stump" or not (_key("log", trace.at) in self._traces or self.is_laid(trace.at))

    def _known(self, kind: Kind, pos: Pos) -> Trace | None:
        return self._traces.get(key := _key(kind, pos)) or self.of_mates.get(key)

    def _note(self, trace: Trace) -> bool:
        self._traces[trace.key] = trace
        return True

    def _floor(self, x: int, top: int, z: int, lowest: int | None = None) -> int:
        """The height of what stops a fall from above `top`."""
        state, lowest = self._terrain.state, top - _HEADROOM if lowest is None else lowest
        for y in range(top, lowest, -1):
            if blocks.SOLID[found := state(x, y, z)] or blocks.WATER[found] or blocks.LAVA[found]:
                return y
        return lowest

    def _is_walled(self, pos: Pos) -> bool:
        sides = [beside(pos, side) for side in SIDES]
        return all(self._is_ground(side) and blocks.FULL[self._terrain.state(*side)] for side in sides)

    def _is_ground(self, pos: Pos) -> bool:
        state = self._terrain.state(*pos)
        firm = blocks.FULL[state] or blocks.WATER[state]
        return (
            bool(firm) and not blocks.name_of(state).endswith(("_leaves", "_log")) and not self.is_laid(pos)
        )


def _key(kind: Kind, pos: Pos) -> str:
    return f"hole {pos[0]} {pos[2]}" if kind == "hole" else f"{kind} {written(pos)}"
