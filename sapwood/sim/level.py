"""One dimension of a world: the state that its blocks and entities share. `World` is its public face."""

import math
from collections.abc import Callable, Hashable
from typing import Protocol

from sapwood.bridge.events import BlockChanged, Event, Sounded
from sapwood.game.blocks import LIGHT
from sapwood.game.dimensions import Dimension
from sapwood.game.geometry import Pos, Vec, in_box, shift
from sapwood.game.terrain import MAX_Y, MIN_Y, ChunkKey, Column
from sapwood.sim.blocks import switches, updates
from sapwood.sim.blocks.containers import Container
from sapwood.sim.chunks import Chunks
from sapwood.sim.entities.dropped import Dropped
from sapwood.sim.entities.living import Living
from sapwood.sim.generation import Herd
from sapwood.sim.light import LightLevels
from sapwood.sim.mobs.kinds import create
from sapwood.sim.mobs.mob import Mob
from sapwood.sim.mobs.paths import Pathways
from sapwood.sim.mobs.spawning import Spawner
from sapwood.sim.players.avatar import Avatar
from sapwood.sim.sectors import Sectors
from sapwood.sim.server import Server
from sapwood.sim.structures.furnishing import furnish
from sapwood.sim.structures.structure import Structures

EARSHOT = 16


class ChunkSource(Protocol):
    """Where a level's chunks come from: a seed, a flat plain or a save."""

    @property
    def spawn(self) -> Pos: ...

    @property
    def structures(self) -> Structures: ...

    def column(self, key: ChunkKey) -> Column | None:
        """None where there is no land, which is a wall."""

    def biome(self, x: int, z: int) -> str | None: ...

    def is_buried(self, pos: Pos, reach: int) -> bool:
        """True only if no cell within `reach` comes with the sky over it."""

    def animals(self, key: ChunkKey) -> tuple[Herd, ...]: ...


class Level:
    def __init__(self, server: Server, dimension: Dimension, generator: ChunkSource) -> None:
        self.server, self.dimension, self.generator = server, dimension, generator
        self.difficulty, self.random, self.ids = server.difficulty, server.random, server.ids
        self.clock, self.log, self.chat = server.clock, server.log, server.chat
        self.spawner = Spawner(self)
        self.sectors = Sectors(self.discover)
        self.chunks = Chunks(generator.column, lambda key: bool(self.sectors.views_of(key)))
        self.terrain = self.chunks.terrain
        self.light = LightLevels(self.terrain)
        self.paths = Pathways(self.terrain)
        self.edits = 0
        self.players: list[Avatar] = []
        """Those who are in this dimension."""
        self.parts: dict[int, Living] = {}
        """By id, what can be hit though it is in no sector: the parts of dragons."""
        self.containers: dict[Pos, Container] = {}
        self.nests: dict[Pos, list[Callable[[], None]]] = {}
        """For each bee that is in a nest, what brings it out."""
        self.drops: dict[ChunkKey, list[Dropped]] = {}
        """Dropped stacks, under each small square from which they could be picked up."""
        self.protected: list[tuple[Pos, Pos]] = []
        self._pending: set[Hashable] = set()

    def discover(self, key: ChunkKey) -> None:
        """A chunk has come into someone's view for the first time."""
        self.spawner.populate(key)
        furnish(self, self.generator.structures.furnishings(key))

    def may_be_built_on(self, key: ChunkKey) -> bool:
        """False for a chunk that is surely as it was generated."""
        return not self.chunks.is_untouched(key)

    def summon(self, mob: str, at: Vec) -> Mob:
        return create(self, mob, at)

    def prepare(self, low: Pos, high: Pos) -> None:
        """A scene is about to use the cells between two corners, whether or not anyone has seen them."""

    def once(self, key: Hashable, ticks: int, job: Callable[[], object]) -> None:
        """Schedule a job, unless one with the same key is already waiting."""

        def run() -> None:
            self._pending.remove(key)
            job()

        if key not in self._pending:
            self._pending.add(key)
            self.clock.after(ticks, run)

    def tell(self, event: Event, at: Vec, *, within: float | None = None, but: Avatar | None = None) -> None:
        """Send an event to the players who have a place in view."""
        self.log.append((self.clock.tick, event))
        for view in self.sectors.views_of((math.floor(at[0]) >> 4, math.floor(at[2]) >> 4)):
            if view.player is not but and (within is None or math.dist(at, view.player.position) <= within):
                view.events.append(event)

    def announce(self, event: Event, *, but: Avatar | None = None) -> None:
        """Send an event to everyone on the server."""
        self.log.append((self.clock.tick, event))
        for player in self.server.players:
            if player is not but:
                player.view.events.append(event)

    def sound(self, name: str, at: Vec, volume: float = 1, *, but: Avatar | None = None) -> None:
        """A client makes the sounds of its own actions, so the server leaves that player out."""
        self.tell(Sounded(name, at), at, within=EARSHOT * volume, but=but)

    def is_protected(self, pos: Pos) -> bool:
        return any(in_box(pos, low, high) for low, high in self.protected)

    def set_block(self, pos: Pos, state: int) -> None:
        """Change one cell, and let everything around it respond."""
        before = self.terrain.state(*pos)
        if before == state or not MIN_Y <= pos[1] <= MAX_Y:
            return
        self.terrain.set(pos, state)
        if LIGHT[before] or LIGHT[state]:
            self.light.note(pos, state)
        self.tell(BlockChanged(pos, before, state), pos)
        self.note_change(pos, pos)
        updates.after_change(self, pos, before, state)

    def tread(self, pos: Pos) -> None:
        """Someone may have come on to a plate or a tripwire."""
        switches.tread(self, pos)

    def note_change(self, low: Pos, high: Pos) -> None:
        """Alert whatever might rest on or move through the cells between two corners."""
        self.edits += 1
        self.paths.forget(low if low == high else None)
        for thing in self.sectors.within(shift(low, -2, -5, -2), shift(high, 3, 6, 3)):
            thing.disturb()
