"""The slime: it hops at players, hurts by touch unless it is tiny, and splits when it dies."""

from __future__ import annotations

from math import hypot
from random import Random
from typing import TYPE_CHECKING

from sapwood.bridge.senses import Stack
from sapwood.game import mobs
from sapwood.game.difficulty import moon, special_chance
from sapwood.game.geometry import Pos, Vec
from sapwood.sim.entities.living import JUMP_SPEED, Living
from sapwood.sim.mobs.habitat import biome_at, is_dark
from sapwood.sim.mobs.monster import Monster

if TYPE_CHECKING:
    from sapwood.sim.level import Level

SIZES = 1, 2, 4
SWAMP_LEVELS, CAVE_CEILING = range(51, 70), 40
CHUNK_CHANCE = CAVE_CHANCE = 0.1
_AIR_CONTROL = 0.18  # What steering in the air adds to a hop, given here at its start.


class Slime(Monster, plays="slime"):
    silent = True
    hop_speed = JUMP_SPEED
    hop_delays = 3, 9
    """The ticks that it sits between hops at a player."""
    _hops_at = 0

    def __init__(self, level: Level, species: mobs.Species, at: Vec) -> None:
        super().__init__(level, species, at)
        self.resize(SIZES[-1])

    @classmethod
    def suits(cls, level: Level, pos: Pos) -> bool:
        """In swamps by moonlight, and deep in one chunk out of ten in any light."""
        (x, y, z), random = pos, level.random
        if y in SWAMP_LEVELS and biome_at(level, x, z).endswith("swamp"):
            return random.random() < moon(level.clock.tick) / 2 and is_dark(level, pos, lucky=True)
        deep = y < CAVE_CEILING and random.random() < CAVE_CHANCE
        return deep and Random(f"slimes {level.generator.spawn} {x >> 4} {z >> 4}").random() < CHUNK_CHANCE

    @classmethod
    def likes_light(cls, level: Level, pos: Pos, *, lucky: bool = False) -> bool:
        return True

    def arrive(self) -> None:
        super().arrive()
        level = self.level
        bigger = level.random.random() < special_chance(level.difficulty, level.clock.tick) / 2
        self.resize(SIZES[min(level.random.randrange(len(SIZES)) + bigger, len(SIZES) - 1)])

    def resize(self, size: int) -> None:
        self.size, self.species = size, mobs.MOBS[self.name].sized(size)
        self.max_health = self.health = self.species.health
        self.set_extent(*mobs.extent(self.name, size))

    def engage(self, target: Living, gap: float, now: int) -> int:
        self.halt()
        if self.species.damage and now >= self.ready_at and self.can_strike(target):
            self.strike(target, now)
        if not self.resting:
            self._hops_at = now + self.level.random.randint(*self.hop_delays)
        elif now >= self._hops_at:
            dx, dz, attribute = target.x - self.x, target.z - self.z, 0.2 + 0.1 * (self.size or 1)
            scale = attribute * (attribute + _AIR_CONTROL) / (hypot(dx, dz) or 1.0)
            self.sound("jump")
            self.launch(dx * scale, self.hop_speed, dz * scale)
        return 2

    def loot(self, by: Living | None) -> list[Stack]:
        return super().loot(by) if self.size == 1 else []

    def die(self, cause: str, by: Living | None) -> None:
        super().die(cause, by)
        if self.size and self.size > 1:
            for _ in range(self.level.random.randint(2, 4)):
                part = type(self)(self.level, self.species, self.position)
                part.resize(self.size // 2)
                part.persistent, part.label = self.persistent, self.label
                part.knock_back(self.position, 0.1)
