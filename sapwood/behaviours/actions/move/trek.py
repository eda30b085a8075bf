"""Long journeys through rock, on which pickaxes wear out."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sapwood.behaviours.actions.craft import craft
from sapwood.behaviours.actions.inventory import stock
from sapwood.behaviours.actions.move.boat import by_land_or_water
from sapwood.behaviours.actions.move.caverns import FAR, next_stage
from sapwood.behaviours.actions.move.interruptions import counting_interruptions
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.stations import pack_up, standing
from sapwood.behaviours.actions.yard import leave_mine
from sapwood.behaviours.context import Context
from sapwood.bridge import Inventory
from sapwood.game import Unobtainable, solve
from sapwood.game.dimensions import NETHER
from sapwood.game.geometry import feet_cell, standing_in
from sapwood.game.routing import Destination, Near, Open
from sapwood.game.routing.search import EFFORT
from sapwood.game.terrain import MAX_Y, MIN_Y
from sapwood.trees import Failed, Script, script

_SPARE = "stone_pickaxe"
_SHORT_TUNNEL, _HEADWAY = 32, 4
_CLIMBING = 1.5  # blocks of tunnel that take as long as one of a shaft
_GLANCE_TICKS = 60
_HEIGHTS = range(MIN_Y, MAX_Y, 8)
_DEAD_ENDS, _STRETCH, _STAGE_EFFORT = 2, 16, 2500


@script
def trek(
    ctx: Context, goal: Destination, *, until: Callable[[], object] | None = None, effort: int = EFFORT
) -> Script:
    """`travel`, but it replaces a broken pickaxe, comes up for a long way, and takes a boat over wide water.

    It fails if reflexes keep stopping it at one place.
    """
    with counting_interruptions(ctx, goal):
        yield from leave_mine(ctx, goal, partial(_retooling, until=None, effort=EFFORT))
        if ctx.senses.dimension == NETHER:
            yield from _in_stages(ctx, goal, until)
        go = _retooling if ctx.senses.dimension == NETHER else _overland
        yield from by_land_or_water(ctx, goal, partial(go, ctx, goal, effort=effort), until)


def come_up(ctx: Context) -> Script:
    """Get to the surface, if it is underground."""
    if is_underground(ctx):
        yield from trek(ctx, Open())


def _overland(ctx: Context, goal: Destination, until: Callable[[], object] | None, effort: int) -> Script:
    """The router sees only a short way ahead, so once in rock it would tunnel all the way to a far goal."""
    within = math.inf  # It must get nearer before it comes up again, or it might never get past a cliff.
    in_vain = 0

    def should_stop() -> object:
        is_due = ctx.senses.tick % _GLANCE_TICKS == 0
        return (until and until()) or (is_due and _should_come_up(ctx, goal, within))

    while True:
        if _should_come_up(ctx, goal, within):
            with suppress(Failed):
                yield from _retooling(ctx, Open(), until, EFFORT)
            last, within = within, goal.gap(feet_cell(ctx.me.position)) - _STRETCH
            in_vain += within > last - _HEADWAY
            if in_vain >= _DEAD_ENDS:  # The way up only leads back to where it went in.
                within = 0
        yield from _retooling(ctx, goal, should_stop, effort)
        if not _should_come_up(ctx, goal, within):
            return


def _should_come_up(ctx: Context, goal: Destination, within: float) -> bool:
    x, y, z = feet_cell(ctx.me.position)
    if not _SHORT_TUNNEL < goal.gap((x, y, z)) < within:
        return False
    if not (is_underground(ctx) or ctx.land.traces.is_buried((x, y, z), depth=1)):  # as in its own quarry
        return False
    top = ctx.terrain.surface(x, z) or y
    across, _, level = min((goal.gap((x, each, z)), abs(each - y), each) for each in _HEIGHTS)
    there_and_back = 2 * max(0, top - max(y, level))
    return across > _SHORT_TUNNEL + _CLIMBING * there_and_back


def _in_stages(ctx: Context, goal: Destination, until: Callable[[], object] | None) -> Script:
    """Come near a far goal. With no open floor ahead, it digs or bridges toward the goal for a stretch."""
    dead_ends = 0
    while (gap := goal.gap(feet_cell(ctx.me.position))) > FAR and not (until and until()):

        def is_on(gap: float = gap) -> object:
            return (until and until()) or goal.gap(feet_cell(ctx.me.position)) < gap - _STRETCH

        yield None
        if dead_ends < _DEAD_ENDS and (stage := next_stage(ctx, goal)):
            try:
                yield from _retooling(ctx, Near(standing_in(stage), 4), until, _STAGE_EFFORT)
            except Failed:
                ctx.land.failures.blame(stage)
                dead_ends += 1
                continue
        else:
            yield from _retooling(ctx, goal, is_on, EFFORT)
            if not is_on():
                return
        dead_ends = 0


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
