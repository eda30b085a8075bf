"""Drinking a potion, milk or honey."""

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Use
from sapwood.trees import Script, script


@script
def drink(ctx: Context, item: str) -> Script:
    yield from hold(ctx, item)
    had, deed = ctx.inventory[item], f"drink the {spoken(item)}"
    require((yield from ctx.do(Use())), deed)
    yield from confirm(lambda: ctx.inventory[item] < had, deed)
