"""What the owner of a base asks for, each with how to tell from the world whether it happened."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from sapwood.behaviours.words import spoken, written
from sapwood.game.drops import RIPE_AGE
from sapwood.game.geometry import shift, standing_in
from sapwood.game.groups import count_held
from sapwood.sim import World
from sapwood.sim.players.player import Player
from sapwood.testing.homestead.base import Base

_WARES = {"cobblestone": 24, "log": 10, "dirt": 12, "torch": 8, "coal": 6, "iron_ingot": 3, "stick": 8}
_TOOLS = ("stone_pickaxe", "stone_axe", "iron_pickaxe", "stone_sword", "furnace")
_TEMPTATIONS = {"leather": 1, "food": 3, "stone": 4, "wool": 1, "meat": 2}
"""What the base has close at hand, and the wild has too."""


@dataclass(frozen=True)
class OwnerRequest:
    """`count` says how much of it has happened since it was made, of which `wanted` is right.

    More than that is a fault if it is `exact`. `gift` is the item, if the owner is to be handed it.
    """

    text: str
    count: Callable[[], int]
    wanted: int = 1
    exact: bool = False
    gift: str | None = None


class Owner:
    """Makes up the next request, from those that can be carried out as things stand."""

    def __init__(self, world: World, base: Base, bot: Player, player: Player, random: Random) -> None:
        self._world, self._base, self._bot, self._player, self._random = world, base, bot, player, random

    def request(self) -> OwnerRequest:
        kinds = [self._bring, self._bring, self._stock, self._stock, self._get, self._get, self._withdraw]
        kinds += [self._give, self._visit, self._visit, self._harvest]
        while (request := self._random.choice(kinds)()) is None:
            pass
        return request

    def _bring(self) -> OwnerRequest:
        item, count = self._ware() if self._random.random() < 0.7 else (self._random.choice(_TOOLS), 1)
        return self._gift("bring", item, count)

    def _stock(self) -> OwnerRequest | None:
        item, count = self._ware()
        text = (
            f"get {count} {spoken(item)} then deposit {count} {spoken(item)} at {written(self._base.store)}"
        )
        return OwnerRequest(text, self._gain(None, item), count, exact=True) if self._store() else None

    def _get(self) -> OwnerRequest:
        item, count = self._random.choice(list(_TEMPTATIONS.items()))
        if self._random.random() < 0.1:
            item, count = "diamond", 1
        most = 0

        def held() -> int:  # Food may be eaten, and stone built with, on the way home.
            nonlocal most
            return (most := max(most, count_held(self._bot.inventory, item)))

        return OwnerRequest(
            f"get {count} {spoken(item)}{self._random.choice(['', ' then come'])}", held, count
        )

    def _withdraw(self) -> OwnerRequest | None:
        count, gain = self._random.randint(1, 4), self._gain(None, "flint")
        if not self._store() or self._world.chest(self._base.store)["flint"] < count:
            return None
        text = f"withdraw {count} flint at {written(self._base.store)}"
        return OwnerRequest(text, lambda: -gain(), count, exact=True)

    def _give(self) -> OwnerRequest | None:
        if (have := self._bot.inventory["flint"]) < 2:
            return None
        return self._gift("give", "flint", have // 2)

    def _gift(self, verb: str, item: str, count: int) -> OwnerRequest:
        text = f"{verb} me {count} {spoken(item)}"
        return OwnerRequest(text, self._gain(self._player, item), count, exact=True, gift=item)

    def _visit(self) -> OwnerRequest:
        """Into a house or a pen, and out again."""
        pens = [shift(pen.low, 1, 0, 1) for pen in self._base.pens]
        spot, been = self._random.choice([*self._base.rooms, *pens]), 0

        def visited() -> int:
            nonlocal been
            been = been or math.dist(self._bot.position, standing_in(spot)) < 2
            return been and math.dist(self._bot.position, self._player.position) < 5

        return OwnerRequest(f"goto {written(spot)} then come", visited)

    def _harvest(self) -> OwnerRequest | None:
        def is_ripe(pos: tuple[int, int, int]) -> bool:
            return self._world.properties(pos).get("age") == str(RIPE_AGE.get(self._world.block(pos)))

        ripe = list(filter(is_ripe, self._base.crops))
        request = OwnerRequest("come then harvest", lambda: sum(not is_ripe(pos) for pos in ripe), len(ripe))
        return request if ripe else None

    def _ware(self) -> tuple[str, int]:
        item, most = self._random.choice(list(_WARES.items()))
        return item, self._random.randint(1, most)

    def _store(self) -> bool:
        return self._world.block(self._base.store) == "chest"

    def _gain(self, player: Player | None, item: str) -> Callable[[], int]:
        """How many more of an item a player, or else the store, holds than now."""

        def count() -> int:
            if player is None:
                return count_held(self._world.chest(self._base.store), item) if self._store() else 0
            return count_held(player.inventory, item)

        before = count()
        return lambda: count() - before
