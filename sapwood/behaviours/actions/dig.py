"""Digging a block that is already in reach."""

from collections.abc import Collection
from typing import cast

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.wait import wait_to_land
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Failure, Inventory, Result
from sapwood.bridge.commands import Dig, Jump
from sapwood.game import blocks, tools
from sapwood.game.digging import dig_ticks, tool_kind
from sapwood.game.geometry import PLAYER_WIDTH, Pos, feet_cell, shift
from sapwood.game.stacks import Stack
from sapwood.trees import Script, script

_SETTLING_TICKS = 20


def tool_for(inventory: Inventory, state: int, wanted: Collection[str] = ()) -> Stack | None:
    return tools.tool_for((*inventory.slots, inventory.equipment.offhand), state, wanted)


def underfoot(ctx: Context) -> set[Pos]:
    """The cells that hold other players up: their floor, and what holds that up if it is sand or gravel."""
    cells = set()
    for player in (entity for entity in ctx.senses.entities if entity.kind == "player"):
        (x, y, z), edges = player.position, (-PLAYER_WIDTH / 2, PLAYER_WIDTH / 2)
        for pos in {feet_cell((x + dx, y - 1, z + dz)) for dx in edges for dz in edges}:
            cells.add(pos)
            while blocks.FALLS[ctx.terrain.state(*pos)]:
                cells.add(pos := shift(pos, dy=-1))
    return cells


@script
def break_block(ctx: Context, pos: Pos, wanted: Collection[str] = ()) -> Script:
    """Dig a block with the best tool, or the best to drop `wanted`. The caller asks `ctx.claims` first."""
    state, inventory = ctx.terrain.state(*pos), ctx.inventory
    block, tool, held = blocks.block_of(state), tool_for(inventory, state, wanted), inventory.equipment.hand
    if ctx.claims.owns(pos):  # It may be the lid of a shaft.
        ctx.land.traces.digging(pos)
    if tool or (tool_kind(held) and inventory.free):
        yield from hold(ctx, tool)
    elif held and held.special and tool_kind(held):
        # Anything but a tool digs as a bare hand does, and a full inventory has no bare hand to offer.
        yield from hold(ctx, next((s for s in inventory.slots if s and not tool_kind(s)), held))
    yield from wait_to_land(ctx, _SETTLING_TICKS)  # digging in mid-air is five times slower
    slowest = dig_ticks(block, tool, underwater=ctx.me.in_water, airborne=not ctx.me.on_ground) or 0
    digging = ctx.do(Dig(pos), patience=2 * slowest + 100)
    result = yield from (_treading_water(ctx, digging) if _at_the_surface(ctx) else digging)
    if result.failure is Failure.REFUSED:
        ctx.claims.refuse(pos)
    require(result, deed := f"dig the {spoken(block.name)}")
    yield from confirm(lambda: ctx.terrain.name(pos) != block.name or ctx.land.digs.broke(pos), deed)
    ctx.claims.disown(pos)


def _at_the_surface(ctx: Context) -> bool:
    overhead = ctx.terrain.state(*shift(feet_cell(ctx.me.position), dy=2))
    return ctx.me.in_water and not ctx.me.on_ground and not blocks.WATER[overhead]


def _treading_water(ctx: Context, digging: Script[Result]) -> Script[Result]:
    """If a swimmer sank, the dig would be five times slower and outlast its breath."""
    stroke = ctx.start(Jump())
    try:
        while True:
            yield next(digging)
            if ctx.result(stroke):
                stroke = ctx.start(Jump())
    except StopIteration as end:
        return cast(Result, end.value)
    finally:
        ctx.cancel(stroke)
        digging.close()
