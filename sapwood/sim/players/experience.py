"""A player's levels. There are no orbs: points go straight to whoever earned them."""

from __future__ import annotations

from functools import cached_property
from random import Random
from typing import TYPE_CHECKING

from msgspec.structs import replace

from sapwood.game.experience import points_in
from sapwood.sim.players.pack import ARMOUR, OFFHAND

if TYPE_CHECKING:
    from sapwood.sim.players.avatar import Avatar

_MENDED_A_POINT = 2


class Levels:
    """`progress` is the share of the next level that has been earned."""

    def __init__(self, player: Avatar) -> None:
        self.level, self.progress = 0, 0.0
        self._player = player

    @cached_property
    def dice(self) -> Random:
        """Its own, so that what a player earns changes nothing else in the world."""
        return Random(f"experience {self._player.level.server.seed} {self._player.name}")

    @cached_property
    def enchanting_seed(self) -> int:
        return self.dice.getrandbits(32)

    def gain(self, points: int) -> None:
        """What is held or worn with Mending takes its share first."""
        pack = self._player.pack
        for index in pack.selected, OFFHAND, *ARMOUR:
            if (stack := pack.stacks[index]) and stack.wear and stack.level("mending"):
                mended = min(stack.wear, points * _MENDED_A_POINT)
                pack.set(index, replace(stack, wear=stack.wear - mended))
                points -= mended // _MENDED_A_POINT
        left = round(self.progress * points_in(self.level) + points, 6)
        while left >= points_in(self.level):
            left -= points_in(self.level)
            self.level += 1
        self.progress = left / points_in(self.level)

    def gain_between(self, least: int, most: int) -> None:
        self.gain(self.dice.randint(least, most))

    def affords(self, levels: int) -> bool:
        return self._player.creative or self.level >= levels

    def spend(self, levels: int) -> None:
        self.level = max(0, self.level - levels)

    def lose(self) -> None:
        self.level, self.progress = 0, 0.0
