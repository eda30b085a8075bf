"""Cows, pigs, sheep and chickens. Any other peaceful mob only strolls and panics as they do."""

from __future__ import annotations

from math import dist
from typing import TYPE_CHECKING

from sapwood.bridge.senses import Stack
from sapwood.game import blocks, mobs
from sapwood.game.drops import roll
from sapwood.game.experience import BREEDING_POINTS
from sapwood.game.geometry import Pos, Vec, feet_cell, shift
from sapwood.game.husbandry import BARREN_TICKS, FODDER, LOVE_TICKS, LURE_RANGE, LURE_STOP, YOUTH_TICKS
from sapwood.game.tags import COLOURS
from sapwood.sim.entities.dropped import scatter
from sapwood.sim.entities.living import Living
from sapwood.sim.mobs.mob import PLAYER_TOP_SPEED, Mob
from sapwood.sim.players.pack import OFFHAND

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

PANIC_TICKS, PANIC_RANGE = 60, 5
GRAZING_INTERVAL = 1_000
LAYING_TICKS = 6_000, 12_000
MATING_RANGE, MATING_GAP, COURTING_TICKS = 8, 3, 60
ALOOF_TICKS = 100
"""An animal that has lost sight of its food ignores any for so long."""
_GLANCE_TICKS, _FOLLOWING_TICKS = 20, 6
_LURED_SPEEDS = {"cow": 1.25, "pig": 1.2, "sheep": 1.1}
_PANIC_SPEEDS = {"cow": 2.0, "chicken": 1.4}
_FLEECES = {"white": 81.8, "black": 5, "gray": 5, "light_gray": 5, "brown": 3, "pink": 0.2}


class Animal(Mob):
    """Panic comes before a mate, a mate before food in someone's hand, and that before a stroll."""

    _calms_at = _loves_until = _breeds_at = _grows_up_at = _aloof_until = 0
    _courting_since: int | None = None
    _fed_by: Avatar | None = None
    _is_drawn = False  # to a mate or to food

    @property
    def in_love(self) -> bool:
        return self.level.clock.tick < self._loves_until

    def think(self, now: int) -> int:
        if self.baby and now >= self._grows_up_at:
            self._grow_up()
        if now < self._calms_at:
            if not self.goal or self.pace == 1:
                self.stroll(_PANIC_SPEEDS.get(self.name, 1.25) ** 2, PANIC_RANGE)
            return 10
        if self.name not in FODDER:
            return super().think(now)
        gap = self.nearest_player()[1]
        if self._court(now) or (gap <= LURE_RANGE and self._follow_food(now)):
            self._is_drawn = True
            return _FOLLOWING_TICKS
        if self._is_drawn:
            self._is_drawn, self._aloof_until = False, now + ALOOF_TICKS
            self.halt()
        return int(min(self.idle(now, gap), _GLANCE_TICKS + max(0, gap - LURE_RANGE) / PLAYER_TOP_SPEED))

    def find_way(self, goal: Pos) -> list[Pos]:
        return self.paths.search(self.cell, goal) if self._is_drawn else super().find_way(goal)

    def make_young(self) -> None:
        super().make_young()
        self._grows_up_at = self.level.clock.tick + YOUTH_TICKS

    def provoke(self, by: Living | None) -> None:
        self._calms_at, self._loves_until = self.level.clock.tick + PANIC_TICKS, 0
        if self._is_drawn:
            self._is_drawn = False
            self.halt()

    def loot(self, by: Living | None) -> list[Stack]:
        return [] if self.baby else super().loot(by)

    def tend(self, player: Avatar, hand: int) -> bool:
        """Have the item in a player's hand used on it, and say whether that did anything."""
        now = self.level.clock.tick
        if player.pack.item_in(hand) not in FODDER.get(self.name, ()):
            return False
        if self.baby:
            self._grows_up_at -= (self._grows_up_at - now) // 10
        elif self.in_love or now < self._breeds_at:
            return False
        else:
            self._loves_until, self._fed_by = now + LOVE_TICKS, player
        player.pack.use_up(hand)
        self.notice()
        return True

    def bear(self, mate: Animal) -> Animal:
        young = type(self)(self.level, self.species, self.position)
        young.make_young()
        young.feel_for_ground()
        return young

    def _grow_up(self) -> None:
        self.baby = False
        self.width, self.height, self.eye_height = self.width * 2, self.height * 2, self.eye_height * 2
        self.show()

    def _willing_mates(self) -> list[Animal]:
        around = self.level.sectors.around(self.position, MATING_RANGE)
        mates = (each for each in around if isinstance(each, Animal) and each.name == self.name)
        return [each for each in mates if each.in_love and each is not self]

    def _court(self, now: int) -> bool:
        if not (self.in_love and (willing := self._willing_mates())):
            self._courting_since = None
            return False
        mate = min(willing, key=lambda each: dist(each.position, self.position))
        if self._courting_since is None:
            self._courting_since = now
        if now - self._courting_since >= COURTING_TICKS and dist(mate.position, self.position) < MATING_GAP:
            for parent in self, mate:
                parent._loves_until, parent._breeds_at = 0, now + BARREN_TICKS
            self.bear(mate)
            if self._fed_by:
                self._fed_by.experience.gain_between(*BREEDING_POINTS)
        else:
            self._draw_near(mate, 1.0, 1.0)
        return True

    def _follow_food(self, now: int) -> bool:
        tempting = [
            player
            for player in (view.player for view in self.sector.views)
            if dist(player.position, self.position) <= LURE_RANGE
            and any(
                player.pack.item_in(hand) in FODDER[self.name] for hand in (player.pack.selected, OFFHAND)
            )
        ]
        if now < self._aloof_until or not tempting:
            return False
        nearest = min(tempting, key=lambda player: dist(player.position, self.position))
        self._draw_near(nearest, LURE_STOP, _LURED_SPEEDS.get(self.name, 1.0) ** 2)
        return True

    def _draw_near(self, other: Living, gap: float, pace: float) -> None:
        if dist(other.position, self.position) < gap:
            self.halt()
        elif (goal := feet_cell(other.position)) != self.goal:
            self.route.clear()
            self.head_for(goal, pace)


class Cow(Animal, plays="cow"):
    def tend(self, player: Avatar, hand: int) -> bool:
        milked = player.pack.item_in(hand) == "bucket" and not self.baby
        if milked:
            player.trade(hand, "milk_bucket")
        return milked or super().tend(player, hand)


class Sheep(Animal, plays="sheep"):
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
        if item in FODDER[self.name]:
            return super().tend(player, hand)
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

    def bear(self, mate: Animal) -> Animal:
        lamb = super().bear(mate)
        assert isinstance(lamb, Sheep) and isinstance(mate, Sheep)
        lamb.colour = self.level.random.choice((self.colour, mate.colour))
        return lamb

    def loot(self, by: Living | None) -> list[Stack]:
        meat = [stack for stack in super().loot(by) if not stack.item.endswith("_wool")]
        return meat if self.sheared or self.baby else [*meat, self._wool(1)]

    def _wool(self, count: int) -> Stack:
        return Stack(f"{self.colour}_wool", count)


class Chicken(Animal, plays="chicken"):
    def __init__(self, level: Level, species: mobs.Species, at: Vec) -> None:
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
