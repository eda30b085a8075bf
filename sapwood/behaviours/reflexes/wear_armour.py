"""Wearing the best of what is carried."""

import math

from sapwood.behaviours.actions.gear.carried import BEING_WORKED
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.equip import TAKEN_OFF, WORN_BY_ORDER
from sapwood.bridge import Inventory
from sapwood.bridge.commands import Slot
from sapwood.game.dimensions import NETHER
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.game.piglins import is_in_gold
from sapwood.trees import Reflex, Routine, Script

_WEARABLE = frozenset(["shield", *(name for name, item in ITEMS.items() if item.armour)])


class WearArmour(Reflex):
    """Puts on armour that beats what is worn and, with `shield`, takes one into an empty offhand.

    It keeps to what it was told to wear or take off, and leaves alone what is reserved, such as a gift.
    """

    def __init__(self, *, shield: bool = True) -> None:
        super().__init__("wear armour", self._can_improve, Routine("dress", self._dress), cooldown=600)
        self.why = lambda ctx: f"it carries {', '.join(item for item, _ in self._upgrades(ctx))}, unworn"
        self.shield = shield
        self._best_dressed: Inventory | None = None
        self._land: object = None

    def _can_improve(self, ctx: Context) -> bool:
        if ctx.inventory is self._best_dressed and ctx.land is self._land:
            return False
        upgrades = [] if _WEARABLE.isdisjoint(ctx.inventory.counts) else self._upgrades(ctx)
        if not upgrades:
            self._best_dressed, self._land = ctx.inventory, ctx.land
        return ctx.senses.window is None and any(not _spoken_for(ctx, item) for item, _ in upgrades)

    def _dress(self, ctx: Context) -> Script:
        while wanted := [each for each in self._upgrades(ctx) if not _spoken_for(ctx, each[0])]:
            yield from hold(ctx, *wanted[0])

    def _upgrades(self, ctx: Context) -> list[tuple[str, Slot]]:
        inventory, ordered = ctx.inventory, ctx.blackboard.get(WORN_BY_ORDER, ())
        upgrades: list[tuple[str, Slot]] = []
        for name in inventory.counts:
            if (item := ITEMS.get(name)) and item.slot and item.armour:
                worn = getattr(inventory.equipment, item.slot)
                if worn is None or (worn.item not in ordered and _worth(ctx, name) > _worth(ctx, worn.item)):
                    upgrades.append((name, item.slot))
        if self.shield and "shield" in inventory and inventory.equipment.offhand is None:
            upgrades.append(("shield", "offhand"))
        return sorted(upgrades, key=lambda upgrade: -_protection(upgrade[0]))


def _worth(ctx: Context, name: str) -> float:
    """In the Nether one piece of gold, the one that costs the least protection, is worth more than any."""
    if ctx.senses.dimension == NETHER and is_in_gold([name]):
        gold = (item for item in ctx.inventory.counts if item in _WEARABLE and is_in_gold([item]))
        if name == min(gold, key=lambda item: (_protection(item), item)):
            return math.inf
    return _protection(name)


def _protection(name: str) -> float:
    item = ITEMS.get(name)
    return item.armour + item.toughness / 4 if item else 0


def _spoken_for(ctx: Context, item: str) -> bool:
    reserved = (name for step, _ in ctx.conscious.upcoming() for name in step.reserves())
    is_off = any(item in ctx.blackboard.get(key, ()) for key in (TAKEN_OFF, BEING_WORKED))
    return is_off or any(item in members(name) for name in reserved)
