"""What skills must keep in mind while they are interrupted: deaths, gifts, dead ends and sightings."""

import math
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from sapwood.behaviours.motor import Motor
from sapwood.bridge import Command, Handle, Senses
from sapwood.bridge.commands import Dig, Place, Use
from sapwood.bridge.events import BlockChanged, Collected, Died
from sapwood.game import blocks
from sapwood.game.claims import Claims
from sapwood.game.geometry import Pos, Vec, feet_cell
from sapwood.game.survey import Survey
from sapwood.game.terrain import ChunkKey, Terrain
from sapwood.mind import Mind
from sapwood.mind.shelf import Shelf

ITSELF = ""
"""Stands for the body among those who pick something up."""

_GLANCE_TICKS = 20
_WORTH_NOTING = 4  # blocks that a player moves before the memory of where they are is rewritten
_GRUDGE_TICKS = 6000
_GRUDGES_KEPT = 2048
_CHUNKS_KEPT = 4096
_PLAYERS_KEPT = 200
_CHESTS_KEPT = 1000
_DIMENSIONS = 3
_DIGS_KEPT = 8
_PUT_BACK_TICKS = 40  # a server that undoes a dig does so at once


@dataclass
class Grave:
    """Where the body's things fell, and how often it has died since."""

    at: Vec
    dimension: str
    tick: int
    setbacks: int = 0


class Fieldwork:
    """An agent's `ctx.fieldwork`. The shelves among its fields also outlast a restart."""

    def __init__(self, terrain: Terrain, mind: Mind, motor: Motor, claims: Claims) -> None:
        self.survey = Survey(terrain)
        self.grave: Grave | None = None
        self.takers: dict[str, Counter[str]] = {}
        """For each item that it has offered, who has picked up how many."""
        self.needed: frozenset[str] = frozenset()
        """What the work in hand calls for, which is therefore not junk."""
        self.fallow: tuple[Pos, str] | None = None
        """A cell that it has reaped and not yet sown again, with its crop."""
        self.meals = 0
        """How many things the body has eaten."""
        self.heading = 0.0
        self.visited: dict[ChunkKey, None] = {}
        self.last_seen = mind.memory.shelf("players last seen", tuple[str, Pos], _PLAYERS_KEPT)
        self.furnaces: Shelf[Pos] = mind.memory.shelf("loaded furnaces", tuple[int, int, int], _DIMENSIONS)
        """By dimension, the furnace that holds something of the agent's."""
        self.chests = mind.memory.shelf("chests allowed", bool, _CHESTS_KEPT)
        """The chests that it may take from, and whether it may do so unasked."""
        self._grudges: dict[Hashable, tuple[float, int]] = {}
        self._tick = 0
        self._belongings = 0
        self._claims = claims
        self._food = 0
        self._eating = False
        self._digs: dict[Pos, tuple[int, int] | None] = {}  # each with the state that went, and when
        motor.listeners.append(self._commanded)

    def observe(self, senses: Senses) -> None:
        """Call this every tick, whoever holds the body."""
        self._tick = senses.tick
        if self._eating and senses.me.food > self._food:
            self.meals, self._eating = self.meals + 1, False
        self._food = senses.me.food
        for event in senses.events:
            if type(event) is Collected and event.item in self.takers:
                taker = senses.entity(event.entity)
                name = ITSELF if event.entity == senses.me.id else (taker and taker.label) or "someone"
                self.takers[event.item][name.casefold()] += event.count
            elif type(event) is BlockChanged:
                self._claims.note_change(event.at)
                if event.at in self._digs:
                    self._watch_dig(event)
            elif type(event) is Died and event.entity == senses.me.id:
                self._mourn(event.at, senses)
        if senses.tick % _GLANCE_TICKS == 1:
            self._glance(senses)

    def blame(self, what: Hashable, share: float = 1.0) -> None:
        """Note that a block or an entity let it down. Once the shares make one, it is shunned for a while."""
        blame = self._blame(what) + share
        self._grudges.pop(what, None)
        self._grudges[what] = blame, self._tick + _GRUDGE_TICKS
        if len(self._grudges) > _GRUDGES_KEPT:
            del self._grudges[next(iter(self._grudges))]

    def forgive(self, what: Hashable) -> None:
        self._grudges.pop(what, None)

    def shuns(self, what: Hashable) -> bool:
        return what in self._grudges and self._blame(what) >= 1

    def _blame(self, what: Hashable) -> float:
        blame, until = self._grudges.get(what, (0.0, 0))
        return blame if self._tick < until else 0.0

    def _commanded(self, handle: Handle, command: Command | None) -> None:
        if isinstance(command, Use):
            self._eating = command.target is None and not command.hold
        if isinstance(command, Dig | Place):
            self._digs.pop(command.at, None)
        if isinstance(command, Dig):
            self._digs[command.at] = None
            if len(self._digs) > _DIGS_KEPT:
                del self._digs[next(iter(self._digs))]

    def _watch_dig(self, change: BlockChanged) -> None:
        went = self._digs[change.at]
        if went is None:
            self._digs[change.at] = change.before, self._tick
        elif change.after == went[0] and self._tick - went[1] <= _PUT_BACK_TICKS:
            if not blocks.FALLS[change.after]:
                self._claims.refuse(change.at)
            else:  # or more sand has slid in, so it gets a few tries
                self.blame(change.at, 1 / _DIGS_KEPT)

    def _mourn(self, at: Vec, senses: Senses) -> None:
        if self.grave is not None:
            self.grave.setbacks += 1
        if self._belongings > (1 if self.grave else 0):
            self.grave = Grave(at, senses.dimension, senses.tick, self.grave.setbacks if self.grave else 0)

    def _glance(self, senses: Senses) -> None:
        self._belongings = len(senses.inventory.counts)
        x, _, z = feet_cell(senses.me.position)
        self.visited[x >> 4, z >> 4] = None
        if len(self.visited) > _CHUNKS_KEPT:
            del self.visited[next(iter(self.visited))]
        for entity in senses.entities:
            if entity.kind == "player" and entity.label:
                name, here = entity.label.casefold(), feet_cell(entity.position)
                known = self.last_seen.get(name)
                if known is None or known[0] != senses.dimension or math.dist(known[1], here) > _WORTH_NOTING:
                    self.last_seen[name] = senses.dimension, here
