"""Placing a block that is already in reach."""

import functools

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.conscious.plans.saving import save_notes
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Place
from sapwood.game import blocks
from sapwood.game.geometry import SIDES, Face, Pos, beside, shift
from sapwood.game.terrain import table_of
from sapwood.trees import Failed, Script, script

SCAFFOLDS = (
    "dirt",
    "cobbled_deepslate",
    "andesite",
    "diorite",
    "granite",
    "tuff",
    "netherrack",
    "end_stone",
    "cobblestone",
)
"""What is cheap enough to stand on and to fill holes with, cheapest first."""

_LIDDED = ("chest", "shulker_box", "barrel")
_DOORS = ("_door", "_fence_gate")


@script
def place_block(
    ctx: Context,
    item: str,
    pos: Pos,
    against: Face | None = None,
    looking: Face | None = None,
    top: bool = False,
    *,
    keep: bool = False,
) -> Script:
    """Place an item. Unless it is there to `keep`, the agent may dig it up again whenever it likes."""
    deed = f"place the {spoken(item)}"
    if not ctx.claims.may_alter(pos):
        raise Failed(f"I could not {deed}: that spot is protected")
    yield from hold(ctx, item)
    before, had = ctx.terrain.state(*pos), ctx.inventory[item]
    try:
        require((yield from ctx.do(Place(pos, against, looking, top))), deed)
        yield from confirm(lambda: ctx.terrain.state(*pos) != before or ctx.inventory[item] < had, deed)
    finally:
        if not keep and ctx.terrain.state(*pos) != before:
            ctx.claims.own(pos)


@script
def place_for_now(
    ctx: Context,
    item: str,
    pos: Pos,
    against: Face | None = None,
    looking: Face | None = None,
    top: bool = False,
) -> Script:
    """Place a scaffold, a wall to hide behind or a station, which tidying up takes away again."""
    if is_needed_water(ctx, pos):  # It would not come back.
        raise Failed(f"I could not place the {spoken(item)}: that water is needed")
    traces = ctx.land.traces
    worth_fetching = item not in SCAFFOLDS or (ctx.claims.is_made(pos) and not traces.was_ground(pos))
    if traces.laying(pos, item, anywhere=worth_fetching):
        yield from save_notes(ctx.mind)  # or a crash would leave it there for good
    yield from place_block(ctx, item, pos, against, looking, top)


def is_in_the_way(ctx: Context, pos: Pos) -> bool:
    """Whether a block in a cell would sit on a chest, stand in or by a doorway, or fill someone's water."""
    _, below, *sides, _ = ctx.terrain.with_neighbours(*pos)
    if _lidded()[below] or any(_doors()[side] for side in sides):
        return True
    return is_needed_water(ctx, pos) or is_doorway(ctx, pos)


def is_needed_water(ctx: Context, pos: Pos) -> bool:
    """Whether a cell holds water that is someone's, or that cane stands by."""
    if not blocks.WATER[ctx.terrain.state(*pos)]:
        return False
    banks = (shift(beside(pos, side), dy=1) for side in SIDES)
    return any(ctx.terrain.name(bank) == "sugar_cane" for bank in banks) or ctx.claims.is_made(pos)


def is_doorway(ctx: Context, pos: Pos) -> bool:
    """Whether a cell holds a door or a gate, or is a gap in someone's wall."""
    state, _, north, south, west, east, _ = ctx.terrain.with_neighbours(*pos)
    walled = [bool(blocks.SOLID[side]) for side in (north, south, west, east)]
    if blocks.SOLID[state] or walled not in ([True, True, False, False], [False, False, True, True]):
        return bool(_doors()[state])
    return ctx.claims.is_made(beside(pos, "north" if walled[0] else "west"))


def scaffolding(ctx: Context) -> str | None:
    """The cheapest block in the inventory to build with."""
    return next((item for item in SCAFFOLDS if item in ctx.inventory.plain), None)


@functools.cache
def _lidded() -> bytes:
    return table_of(frozenset(name for name in blocks.BLOCKS if name.endswith(_LIDDED)))


@functools.cache
def _doors() -> bytes:
    return table_of(frozenset(name for name in blocks.BLOCKS if name.endswith(_DOORS)))
