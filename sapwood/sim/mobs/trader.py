"""What villagers and the wandering trader share: offers with a stock, and one customer at a time."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from math import floor
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sapwood.bridge.senses import DAY_LENGTH, Entity, Offer, Stack
from sapwood.game import enchantments
from sapwood.game.geometry import cell, standing_in
from sapwood.game.items import ITEMS
from sapwood.game.mobs import MOBS
from sapwood.game.trading import WANDERER, Trade, trade_sets
from sapwood.sim.mobs.animals import Animal
from sapwood.sim.mobs.habitat import has_room
from sapwood.sim.players.windows import OpenWindow
from sapwood.sim.stations.merchant import Stall

if TYPE_CHECKING:
    from sapwood.sim.level import Level
    from sapwood.sim.players.avatar import Avatar

PLAYERS_POINTS = 3, 6
GEAR_LEVELS = 5, 19
TRADED_TREASURE = ("binding_curse", "vanishing_curse", "frost_walker", "mending")
"""These are sold at twice the price, besides all that a table gives."""
VISIT_CHANCES = 0.025, 0.05, 0.075
"""Of the wandering trader's coming as the second day begins, the third, and each after that."""
VISIT_RANGE, VISIT_TRIES, STAY_TICKS = 48, 10, 48_000
STROLLING_PACE = 0.45


@dataclass
class Listing:
    """One trader's offer."""

    gives: Stack
    costs: tuple[Stack, ...]
    stock: int = 12
    experience: int = 1
    volatility: float = 0.05
    uses: int = 0
    demand: int = 0

    def offer(self, number: int) -> Offer:
        first, *rest = self.costs
        surcharge = max(0, floor(first.count * self.demand * self.volatility))
        price = replace(first, count=min(max(1, first.count + surcharge), ITEMS[first.item].stack_size))
        left = max(0, self.stock - self.uses)
        return Offer(number, self.gives, (price, *rest), stock=left, experience=self.experience)

    def restock(self) -> None:
        """What has sold more than half of its stock costs more."""
        self.demand += 2 * self.uses - self.stock
        self.uses = 0


def listing(trade: Trade, dice: Random) -> Listing:
    gives, costs = Stack(*trade.gives), [Stack(*cost) for cost in trade.costs]
    if trade.enchanted:
        levels, surcharge = _book(dice) if gives.item == "enchanted_book" else _gear(gives.item, dice)
        gives = enchantments.with_enchantments(gives, levels)
        costs[0] = replace(costs[0], count=costs[0].count + surcharge)
    return Listing(gives, tuple(costs), trade.stock, trade.experience, trade.volatility)


def _book(dice: Random) -> tuple[dict[str, int], int]:
    known = enchantments.enchantments().values()
    chosen = dice.choice([each for each in known if each.at_a_table or each.name in TRADED_TREASURE])
    level = dice.randint(1, chosen.highest)
    price = 2 + dice.randrange(5 + 10 * level) + 3 * level
    return {chosen.name: level}, price if chosen.at_a_table else 2 * price


def _gear(item: str, dice: Random) -> tuple[dict[str, int], int]:
    levels = dice.randint(*GEAR_LEVELS)
    return enchantments.roll_enchantments(item, levels, dice), levels


class Trader(Animal):
    """`rank` is its level, from 1 to 5. `listings` are drawn when first asked for, and may be set."""

    profession: str | None = None
    variant = "plains"
    rank, experience = 1, 0
    customer: Avatar | None = None

    @cached_property
    def dice(self) -> Random:
        return Random(f"trader {self.level.server.seed} {self.id}")

    @cached_property
    def listings(self) -> list[Listing]:
        return [each for rank in range(1, self.rank + 1) for each in self.draw(rank)]

    def describe(self) -> Entity:
        rank = self.rank if self.profession else None
        return replace(super().describe(), profession=self.profession, rank=rank)

    def draw(self, rank: int) -> list[Listing]:
        """The offers that come with a level."""
        drawn = []
        for each in trade_sets(self.profession or ""):
            if each.level == rank:
                local = [trade for trade in each.trades if self.variant in (trade.variants or [self.variant])]
                drawn += self.dice.sample(local, min(each.drawn, len(local)))
        return [listing(trade, self.dice) for trade in drawn]

    def is_open(self) -> bool:
        return not (self.baby or self.customer) and bool(self.listings)

    def tend(self, player: Avatar, hand: int) -> bool:
        if not self.is_open():
            self.sound("no")
            return False
        player.window = OpenWindow(player, None, [Stall(player, self)])
        self.customer = player
        self.halt()
        return True

    def sold(self, sale: Listing, to: Avatar) -> None:
        sale.uses += 1
        to.experience.gain_between(*PLAYERS_POINTS)
        self.sound("yes")

    def part(self) -> None:
        """Its window has closed."""
        self.customer = None

    def think(self, now: int) -> int:
        return 20 if self.customer else super().think(now)

    def stroll(self, pace: float = STROLLING_PACE, reach: int = 5) -> None:
        super().stroll(pace, reach)


class WanderingTrader(Trader, plays=WANDERER):
    """It turns up near a player now and then, never restocks, and is gone after two days."""

    profession = WANDERER

    @classmethod
    def visit(cls, level: Level, player: Avatar, ticks: int) -> None:
        day, time = divmod(level.clock.tick, DAY_LENGTH)
        if not day or time >= ticks or not level.dimension.days:
            return
        dice = Random(f"wanderer {level.server.seed} {day}")
        chance = VISIT_CHANCES[min(day, len(VISIT_CHANCES)) - 1]
        if dice.random() >= chance or dice.choice(level.players) is not player:
            return
        here = cell(player.position)
        for _ in range(VISIT_TRIES):
            x, z = (part + dice.randint(-VISIT_RANGE, VISIT_RANGE) for part in here[::2])
            ground = level.terrain.surface(x, z)
            if ground is not None and has_room(level.terrain, (x, ground + 1, z), MOBS[WANDERER]):
                level.clock.after(STAY_TICKS, level.summon(WANDERER, standing_in((x, ground + 1, z))).remove)
                return
