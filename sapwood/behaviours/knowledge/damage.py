"""What explosions have taken out of the bot's own house, field and pen, and out of the ground by them."""

import math
from collections import deque

from msgspec import Struct

from sapwood.behaviours.knowledge.traces import Traces
from sapwood.behaviours.knowledge.works import OwnStructure, Works
from sapwood.behaviours.words import written
from sapwood.bridge.events import BlockChanged, Sounded
from sapwood.game import blocks
from sapwood.game.geometry import Pos, Vec, centre
from sapwood.game.nature import BUILT, GROUND
from sapwood.game.terrain import Terrain
from sapwood.mind.memory import Memory

_KEPT_UP = ("house", "shelter", "farm", "pen", "chest")
_SOIL = frozenset((*GROUND, "farmland"))
_KEPT, _RECENT = 1024, 256
_BLAST = 8  # blocks
_AT_ONCE = 10  # ticks between a bang and the changes that it explains, which may come in either order
_CLOSE_BY = 6


class Breach(Struct, frozen=True):
    """The block that belongs in a cell, by name, since a state's number differs between versions."""

    at: Pos
    block: str
    properties: dict[str, str] = {}


class Damage:
    """It outlasts a restart. What a player breaks, or a command removes, is no damage."""

    def __init__(self, terrain: Terrain, memory: Memory, where: str, works: Works, traces: Traces) -> None:
        self._terrain, self._works, self._traces = terrain, works, traces
        self._breaches = memory.shelf(f"damage{where}", Breach, _KEPT)
        self._recent: deque[tuple[int, BlockChanged]] = deque(maxlen=_RECENT)
        self._blast: tuple[Vec, int] | None = None

    def observe(self, change: BlockChanged, tick: int) -> None:
        """Call this for a change that was nobody's work, before the traces hear of it."""
        if change.before != change.after and not self._traces.is_laid(change.at):
            self._recent.append((tick, change))
            self._explain(tick)

    def hear(self, sound: Sounded, tick: int) -> None:
        if sound.sound == "entity.generic.explode":
            self._blast = sound.at, tick
            self._explain(tick)

    def breaches(self, near: Vec, within: float) -> list[Breach]:
        """The cells in view that are still empty. One that has been filled, or built over, is forgotten."""
        found = []
        for breach in list(self._breaches.values()):
            if math.dist(breach.at, near) <= within and self._terrain.knows(breach.at):
                if blocks.REPLACEABLE[self._terrain.state(*breach.at)] and self._kept_up(breach.at):
                    found.append(breach)
                else:
                    del self._breaches[written(breach.at)]
        return found

    def _explain(self, tick: int) -> None:
        if self._blast is None or tick - self._blast[1] > _AT_ONCE:
            return
        at, heard = self._blast
        for when, change in self._recent:
            if heard - when <= _AT_ONCE and math.dist(centre(change.at), at) <= _BLAST:
                self._note(change)
        self._recent.clear()

    def _note(self, change: BlockChanged) -> None:
        pos, name = change.at, blocks.name_of(change.before)
        if not (blocks.REPLACEABLE[change.after] and (near := self._kept_up(pos))):
            return
        is_solid = blocks.SOLID[change.before]
        is_part = any(each.holds(pos) and name in each.names and each.name != "farm" for each in near)
        if is_part and (is_solid or BUILT[change.before]):
            values = blocks.properties(change.before)
            self._breaches[written(pos)] = Breach(
                pos, name, values | ({"open": "false"} if "open" in values else {})
            )
        elif is_solid and name in _SOIL:
            self._breaches[written(pos)] = Breach(pos, "dirt")

    def _kept_up(self, pos: Pos) -> list[OwnStructure]:
        return [each for each in self._works.structures(pos, _CLOSE_BY) if each.name in _KEPT_UP]
