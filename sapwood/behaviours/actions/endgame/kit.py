"""What it takes to the End, which it cannot leave to fetch anything."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.room import BALLAST
from sapwood.behaviours.context import Context
from sapwood.bridge import Stack
from sapwood.game.groups import count_held, members
from sapwood.game.items import ITEMS, Item
from sapwood.game.mobs import MOBS
from sapwood.game.tags import words

ARROWS_KEPT = 24
"""Enough for ten crystals, misses included. Only those above this are spent on the way."""


class Need(NamedTuple):
    """It sets out with `enough` of something, and goes for more once it has less than `least`.

    Both are counts of `item`, unless there is a `kind`: they are then the uses left in all of that kind.
    It does without once so many `tries` have come to nothing.
    """

    item: str
    least: int = 1
    enough: int = 1
    kind: Callable[[Item], bool] | None = None
    tries: int = 1

    def have(self, ctx: Context) -> int:
        if self.kind is None:
            return held(ctx, self.item)
        known = ((stack, ITEMS[stack.item]) for stack in ctx.inventory.stacks if stack.item in ITEMS)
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
    _armour("iron_chestplate"),
    Need("food", 1, 40),
    _BOW,
    Need("log", 0, 8),
    Need("water_bucket", 0),
    Need("flint_and_steel", 0),
    # An hour in the Nether wears iron out, and diamonds lie on the way to the obsidian.
    _tool("diamond_pickaxe", 1, 1),
    _tool("diamond_sword", 60, 600),
    *map(_armour, ("diamond_chestplate", "diamond_leggings", "diamond_boots")),
    _tool("diamond_pickaxe", 1, 1_800),
    *_ARMOUR,
    Need("golden_helmet", 0),
)
"""What is found on the surface comes first, so that it goes down only once."""

FOR_THE_END = (
    _tool("iron_pickaxe", 40, 350),
    _tool("iron_sword", 60, 200),
    *_ARMOUR,
    _armour("iron_helmet"),
    Need("food", 4, 12),
    _BOW._replace(tries=4),  # Whoever has to climb to the crystals is nearly always thrown off.
    Need("arrow", 12, ARROWS_KEPT + 8, tries=4),
    Need("stone_axe", 20, 60, lambda item: item.tool == "axe" and item.damage >= MOBS["silverfish"].health),
    Need("water_bucket"),
    Need("food", 8, 32),
    Need("building_block", 32, 64),
)


_USEFUL = frozenset(
    words(
        "ender_eye ender_pearl blaze_rod blaze_powder obsidian flint_and_steel bucket water_bucket "
        "shield bow arrow string feather flint stick coal charcoal raw_iron iron_ingot raw_gold gold_ingot "
        "diamond crafting_table furnace golden_apple stone_axe"
    )
)
_RUBBLE, _COBBLE = 96, 32  # the blocks that it keeps to build with, and the cobblestone among them


@contextmanager
def travelling_light(ctx: Context, brought: Mapping[str, int]) -> Iterator[None]:
    """Inside this `with`, a full inventory loses what has been picked up by the way and is of no use."""

    def is_ballast(stack: Stack) -> bool:
        name, counts = stack.item, ctx.inventory.counts
        if stack.special or name not in ITEMS or counts[name] - stack.count < brought.get(name, 0):
            return False
        if name in members("building_block"):
            stone = counts[name] - stack.count >= _COBBLE or name != "cobblestone"
            return stone and count_held(counts, "building_block") - stack.count >= _RUBBLE
        return not (name in _USEFUL or name in ctx.knowledge.needed or _is_worth_a_slot(ITEMS[name]))

    ctx.blackboard[BALLAST] = is_ballast
    try:
        yield
    finally:
        del ctx.blackboard[BALLAST]


def _is_worth_a_slot(item: Item) -> bool:
    is_good_gear = item.durability > 0 and item.name.startswith(
        ("iron_", "golden_", "diamond_", "netherite_")
    )
    return is_good_gear or any(item.name in members(group) for group in ("food", "log", "planks", "bed"))
