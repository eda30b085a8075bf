"""Cows, pigs, sheep and chickens. Any other peaceful mob only strolls and panics as they do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sapwood.bridge.senses import Stack
from sapwood.game import blocks, mobs
from sapwood.game.drops import roll
from sapwood.game.geometry import Vec, shift
from sapwood.game.tags import COLOURS
from sapwood.sim.entities.dropped import scatter
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.mob import Mob

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

PANIC_TICKS, PANIC_RANGE = 60, 5
GRAZING_INTERVAL = 1_000
LAYING_TICKS = 6_000, 12_000
_PANIC_SPEEDS = {"cow": 2.0, "chicken": 1.4}
_FLEECES = {"white": 81.8, "black": 5, "gray": 5, "light_gray": 5, "brown": 3, "pink": 0.2}


class Animal(Mob):
    _calms_at = 0

    def think(self, now: int) -> int:
        if now >= self._calms_at:
            return super().think(now)
        if not self.goal or self.pace == 1:
            self.stroll(_PANIC_SPEEDS.get(self.name, 1.25) ** 2, PANIC_RANGE)
        return 10

    def provoke(self, by: Living | None) -> None:
        self._calms_at = self.level.clock.tick + PANIC_TICKS

    def loot(self, by: Living | None) -> list[Stack]:
        return [] if self.baby else super().loot(by)

    def tend(self, player: Avatar, hand: int) -> bool:
        """Have the item in a player's hand used on it, and say whether that did anything."""
        return False


class Cow(Animal):
    def tend(self, player: Avatar, hand: int) -> bool:
        milked = player.pack.item_in(hand) == "bucket" and not self.baby
        if milked:
            player.trade(hand, "milk_bucket")
        return milked


class Sheep(Animal):
    colour = "white"
    _grazes_at = 0

    def roll_colour(self) -> None:
        [self.colour] = self.level.random.choices(list(_FLEECES), list(_FLEECES.values()))

    def think(self, now: int) -> int:
        if self.sheared and now >= self._grazes_at:
            self._grazes_at = self.soon(GRAZING_INTERVAL)
            if self.level.terrain.name(ground := shift(self.cell, dy=-1)) == "grass_block":
                self.level.set_block(ground, blocks.state("dirt"))
                self.sheared = False
                self.show()
        return super().think(now)

    def tend(self, player: Avatar, hand: int) -> bool:
        item = player.pack.item_in(hand) or ""
        if self.sheared or self.baby:
            return False
        if item == "shears":
            self.sheared, self._grazes_at = True, self.soon(GRAZING_INTERVAL)
            self.show()
            self.sound("shear")
            scatter(self.level, self._wool(roll([mobs.SHEARED_WOOL], self.level.random).total()), self.eyes)
            player.pack.wear_out(hand, 1)
        elif item.endswith("_dye") and item.removesuffix("_dye") in set(COLOURS) - {self.colour}:
            self.colour = item.removesuffix("_dye")
            player.pack.use_up(hand)
        else:
            return False
        return True

    def loot(self, by: Living | None) -> list[Stack]:
        meat = [stack for stack in super().loot(by) if not stack.item.endswith("_wool")]
        return meat if self.sheared or self.baby else [*meat, self._wool(1)]

    def _wool(self, count: int) -> Stack:
        return Stack(f"{self.colour}_wool", count)


class Chicken(Animal):
    def __init__(self, level: Level, species: mobs.Mob, at: Vec) -> None:
        super().__init__(level, species, at)
        self._lays_at = level.clock.tick + level.random.randint(*LAYING_TICKS)

    def think(self, now: int) -> int:
        if now >= self._lays_at and not self.baby:
            self._lays_at = now + self.level.random.randint(*LAYING_TICKS)
            self.sound("egg")
            scatter(self.level, Stack("egg"), self.position)
        return super().think(now)

    def hurt(self, amount: float, cause: str, by: Living | None = None, origin: Vec | None = None) -> bool:
        return cause != "fall" and super().hurt(amount, cause, by, origin)
