"""The drowned: a zombie of rivers and seas that swims, comes ashore at night, and may throw tridents."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.game.difficulty import inaccuracy
from sapwood.game.geometry import Pos
from sapwood.sim.entities.living import Living
from sapwood.sim.entities.projectiles import MOB_SHOT_SPEED, Trident, lob
from sapwood.sim.mobs.habitat import biome_at
from sapwood.sim.mobs.zombie import Zombie

if TYPE_CHECKING:
    from sapwood.sim.level import Level

TRIDENT_CHANCE, ROD_CHANCE = 0.0625, 0.0375
THROW_RANGE, THROW_INTERVAL = 10, 40
RIVER_CHANCE, SEA_CHANCE, SEA_DEPTH = 1 / 15, 1 / 40, 58
_INTERVAL = 10


class Drowned(Zombie, plays="drowned"):
    @classmethod
    def suits(cls, level: Level, pos: Pos) -> bool:
        x, y, z = pos
        if any(level.terrain.name((x, y + dy, z)) != "water" for dy in (-1, 0)):
            return False
        if biome_at(level, x, z).endswith("river"):
            return level.random.random() < RIVER_CHANCE
        return y < SEA_DEPTH and level.random.random() < SEA_CHANCE

    def roll_gear(self) -> None:
        if (roll := self.level.random.random()) < TRIDENT_CHANCE + ROD_CHANCE:
            self.equip("trident" if roll < TRIDENT_CHANCE else "fishing_rod")

    def wants(self, prey: Living) -> bool:
        """By day it leaves alone whoever is out of the water."""
        return self.level.clock.night or self.is_wet(prey.position)

    def anger(self, target: Living, ticks: int | None = None) -> None:
        if self.held == "trident" and self.target is None:
            self.ready_at = self.level.clock.tick + THROW_INTERVAL
        super().anger(target, ticks)

    def engage(self, target: Living, gap: float, now: int) -> int:
        """With a trident it comes within `THROW_RANGE`, but throws from as far as it can see."""
        if self.held != "trident":
            return super().engage(target, gap, now)
        if (seen := self.sees(target)) and gap <= THROW_RANGE:
            self.halt()
        else:
            self.chase(target)
        if seen and now >= self.ready_at:
            self.ready_at = now + THROW_INTERVAL
            self.sound("shoot")
            Trident(self, lob(self, target), MOB_SHOT_SPEED, inaccuracy(self.level.difficulty))
        return _INTERVAL
