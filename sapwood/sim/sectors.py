"""Who is where, and who is told of it: the spatial index, by chunk."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from sapwood.bridge.events import Event
from sapwood.bridge.senses import Entity
from sapwood.game.geometry import Vec
from sapwood.game.terrain import ChunkKey, Column, Terrain

if TYPE_CHECKING:
    from sapwood.sim.entities.thing import Thing
    from sapwood.sim.players.avatar import Avatar

VIEW_DISTANCE = 5
"""In chunks, each way from the one that a player stands in."""


class Sector:
    """The things in one chunk, and the players who have it in view."""

    __slots__ = ("east", "key", "north", "south", "things", "views", "west")

    def __init__(self, key: ChunkKey) -> None:
        self.key = key
        self.west, self.north = key[0] * 16.0, key[1] * 16.0
        self.east, self.south = self.west + 16, self.north + 16
        self.things: dict[int, Thing] = {}
        self.views: list[View] = []


class View:
    """What a server would have sent one player: nearby chunks, the things in them, and events."""

    __slots__ = ("_places", "_seen", "_shown", "_world", "events", "keys", "player", "terrain")

    def __init__(self, player: Avatar, world: Terrain) -> None:
        self.player = player
        self.terrain = Terrain(self._sent)
        self.keys: set[ChunkKey] = set()
        self.events: list[Event] = []
        self._world = world
        self._seen: list[Entity] = []
        self._places: dict[int, int] = {}
        self._shown: tuple[Entity, ...] | None = None

    @property
    def entities(self) -> tuple[Entity, ...]:
        if self._shown is None:
            self._shown = tuple(self._seen)
        return self._shown

    def see(self, entity: Entity) -> None:
        self._shown = None
        if (place := self._places.get(entity.id)) is None:
            self._places[entity.id] = len(self._seen)
            self._seen.append(entity)
        else:
            self._seen[place] = entity

    def lose_sight_of(self, thing: Thing) -> None:
        """The last entity fills the gap, so that the rest keep their places and are seen to be unchanged."""
        if (place := self._places.pop(thing.id, None)) is not None:
            self._shown, last = None, self._seen.pop()
            if last.id != thing.id:
                self._seen[place], self._places[last.id] = last, place

    def turn_to(self, world: Terrain) -> None:
        """Be sent another dimension's chunks from now on. It must have none of the last one's."""
        self._world = world

    def _sent(self, key: ChunkKey) -> Column | None:
        return self._world.column(key) if key in self.keys else None


class Sectors:
    """`discover` is called for a chunk the first time that anyone has it in view."""

    def __init__(self, discover: Callable[[ChunkKey], None]) -> None:
        self.things: dict[int, Thing] = {}
        self.changed: dict[int, Thing] = {}
        """The things whose watchers have yet to be shown their new state."""
        self._sectors: dict[ChunkKey, Sector] = {}
        self._discovered: set[ChunkKey] = set()
        self._discover = discover

    def views_of(self, key: ChunkKey) -> list[View]:
        sector = self._sectors.get(key)
        return sector.views if sector else []

    def add(self, thing: Thing) -> Sector:
        """File a thing under the chunk that it is in."""
        sector = self._sector((math.floor(thing.x) >> 4, math.floor(thing.z) >> 4))
        self.things[thing.id] = self.changed[thing.id] = sector.things[thing.id] = thing
        return sector

    def remove(self, thing: Thing) -> None:
        del self.things[thing.id]
        self.changed.pop(thing.id, None)
        self._unfile(thing, thing.sector.views)

    def refile(self, thing: Thing) -> Sector:
        """Follow a thing that has left its chunk."""
        sector = self.add(thing)
        self._unfile(thing, [view for view in thing.sector.views if sector.key not in view.keys])
        return sector

    def within(self, low: Vec, high: Vec) -> Iterator[Thing]:
        """The things whose feet are in a box. They may be removed meanwhile."""
        for cx in range(math.floor(low[0]) >> 4, (math.floor(high[0]) >> 4) + 1):
            for cz in range(math.floor(low[2]) >> 4, (math.floor(high[2]) >> 4) + 1):
                if sector := self._sectors.get((cx, cz)):
                    yield from [
                        thing
                        for thing in sector.things.values()
                        if low[0] <= thing.x <= high[0]
                        and low[2] <= thing.z <= high[2]
                        and low[1] <= thing.y <= high[1]
                    ]

    def around(self, point: Vec, reach: float) -> Iterator[Thing]:
        x, y, z = point
        return self.within((x - reach, y - reach, z - reach), (x + reach, y + reach, z + reach))

    def centre_view(self, view: View, centre: ChunkKey | None) -> None:
        """Send a player the chunks around `centre`, and take back the others."""
        span = range(-VIEW_DISTANCE, VIEW_DISTANCE + 1)
        keys = {(centre[0] + dx, centre[1] + dz) for dx in span for dz in span} if centre else set()
        lost, gained = view.keys - keys, keys - view.keys
        view.keys = keys
        for key in sorted(lost):
            sector = self._sectors[key]
            sector.views.remove(view)
            view.terrain.columns.pop(key, None)
            for thing in list(sector.things.values()):
                view.lose_sight_of(thing)
                thing.notice()
            self._drop_if_empty(sector)
        for key in sorted(gained):
            sector = self._sector(key)
            sector.views.append(view)
            self.changed.update(sector.things)
            for thing in sector.things.values():
                thing.notice()
            if key not in self._discovered:
                self._discovered.add(key)
                self._discover(key)

    def publish(self) -> None:
        """Show every changed thing to those who watch it."""
        for thing in self.changed.values():
            entity = None
            for view in thing.sector.views:
                if view.player is not thing:
                    view.see(entity := entity or thing.describe())
        self.changed.clear()

    def _sector(self, key: ChunkKey) -> Sector:
        return self._sectors.get(key) or self._sectors.setdefault(key, Sector(key))

    def _unfile(self, thing: Thing, blind: list[View]) -> None:
        del thing.sector.things[thing.id]
        for view in blind:
            view.lose_sight_of(thing)
        self._drop_if_empty(thing.sector)

    def _drop_if_empty(self, sector: Sector) -> None:
        if not sector.things and not sector.views:
            del self._sectors[sector.key]
