"""Taking something off on request."""

from pydantic import field_validator

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.equip import TAKEN_OFF, WORN_BY_ORDER, slot_for
from sapwood.behaviours.skills.fields import Item, ItemStep
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Slot
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.trees import Script


class Unequip(ItemStep):
    """Stop wearing or holding an item."""

    orders = ("unequip|sheathe|holster {item}", "take off {item}", "take {item} off")
    item: Item

    @field_validator("item")
    @classmethod
    def _is_gear(cls, item: str) -> str:
        if not any(ITEMS[name].slot or ITEMS[name].durability for name in members(item)):
            raise ValueError(f"{spoken(item).capitalize()} is not something to wear or wield.")
        return item

    def run(self, ctx: Context, job: Job) -> Script:
        if not any(name in ctx.inventory for name in members(self.item)):
            raise Impossible(f"I have no {spoken(self.item)}")
        ctx.blackboard.setdefault(TAKEN_OFF, set()).update(members(self.item))
        ctx.blackboard.get(WORN_BY_ORDER, set()).difference_update(members(self.item))
        for slot in self._slots(ctx):
            yield from hold(ctx, None, slot)

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and not self._slots(ctx)

    def _slots(self, ctx: Context) -> list[Slot]:
        """Where it is now."""
        names = members(self.item)
        slots: dict[Slot, None] = dict.fromkeys([*map(slot_for, names), "hand"])
        return [s for s in slots if (there := getattr(ctx.inventory.equipment, s)) and there.item in names]
