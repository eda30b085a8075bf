"""Where mobs come from: herds with the land, and monsters out of the dark.

The game keeps 70 monsters within 128 blocks of a player, and replaces at once any that go. So does this, but
a pack that is too far off to matter is only a note of its place and size, until someone comes near.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from sapwood.game import blocks
from sapwood.game.geometry import Pos, Vec, shift, standing_in
from sapwood.game.mobs import MOBS
from sapwood.game.terrain import MIN_Y, ChunkKey
from sapwood.sim.mobs.animals import Sheep
from sapwood.sim.mobs.habitat import EMPTY, FOOTING, biome_at, has_room, open_ground_is_dark
from sapwood.sim.mobs.kinds import class_of, create, visitors
from sapwood.sim.mobs.mob import Mob
from sapwood.sim.mobs.monster import IDLE_GRACE, IDLE_LIFE
from sapwood.sim.mobs.spawn_tables import SPAWN_COSTS, Spawn, spawns_in

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

CROWD = 70
NEAREST, FARTHEST = 24, 128
EMBODIED_WITHIN = 48
INTERVAL, TRIES = 40, 12
GROUPS, LARGEST_PACK, PACK_SPREAD = 3, 4, 6
_APART = 220  # Two players share less of one crowd the farther apart they are, and none from here on.
_LIKENESS = 0.25  # Far land is not made for this. It is taken to be like the land at this share of the way.
_SEARCH = 6  # How many columns a noted pack tries for a floor.
_FOOTING, _EMPTY, _WATER = (np.frombuffer(table, np.bool_) for table in (FOOTING, EMPTY, blocks.WATER))


class _FarPack(NamedTuple):
    at: Pos
    outdoors: bool
    size: int
    expires_at: int


class _Crowd:
    """The monsters that count toward one player's 70."""

    def __init__(self) -> None:
        self.near: list[Mob] = []
        self.far: list[_FarPack] = []
        self.players: list[Vec] = []
        """Where that player is, and any others who are about."""

    def __len__(self) -> int:
        return len(self.near) + sum(pack.size for pack in self.far)

    def gap(self, at: Vec) -> float:
        least = math.inf
        for player in self.players:
            if (gap := math.dist(player, at)) < least:
                least = gap
        return least


class Spawner:
    def __init__(self, level: Level) -> None:
        self._level = level
        self._crowds: dict[Avatar, _Crowd] = {}
        level.clock.after(INTERVAL, self._haunt)

    def populate(self, key: ChunkKey) -> None:
        for herd in self._level.generator.animals(key):
            for cell in herd.cells:
                animal = create(self._level, herd.mob, standing_in(cell))
                animal.rest()
                if isinstance(animal, Sheep):
                    animal.roll_colour()

    def _haunt(self) -> None:
        level = self._level
        level.clock.after(INTERVAL, self._haunt)
        if level.server.spawning:
            self._crowds = {
                player: self._crowds.get(player, _Crowd()) for player in level.players if not player.creative
            }
            for turn, player in enumerate(self._crowds):
                level.clock.after(turn % INTERVAL, partial(self._refill, player, self._crowds[player]))

    def _refill(self, player: Avatar, crowd: _Crowd) -> None:
        level = self._level
        if player not in level.players:
            return
        if level.difficulty != "peaceful":
            self._add_monsters(player, crowd)
        for visitor in visitors():
            visitor.visit(level, player, INTERVAL)

    def _add_monsters(self, player: Avatar, crowd: _Crowd) -> None:
        level, here = self._level, player.position
        gaps = {other: player.distance(other) for other in self._crowds}
        crowd.players = [other.position for other in level.players if player.distance(other) < _APART]
        crowd.near = [mob for mob in crowd.near if not mob.gone]
        packs, crowd.far = crowd.far, []
        for pack in packs:
            if (gap := crowd.gap(pack.at)) <= EMBODIED_WITHIN:
                self._embody(pack, crowd)
            elif gap <= FARTHEST and level.clock.tick < pack.expires_at:
                crowd.far.append(pack)
        share = CROWD / max(sum(max(1 - gap / _APART, 0) for gap in gaps.values()), 1)
        for _ in range(TRIES):
            if len(crowd) >= share:
                break
            self._try_column(here, crowd)

    def _try_column(self, centre: Vec, crowd: _Crowd) -> None:
        """Start a pack on each floor of a column, so that every floor in range has the same chance."""
        random = self._level.random
        angle, radius = random.uniform(0, math.tau), FARTHEST * math.sqrt(random.random())
        dx, dz = radius * math.cos(angle), radius * math.sin(angle)
        if radius <= EMBODIED_WITHIN:
            self._start_packs(centre, dx, dz, [(dx, dz)], crowd)
            self._try_water(math.floor(centre[0] + dx), math.floor(centre[2] + dz), crowd)
        elif random.random() < 1 / 4:  # To save looking, one far column then stands for four.
            places = [(dx, dz), (-dz, dx), (-dx, -dz), (dz, -dx)]
            self._start_packs(centre, dx * _LIKENESS, dz * _LIKENESS, places, crowd)

    def _start_packs(
        self, centre: Vec, dx: float, dz: float, places: list[tuple[float, float]], crowd: _Crowd
    ) -> None:
        """At some places, which are taken to be like one column. All are given as offsets from `centre`."""
        level, x, z = self._level, math.floor(centre[0] + dx), math.floor(centre[2] + dz)
        for y, outdoors in self._floors(x, z):
            starts = [
                (math.floor(centre[0] + east), y, math.floor(centre[2] + south)) for east, south in places
            ]
            if (gap := crowd.gap(starts[0])) <= EMBODIED_WITHIN:
                self._spawn_pack(starts[0], crowd)
            elif gap <= FARTHEST and (size := self._count_pack((x, y, z), outdoors)):
                for start in starts:
                    life = IDLE_GRACE + int(level.random.expovariate(1 / IDLE_LIFE))
                    crowd.far.append(_FarPack(start, outdoors, size, level.clock.tick + life))

    def _try_water(self, x: int, z: int, crowd: _Crowd) -> None:
        """Every cell of water is a try, though only for what swims."""
        level, table = self._level, self._table((x, MIN_Y, z))
        for spawn in table:
            if MOBS[spawn.mob].moves == "swims" and (column := level.terrain.column((x >> 4, z >> 4))):
                wet = np.flatnonzero(_WATER.take(column.states[:, z & 15, x & 15])) + MIN_Y
                chance = GROUPS * spawn.weight / sum(other.weight for other in table)
                for y in wet.tolist():
                    if level.random.random() < chance:
                        self._spawn(spawn.mob, (x, y, z), crowd)

    def _embody(self, pack: _FarPack, crowd: _Crowd) -> None:
        """Put a noted pack on the nearest floor of its kind. One that has no dark floor there never was."""
        x, level, z = pack.at
        for _ in range(_SEARCH):
            if floors := [y for y, outdoors in self._floors(x, z) if outdoors == pack.outdoors]:
                start = x, min(floors, key=lambda y: abs(y - level)), z
                return self._spawn_pack(start, crowd, pack.size)
            x, z = x + self._scatter(), z + self._scatter()
        return None

    def _spawn_pack(self, start: Pos, crowd: _Crowd, noted: int = 0) -> None:
        """A `noted` size has been through the dice of the night sky already."""
        left = noted or LARGEST_PACK
        for name, pos in self._places(start):
            left -= self._spawn(name, pos, crowd, lucky=noted > 0)
            if not left:
                break

    def _spawn(self, name: str, pos: Pos, crowd: _Crowd, *, lucky: bool = False) -> bool:
        level = self._level
        if crowd.gap(pos) <= NEAREST or not class_of(name).spawns_at(level, pos, lucky=lucky):
            return False
        if self._is_crowded(pos, crowd):
            return False
        mob = create(level, name, standing_in(pos))
        mob.arrive()
        crowd.near.append(mob)
        return True

    def _count_pack(self, start: Pos, outdoors: bool) -> int:
        level = self._level
        if outdoors and not open_ground_is_dark(level, lucky=True):
            return 0
        size = 0
        for name, pos in self._places(start):
            size += class_of(name).suits(level, pos) and (not outdoors or open_ground_is_dark(level))
            if size == LARGEST_PACK:
                break
        return size

    def _places(self, start: Pos) -> Iterator[tuple[str, Pos]]:
        """Up to three groups, each of one kind, wander off on the level. These places have room for them."""
        random, terrain, table = self._level.random, self._level.terrain, self._table(start)
        for spawn in random.choices(table, [row.weight for row in table], k=GROUPS) if table else ():
            (x, y, z), species = start, MOBS[spawn.mob]
            for _ in range(random.randint(spawn.least, spawn.most)):
                x, z = x + self._scatter(), z + self._scatter()
                if species.moves != "swims" and has_room(terrain, (x, y, z), species):
                    yield spawn.mob, (x, y, z)

    def _scatter(self) -> int:
        random = self._level.random.random
        return int(random() * PACK_SPREAD) - int(random() * PACK_SPREAD)

    def _table(self, pos: Pos) -> tuple[Spawn, ...]:
        level = self._level
        paved = level.dimension.hot and level.terrain.name(shift(pos, dy=-1)) == "nether_bricks"
        return spawns_in("fortress" if paved else None, biome_at(level, pos[0], pos[2]), level.dimension.name)

    def _is_crowded(self, pos: Pos, crowd: _Crowd) -> bool:
        """Two biomes keep their monsters apart: each has a charge, felt less the farther off it is."""
        level = self._level
        cost = SPAWN_COSTS.get(biome_at(level, pos[0], pos[2])) if level.dimension.hot else None
        if cost is None or level.terrain.name(shift(pos, dy=-1)) == "nether_bricks":
            return False
        charged = (mob for mob in crowd.near if mob.name in cost.mobs)
        return sum(cost.charge**2 / (math.dist(mob.position, pos) or 1e-9) for mob in charged) > cost.budget

    def _floors(self, x: int, z: int) -> list[tuple[int, bool]]:
        """The levels in a column at which a monster could stand, and whether each is out of doors."""
        column = self._level.terrain.column((x >> 4, z >> 4))
        if column is None:
            return []
        states = column.states[:, z & 15, x & 15]
        firm, empty = _FOOTING.take(states), _EMPTY.take(states)
        floors = (firm[:-2] & empty[1:-1] & empty[2:]).nonzero()[0].tolist()
        top = firm.tobytes().rfind(1)
        return [(index + MIN_Y + 1, index == top) for index in floors]
