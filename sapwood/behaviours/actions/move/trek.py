"""Long journeys through rock, on which pickaxes wear out."""

from collections.abc import Callable
from functools import partial

from sapwood.behaviours.actions.craft import craft
from sapwood.behaviours.actions.inventory import stock
from sapwood.behaviours.actions.move.boat import by_land_or_water
from sapwood.behaviours.actions.move.interruptions import counting_interruptions
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.stations import pack_up, standing
from sapwood.behaviours.actions.yard import leave_mine
from sapwood.behaviours.context import Context
from sapwood.bridge import Inventory
from sapwood.game import Unobtainable, solve
from sapwood.game.routing import Destination, Open
from sapwood.game.routing.search import EFFORT
from sapwood.trees import Failed, Script, script

_SPARE = "stone_pickaxe"


@script
def trek(
    ctx: Context, goal: Destination, *, until: Callable[[], object] | None = None, effort: int = EFFORT
) -> Script:
    """`travel`, but it replaces a broken pickaxe and takes a boat over wide water.

    It fails if reflexes keep stopping it at one place.
    """
    with counting_interruptions(ctx, goal):
        yield from leave_mine(ctx, goal, partial(_retooling, until=None, effort=EFFORT))
        yield from by_land_or_water(ctx, goal, partial(_retooling, ctx, goal, effort=effort), until)


def come_up(ctx: Context) -> Script:
    """Get to the surface, if it is underground."""
    if is_underground(ctx):
        yield from trek(ctx, Open())


def _retooling(ctx: Context, goal: Destination, until: Callable[[], object] | None, effort: int) -> Script:
    seen, pickaxes = ctx.inventory, _pickaxes(ctx.inventory)

    def broke() -> bool:
        nonlocal seen
        if ctx.inventory is not seen and _pickaxes(ctx.inventory) >= pickaxes:
            seen = ctx.inventory
        return ctx.inventory is not seen

    while True:
        yield from travel(ctx, goal, effort=effort, until=lambda: broke() or (until and until()))
        if not broke():
            return
        yield from retool(ctx)
        seen, pickaxes = ctx.inventory, _pickaxes(ctx.inventory)


def retool(ctx: Context, pickaxe: str = _SPARE) -> Script:
    """Make a pickaxe, unless it has one or would have to gather something first."""
    goals = {pickaxe: 1} if standing(ctx, "crafting_table", within=6) else {pickaxe: 1, "crafting_table": 1}
    if pickaxe in ctx.inventory.plain:
        return
    try:
        steps = solve(goals, stock(ctx) & ctx.inventory.plain, crafting_only=True)
        if all(step.kind == "craft" for step in steps):
            for step in sorted(steps, key=lambda step: step.item == pickaxe):
                yield from craft(ctx, step)
            yield from pack_up(ctx)
    except (Unobtainable, Failed) as failure:
        ctx.journal.note("step", f"no new pickaxe: {failure}")


def _pickaxes(inventory: Inventory) -> int:
    return sum(count for item, count in inventory.counts.items() if item.endswith("_pickaxe"))
