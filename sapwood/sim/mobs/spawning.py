"""Where mobs come from: herds with the land, and monsters out of the dark."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from sapwood.game import blocks, mobs
from sapwood.game.geometry import Pos, Vec, standing_in
from sapwood.game.tags import TAGS
from sapwood.game.terrain import MIN_Y, ChunkKey
from sapwood.sim.mobs.animals import Animal, Chicken, Cow, Sheep
from sapwood.sim.mobs.creeper import Creeper
from sapwood.sim.mobs.mob import Mob
from sapwood.sim.mobs.monster import Monster
from sapwood.sim.mobs.skeleton import Skeleton
from sapwood.sim.mobs.spider import Spider
from sapwood.sim.mobs.witch import Witch
from sapwood.sim.mobs.zombie import Zombie

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

BEHAVIOURS: dict[str, type[Mob]] = {
    **dict.fromkeys(("zombie", "zombie_villager", "husk", "drowned"), Zombie),
    **dict.fromkeys(("skeleton", "stray", "bogged", "parched", "pillager"), Skeleton),
    **dict.fromkeys(("spider", "cave_spider"), Spider),
    "creeper": Creeper,
    "witch": Witch,
    "cow": Cow,
    "sheep": Sheep,
    "chicken": Chicken,
}

# The game keeps 70 monsters within 128 blocks of a player. Only the nearest of those can matter, so they are
# spawned here in a smaller ring, somewhat more thickly.
NEAREST, FARTHEST = 24, 48
CROWD = 20
INTERVAL = 100
PACK_SIZE, PACK_SPREAD = 3, 4
DARK_FROM, DARK_UNTIL = 13_188, 22_812
BRIGHTEST = 7
YOUNG_ZOMBIES = 0.05
_TWILIGHT = blocks.MAX_LIGHT - BRIGHTEST  # the cells over which daylight fades to that
_WEIGHTS = {"zombie": 100, "skeleton": 100, "creeper": 100, "spider": 100, "witch": 5}

_FOOTING = np.frombuffer(blocks.OPAQUE, np.bool_) & ~blocks.mask([*TAGS["leaves"], "bedrock", "magma_block"])
_EMPTY = ~np.any([np.frombuffer(t, np.bool_) for t in (blocks.SOLID, blocks.WATER, blocks.HARMFUL)], axis=0)


def create(level: Level, name: str, at: Vec) -> Mob:
    species = mobs.mob_named(name)
    plain = Monster if species.temper in ("hostile", "neutral") else Animal
    return BEHAVIOURS.get(name, plain)(level, species, at)


class Spawner:
    def __init__(self, level: Level) -> None:
        self.enabled = False
        self._level = level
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
        if self.enabled and level.difficulty != "peaceful":
            for player in level.players:
                if player.is_prey:
                    level.clock.after(level.random.randrange(INTERVAL), partial(self._spawn_pack, player))

    def _spawn_pack(self, player: Avatar) -> None:
        level, random = self._level, self._level.random
        if player.gone:
            return
        angle, radius = random.uniform(0, math.tau), math.sqrt(random.uniform(0, FARTHEST**2))
        x, z = int(player.x + radius * math.cos(angle)), int(player.z + radius * math.sin(angle))
        floors = [y for y in self._floors(x, z) if abs(y - player.y) <= FARTHEST]
        if not floors:
            return
        y, [name] = random.choice(floors), random.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
        for _ in range(1 if name == "witch" else random.randint(1, PACK_SIZE)):
            if (
                y in self._floors(x, z)
                and self._is_lonely_and_dark((x, y, z))
                and not self._is_crowded(player)
            ):
                monster = create(level, name, standing_in((x, y, z)))
                assert isinstance(monster, Monster)
                monster.persistent = False
                if name == "zombie" and random.random() < YOUNG_ZOMBIES:
                    monster.make_young()
            x, z = (
                x + random.randint(-PACK_SPREAD, PACK_SPREAD),
                z + random.randint(-PACK_SPREAD, PACK_SPREAD),
            )

    def _is_crowded(self, player: Avatar) -> bool:
        near = self._level.sectors.around(player.position, FARTHEST + PACK_SPREAD)
        return sum(isinstance(thing, Monster) for thing in near) >= CROWD

    def _floors(self, x: int, z: int) -> list[int]:
        """The levels in a column at which a monster could stand."""
        column = self._level.terrain.column((x >> 4, z >> 4))
        if column is None:
            return []
        states = column.states[:, z & 15, x & 15]
        empty = _EMPTY.take(states)
        floors: list[int] = (
            np.flatnonzero(_FOOTING.take(states[:-2]) & empty[1:-1] & empty[2:]) + MIN_Y + 1
        ).tolist()
        return floors

    def _is_lonely_and_dark(self, pos: Pos) -> bool:
        level = self._level
        views = level.sectors.views_of((pos[0] >> 4, pos[2] >> 4))
        if any(math.dist(view.player.position, pos) < NEAREST for view in views) or level.light.from_blocks(
            pos
        ):
            return False
        night = DARK_FROM <= level.clock.time < DARK_UNTIL
        return night or self._is_buried(pos) or level.light.from_sky(pos, _TWILIGHT) <= BRIGHTEST

    def _is_buried(self, pos: Pos) -> bool:
        """Whether daylight is too far off to be worth tracing, as it is from most caves."""
        level, (x, _, z), edges = self._level, pos, (-_TWILIGHT, _TWILIGHT)
        untouched = (level.chunks.is_untouched((x + dx >> 4, z + dz >> 4)) for dx in edges for dz in edges)
        return all(untouched) and level.generator.is_buried(pos, _TWILIGHT)
