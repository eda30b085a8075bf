"""Getting out of harm's way with blocks: behind walls, into the ground or up a pillar."""

from contextlib import suppress

from sapwood.behaviours.actions.dig import tool_for, underfoot
from sapwood.behaviours.actions.gather import gather
from sapwood.behaviours.actions.holes import dig_through, make_way
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.place import SCAFFOLDS, is_in_the_way, place_for_now, scaffolding
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.search import look_around, sources
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.context import Context
from sapwood.bridge import Inventory
from sapwood.bridge.commands import Craft, Move
from sapwood.game import blocks
from sapwood.game.digging import can_harvest, dig_ticks
from sapwood.game.geometry import FACES, SIDES, Pos, beside, off_centre, shift
from sapwood.game.routing import At
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, phase

PLACING_TICKS = 5
BURROW_DEPTH = 3

_LARGEST_ROOM = 1500
_HIGHEST_CEILING = 12
_BETWEEN_DIGS = 8
_PICKUP_TICKS, _LANDING_TICKS = 25, 25
_DIRT, _SANDS = ("dirt", "grass_block"), ("sand", "red_sand")
_DIRT_AT_HAND = 32  # in blocks walked, which leaves out what lies in caves or under stone
_PLAIN = ("_planks", "_log", "stone", "dirt", "terracotta", "deepslate")
_GIVES_NOTHING = ("_leaves", "ice", "glass", "snow_block", "clay", "_ore")


def building_blocks(inventory: Inventory) -> list[str]:
    """What is carried that makes a wall and stays up as a roof."""
    names = (name for name in inventory.counts if name in blocks.BLOCKS and name.endswith(_PLAIN))
    plain = [name for name in names if blocks.FULL[blocks.state(name)]]
    return [name for name in inventory.counts if name in plain or name in SCAFFOLDS]


def blocks_to_spare(inventory: Inventory) -> int:
    return sum(inventory[name] for name in building_blocks(inventory))


def stock_up(ctx: Context, count: int) -> Script:
    """Dig dirt until so many building blocks are carried. In a desert, press sand into sandstone instead."""
    if (short := count - blocks_to_spare(ctx.inventory)) <= 0:
        return
    try:
        yield from look_around(ctx, _DIRT_AT_HAND)
        at_hand = next(sources(ctx, _DIRT, most=_DIRT_AT_HAND), None)
        if not at_hand and (sand := next(sources(ctx, _SANDS, most=_DIRT_AT_HAND), None)):
            yield from phase("make sandstone", _press(ctx, ctx.terrain.name(sand[1]), short))
        else:
            yield from phase("dig dirt", gather(ctx, _DIRT, ("dirt",), ctx.inventory["dirt"] + short))
    except Failed:
        raise Failed(f"I need {count} blocks to build with, and can find no dirt") from None


def _press(ctx: Context, sand: str, count: int) -> Script:
    yield from gather(ctx, (sand,), (sand,), 4 * count)
    stone, had = f"{sand}stone", ctx.inventory[f"{sand}stone"]
    require((yield from ctx.do(Craft(stone, ((sand, sand),) * 2, count))), "make sandstone")
    yield from confirm(lambda: ctx.inventory[stone] > had, "make sandstone")


def enclosed(terrain: Terrain, start: Pos) -> bool:
    """Whether a cell lies in a room or a hole that nothing can walk, fly or shoot into."""
    seen, edge = {start}, [start]
    while edge:
        x, y, z = edge.pop()
        if y > start[1] + _HIGHEST_CEILING or len(seen) > _LARGEST_ROOM:
            return False
        for dx, dy, dz in FACES.values():  # up comes last, so it is tried first
            pos = x + dx, y + dy, z + dz
            if pos not in seen and not blocks.SOLID[terrain.state(*pos)]:
                seen.add(pos)
                edge.append(pos)
    return True


def gaps(terrain: Terrain, feet: Pos) -> list[Pos]:
    """The cells to fill to shut a player in, each after one that it can be placed against."""
    head, roof = shift(feet, dy=1), shift(feet, dy=2)
    cells = []
    for side in SIDES:
        wall = beside(feet, side)
        if not _supported(terrain, wall):
            cells.append(shift(wall, dy=-1))
        cells.append(wall)
    cells += [beside(head, side) for side in SIDES]
    if not _supported(terrain, roof):
        cells.append(beside(roof, SIDES[0]))
    return [pos for pos in (*cells, roof) if not blocks.SOLID[terrain.state(*pos)]]


def wall_in(ctx: Context) -> Script:
    """Shut the body in where it stands."""
    feet = yield from _centre(ctx)
    for pos in gaps(ctx.terrain, feet):
        yield from _fill(ctx, pos)


def pillar_up(ctx: Context, top: int) -> Script:
    """Jump and place blocks until the feet are at a height."""
    yield from _centre(ctx)
    while (feet := standpoint(ctx))[1] < top:
        overhead = shift(feet, dy=2)
        if blocks.SOLID[ctx.terrain.state(*overhead)]:
            if not ctx.claims.may_break(overhead):
                raise Failed("There is no room overhead")
            yield from dig_through(ctx, overhead)
        yield from _fill(ctx, feet)
        yield from _land(ctx)


def burrowing_ticks(ctx: Context, feet: Pos) -> int | None:
    """How long it takes to dig in from a cell and close the hole, or None if that cannot be done safely."""
    ctx.claims.effort += 1  # so that a search for a site pauses sooner
    state, ticks = ctx.terrain.state, PLACING_TICKS
    lid = bool(building_blocks(ctx.inventory))
    for depth in range(1, BURROW_DEPTH + 1):
        pos = shift(feet, dy=-depth)
        dug, sides = state(*pos), [state(*beside(pos, side)) for side in SIDES]
        walled = sum(blocks.FULL[side] for side in sides) >= (1 if depth == 1 else len(SIDES))
        if not (walled and blocks.FULL[dug]) or any(blocks.WATER[s] or blocks.LAVA[s] for s in sides):
            return None
        block = blocks.block_of(dug)
        tool = tool_for(ctx.inventory, dug)
        if (digging := dig_ticks(block, tool)) is None or not ctx.claims.may_break(pos):
            return None
        ticks += digging + _BETWEEN_DIGS
        lid = lid or (
            can_harvest(block, tool) and not (blocks.FALLS[dug] or block.name.endswith(_GIVES_NOTHING))
        )
    floor = state(*shift(feet, dy=-BURROW_DEPTH - 1))
    dry = not blocks.WATER[state(*feet)]
    suits = lid and dry and blocks.FULL[floor] and not blocks.HARMFUL[floor]
    return ticks if suits and shift(feet, dy=-1) not in underfoot(ctx) else None


def burrow(ctx: Context) -> Script:
    """Dig straight down and close the hole with what came out of it."""
    top = yield from _centre(ctx)
    for depth in range(1, BURROW_DEPTH + 1):
        yield from dig_through(ctx, shift(top, dy=-depth))
        yield from ctx.wait(2)
        yield from _land(ctx)
        if standpoint(ctx) != (bottom := shift(top, dy=-depth)):
            yield from travel(ctx, At(bottom), alter=False, effort=50)
    yield from wait_until(lambda: building_blocks(ctx.inventory), _PICKUP_TICKS)
    yield from wall_in(ctx)


def quickest_cover(ctx: Context) -> tuple[int, Script] | None:
    """The ticks and the script for shutting the body in where it stands, if that can be done."""
    feet, ways = standpoint(ctx), []
    if (ticks := burrowing_ticks(ctx, feet)) is not None:
        ways.append((ticks, burrow))
    missing = gaps(ctx.terrain, feet)
    fits = all(blocks.REPLACEABLE[ctx.terrain.state(*pos)] and ctx.claims.may_alter(pos) for pos in missing)
    fits = fits and not any(is_in_the_way(ctx, pos) for pos in missing)
    if fits and not ctx.me.in_water and len(missing) <= blocks_to_spare(ctx.inventory):
        ways.append((len(missing) * PLACING_TICKS, wall_in))
    if not ways:
        return None
    ticks, way = min(ways, key=lambda way: way[0])
    return ticks, way(ctx)


def _supported(terrain: Terrain, pos: Pos) -> bool:
    return any(blocks.SOLID[terrain.state(*beside(pos, face))] for face in FACES)


def _centre(ctx: Context) -> Script[Pos]:
    """Stand in the middle of a cell, as a block cannot be placed where any of the body is."""
    yield from _land(ctx)
    feet = standpoint(ctx)
    if off_centre(ctx.me.position, feet) > 0.15 or any(ctx.me.velocity[::2]):
        yield from ctx.do(Move((feet,)))
    return feet


def _land(ctx: Context) -> Script:
    yield from wait_until(lambda: ctx.me.on_ground, _LANDING_TICKS)


def _fill(ctx: Context, pos: Pos) -> Script:
    yield from make_way(ctx, pos)
    item = scaffolding(ctx) or next(iter(building_blocks(ctx.inventory)), None)
    if item is None:
        raise Failed("I have no blocks to build with")
    yield from place_for_now(ctx, item, pos)


def note_hideout(ctx: Context) -> None:
    """Note the spot from which the body is about to hide, for it to return to when it is idle and safe."""
    ctx.land.traces.mark("hideout", standpoint(ctx))


def come_out(ctx: Context) -> Script:
    """Climb out of a burrow, which fills it. Walls and pillars are left to tidying up."""
    spot, here = ctx.land.traces.landmark("hideout"), standpoint(ctx)
    ctx.land.traces.mark("hideout", None)
    if spot and here[::2] == spot[::2] and here[1] < spot[1]:
        with suppress(Failed):
            yield from travel(ctx, At(spot), effort=1000)


def stay_put(ctx: Context) -> None:
    """Note that the body is where it was told to be, so that nothing is tidied until it has left."""
    ctx.land.traces.mark("post", standpoint(ctx))
