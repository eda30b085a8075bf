"""Wearing or holding something on request."""

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Slot
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.trees import Script

WORN_BY_ORDER = "worn by order"
"""The blackboard's key for the items that no reflex takes off."""
TAKEN_OFF = "taken off by order"
"""And for those that no reflex puts on."""


class Equip(Step):
    """Wear or hold an item that is carried."""

    orders = ("equip|wear|hold|wield {item}", "put on {item}")

    item: Item

    def run(self, ctx: Context, job: Job) -> Script:
        item = self._best(ctx)
        if item is None:
            raise Impossible(f"I have no {spoken(self.item)}")
        ctx.blackboard.setdefault(WORN_BY_ORDER, set()).add(item)
        ctx.blackboard.get(TAKEN_OFF, set()).discard(item)
        yield from hold(ctx, item, slot_for(item))

    def done(self, ctx: Context, job: Job) -> bool:
        item = self._best(ctx)
        there = item and getattr(ctx.inventory.equipment, slot_for(item))
        return bool(there and there.item == item)

    def _best(self, ctx: Context) -> str | None:
        carried = (name for name in members(self.item) if name in ctx.inventory)
        return max(carried, key=lambda name: (ITEMS[name].armour, ITEMS[name].tier), default=None)


def slot_for(item: str) -> Slot:
    return ITEMS[item].slot or ("offhand" if item in ("shield", "totem_of_undying") else "hand")
