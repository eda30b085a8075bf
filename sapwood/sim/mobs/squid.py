"""The squid, which comes and goes in rivers and seas on any difficulty."""

from __future__ import annotations

from math import cos, dist, floor, sin, tau
from random import Random
from typing import TYPE_CHECKING

from sapwood.game import blocks, mobs
from sapwood.game.geometry import Pos, Vec, shift, standing_in
from sapwood.sim.generation.landscape import SEA_LEVEL
from sapwood.sim.generation.noise import dice
from sapwood.sim.mobs.animals import Animal
from sapwood.sim.mobs.habitat import biome_at
from sapwood.sim.mobs.mob import STROLL_RANGE

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

SHARES = {"river": 1.0, "frozen_river": 1.0, "warm_ocean": 10 / 17, "frozen_ocean": 1 / 3, "ocean": 1 / 7}
"""Of the tries at a creature of the water, by biome."""
CROWD, VIEW = 2, 80
"""No more come while so many are in view. The game allows five in two and a half times the area."""
TRIES, DISTANCES, SCHOOL, LOWEST = 4, (24, 64), (1, 4), 50
SWIMMING_SPEED = 0.08


class Squid(Animal, plays="squid"):
    def __init__(self, level: Level, species: mobs.Species, at: Vec) -> None:
        super().__init__(level, species, at)
        self.speed = SWIMMING_SPEED

    @classmethod
    def visit(cls, level: Level, player: Avatar, ticks: int) -> None:
        if not level.dimension.days:
            return
        rng = dice(level.server.seed, "squid", (level.clock.tick, player.id))
        for _ in range(TRIES):
            angle, radius = rng.uniform(0, tau), rng.uniform(*DISTANCES)
            x, z = floor(player.x + radius * cos(angle)), floor(player.z + radius * sin(angle))
            if rng.random() < SHARES.get(biome_at(level, x, z), 0):
                if sum(isinstance(each, cls) for each in level.sectors.around(player.position, VIEW)) < CROWD:
                    cls._bring_a_school(level, x, z, rng)
                return

    @classmethod
    def _bring_a_school(cls, level: Level, x: int, z: int, rng: Random) -> None:
        for _ in range(rng.randint(*SCHOOL)):
            x, z = x + rng.randint(-3, 3), z + rng.randint(-3, 3)
            wet = [blocks.WATER[state] for state in level.terrain.shaft(x, z, LOWEST - 1, SEA_LEVEL)]
            if depths := [LOWEST + up for up in range(len(wet) - 2) if all(wet[up : up + 3])]:
                cls(level, mobs.MOBS["squid"], standing_in((x, rng.choice(depths), z))).arrive()

    def stroll(self, pace: float = 1.0, reach: int = STROLL_RANGE) -> None:
        super().stroll(pace, reach)
        self.goal = self.goal and shift(self.goal, dy=self.level.random.randint(-reach, reach))

    def find_way(self, goal: Pos) -> list[Pos]:
        wet = [step for step in self.paths.steps(self.cell) if blocks.WATER[self.level.terrain.state(*step)]]
        step = min(wet, key=lambda step: dist(step, goal), default=self.cell)
        return [step] if dist(step, goal) < dist(self.cell, goal) else []

    def lose_audience(self) -> None:
        if not self.persistent:
            self.remove()
