"""Picking one stack from what is carried and worn."""

from collections.abc import Collection

from sapwood.behaviours.actions.inventory import WORN, hold
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Stack
from sapwood.game.items import ITEMS
from sapwood.game.names import items_called
from sapwood.trees import Script

BEING_WORKED = "being worked"
"""The blackboard's key for the items that no reflex puts on."""


def stacks_of(ctx: Context, items: Collection[str]) -> list[Stack]:
    """The stacks of some items, wherever they are held. The finest come first."""
    return sorted((stack for stack in ctx.inventory.stacks if stack.item in items), key=_merit, reverse=True)


def stacks_called(ctx: Context, name: str) -> list[Stack]:
    """`stacks_of` whatever a loose name such as "pickaxe" covers. "gear" is all that wears."""
    if name == "gear":
        return [stack for stack in stacks_of(ctx, ITEMS) if ITEMS[stack.item].durability]
    return stacks_of(ctx, items_called(name))


def _merit(stack: Stack) -> tuple[float, ...]:
    item = ITEMS[stack.item]
    return item.tier, item.armour, item.toughness, sum(level for _, level in stack.enchantments), -stack.wear


def unworn(ctx: Context, stacks: Collection[Stack], work: Script) -> Script:
    """Keep these in the carried slots, which are all that a station's window reaches, during some work."""
    ctx.blackboard[BEING_WORKED] = {stack.item for stack in stacks}
    try:
        for slot in WORN:
            if getattr(ctx.inventory.equipment, slot) in stacks:
                yield from hold(ctx, None, slot)
        yield from work
    finally:
        ctx.blackboard[BEING_WORKED] = set()


def described(stack: Stack) -> str:
    """Its enchantments, such as "sharpness 3, unbreaking 2"."""
    return ", ".join(f"{spoken(name)} {level}" for name, level in stack.enchantments)
