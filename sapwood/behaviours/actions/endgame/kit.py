"""What it takes to the End, which it cannot leave to fetch anything."""

import math
from collections.abc import Callable
from typing import NamedTuple

from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.context import Context
from sapwood.game.items import ITEMS, Item
from sapwood.game.mobs import MOBS

ARROWS_KEPT = 24
"""Enough for ten crystals, misses included. Only those above this are spent on the way."""


class Need(NamedTuple):
    """It sets out with `enough` of something, and goes for more once it has less than `least`.

    Both are counts of `item`, unless there is a `kind`: they are then the uses left in all of that kind.
    """

    item: str
    least: int = 1
    enough: int = 1
    kind: Callable[[Item], bool] | None = None

    def have(self, ctx: Context) -> int:
        if self.kind is None:
            return held(ctx, self.item)
        stacks = (*ctx.inventory.slots, *ctx.inventory.equipment.armour, ctx.inventory.equipment.offhand)
        known = ((stack, ITEMS[stack.item]) for stack in stacks if stack and stack.item in ITEMS)
        return sum(item.durability - stack.wear for stack, item in known if self.kind(item))

    def total(self, ctx: Context) -> int:
        """How many of the item to end up holding."""
        if self.kind is None:
            return self.enough
        return held(ctx, self.item) + math.ceil((self.enough - self.have(ctx)) / ITEMS[self.item].durability)


def _tool(name: str, least: int, enough: int) -> Need:
    like = ITEMS[name]
    return Need(name, least, enough, lambda item: item.tool == like.tool and item.tier >= like.tier)


def _armour(name: str) -> Need:
    like = ITEMS[name]
    return Need(name, 10, 40, lambda item: item.slot == like.slot and item.armour >= like.armour)


_ARMOUR = tuple(map(_armour, ("iron_chestplate", "iron_leggings", "iron_boots")))
_BOW = Need("bow", 30, 80, lambda item: item.name == "bow")

FOR_THE_EYES = (
    _tool("iron_pickaxe", 1, 1),
    _tool("iron_sword", 20, 100),
    *_ARMOUR,
    Need("food", 1, 16),
    _BOW,
)
"""Going to the Nether adds its own gear."""

FOR_THE_END = (
    _tool("iron_pickaxe", 40, 350),
    _tool("iron_sword", 60, 200),
    *_ARMOUR,
    _armour("iron_helmet"),
    _BOW,
    Need("arrow", 12, ARROWS_KEPT + 8),
    Need("stone_axe", 20, 60, lambda item: item.tool == "axe" and item.damage >= MOBS["silverfish"].health),
    Need("water_bucket"),
    Need("food", 8, 32),
    Need("building_block", 32, 64),
)
