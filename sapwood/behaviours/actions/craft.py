"""Crafting, by hand or at a table."""

from functools import partial

from sapwood.behaviours.actions.inventory import holds
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.stations import set_up
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Craft
from sapwood.game import solver
from sapwood.game.items import ITEMS
from sapwood.game.recipes import batches, contents
from sapwood.trees import Failed, Script


def craft(ctx: Context, step: solver.Operation) -> Script:
    """Carry out a plan's crafting step. It has failed unless the inventory shows the result."""
    assert step.recipe is not None
    deed = f"craft the {spoken(step.item)}"
    table = (yield from set_up(ctx, step.station)) if step.station else None
    if any(ctx.inventory[item] < count for item, count in step.uses.items()):
        raise Failed(f"I could not {deed}: an ingredient is missing")
    a_stack = max(1, ITEMS[step.item].stack_size // step.recipe.count)
    for grid, times in batches(step.recipe, step.ingredients, step.times):
        while times:
            batch = min(times, a_stack)
            gain = batch * step.recipe.count
            if not _empties_a_slot(ctx, contents(grid)):  # The first result needs its room at once.
                yield from make_room(ctx, step.item, gain, keep=step.uses)
            total = ctx.inventory[step.item] + gain
            require((yield from ctx.do(Craft(step.item, grid, batch, table))), deed)
            yield from confirm(partial(holds, ctx, step.item, total), deed)
            times -= batch


def _empties_a_slot(ctx: Context, uses: dict[str, int]) -> bool:
    return any(ctx.inventory[item] == count for item, count in uses.items())
