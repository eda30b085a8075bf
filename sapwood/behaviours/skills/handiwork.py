"""Work on a block that is already in reach: hold, break, place and swing open."""

from sapwood.behaviours.context import Context
from sapwood.bridge import Failure, Inventory, Result
from sapwood.bridge.commands import Dig, Equip, Place, Slot, Use
from sapwood.game import blocks
from sapwood.game.blocks import Block
from sapwood.game.digging import best_tool, can_harvest, dig_ticks
from sapwood.game.geometry import PLAYER_WIDTH, Face, Pos, feet_cell, shift
from sapwood.game.items import ITEMS
from sapwood.trees import Failed, Script

SCAFFOLDS = (
    "dirt",
    "cobbled_deepslate",
    "andesite",
    "diorite",
    "granite",
    "tuff",
    "netherrack",
    "cobblestone",
)
"""What is cheap enough to stand on and leave behind, cheapest first."""

_PRECIOUS_TIER = 2
_RESERVE = 12  # the last uses of a precious tool are kept for what nothing else can harvest
_SETTLING_TICKS = 20
_REASONS = {
    Failure.BLOCKED: "something is in the way",
    Failure.OUT_OF_REACH: "it is out of reach",
    Failure.NO_TARGET: "there is nothing there to work on",
    Failure.MISSING_ITEM: "I do not have it",
    Failure.NO_ROOM: "my inventory is full",
    Failure.REFUSED: "the server did not allow it",
    Failure.CANCELLED: "I was interrupted",
    Failure.LOST: "the server did not answer",
    Failure.DEAD: "I died",
    Failure.OFFLINE: "I lost the connection",
}


def require(result: Result, deed: str) -> None:
    """Fail the script if a command failed. `deed` completes "I could not ..."."""
    if result.failure is not None:
        raise Failed(f"I could not {deed}: {_REASONS[result.failure]}")


def hold(ctx: Context, item: str | None, slot: Slot = "hand") -> Script:
    """Have an item in a slot, or nothing."""
    held = getattr(ctx.inventory.equipment, slot)
    if (held and held.item) != item:
        require((yield from ctx.do(Equip(item, slot))), f"take up {item}" if item else "put it away")


def tool_for(inventory: Inventory, block: Block) -> str | None:
    """The fastest tool for a block, sparing iron and better where stone will do or they are nearly spent."""
    best = best_tool(block, inventory.counts)
    if best is None or ITEMS[best].tier < _PRECIOUS_TIER:
        return best
    cheap = best_tool(block, (name for name in inventory.counts if name in ITEMS and ITEMS[name].tier == 1))
    if cheap and can_harvest(block, cheap):
        return cheap
    uses = sum(ITEMS[best].durability - s.wear for s in inventory.slots if s and s.item == best)
    if uses <= _RESERVE:
        spare = best_tool(block, (name for name in inventory.counts if name != best))
        if can_harvest(block, spare):
            return spare
    return best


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


def break_block(ctx: Context, pos: Pos, tool: str | None = None) -> Script:
    """Dig a block, by default with the best tool. The caller asks `ctx.claims` whether it may."""
    block = blocks.block_of(ctx.terrain.state(*pos))
    tool, held = tool or tool_for(ctx.inventory, block), ctx.inventory.equipment.hand
    # Anything but a tool digs as a bare hand does, and a full inventory has no bare hand to offer.
    if tool or (held and held.item in ITEMS and ITEMS[held.item].tool and ctx.inventory.free):
        yield from hold(ctx, tool)
    for _ in range(_SETTLING_TICKS):  # digging in mid-air is five times slower
        if ctx.me.on_ground or ctx.me.in_water:
            break
        yield None
    slowest = dig_ticks(block, tool, underwater=ctx.me.in_water, airborne=not ctx.me.on_ground) or 0
    result = yield from ctx.do(Dig(pos), patience=2 * slowest + 100)
    if result.failure is Failure.REFUSED:
        ctx.claims.refuse(pos)
    require(result, f"dig the {block.name.replace('_', ' ')}")
    ctx.claims.disown(pos)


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
    deed = f"place the {item.replace('_', ' ')}"
    if not ctx.claims.may_alter(pos):
        raise Failed(f"I could not {deed}: that spot is protected")
    yield from hold(ctx, item)
    before = ctx.terrain.state(*pos)
    try:
        require((yield from ctx.do(Place(pos, against, looking, top))), deed)
    finally:
        if not keep and ctx.terrain.state(*pos) != before:
            ctx.claims.own(pos)


def swing(ctx: Context, pos: Pos) -> Script:
    """Open a closed door or gate, or close an open one."""
    require((yield from ctx.do(Use(pos))), "use the door")


def scaffolding(ctx: Context) -> str | None:
    """The cheapest block in the inventory to build with."""
    return next((item for item in SCAFFOLDS if item in ctx.inventory), None)
