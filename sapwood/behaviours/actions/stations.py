"""Crafting tables, furnaces and the other stations: finding one, setting one up, and taking its own along."""

import itertools
import math
from collections.abc import Collection
from contextlib import suppress

from sapwood.behaviours.actions.dig import break_block, tool_for
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.holes import dig_through
from sapwood.behaviours.actions.move.legs import Spot
from sapwood.behaviours.actions.move.reach import in_reach, reach
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.place import is_doorway, is_in_the_way, place_block, place_for_now
from sapwood.behaviours.actions.wait import wait_to_land
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.game import blocks
from sapwood.game.digging import can_harvest
from sapwood.game.geometry import SIDES, Pos, Vec, beside, feet_cell, off_centre, shift
from sapwood.game.mobs import SIZES
from sapwood.game.routing import Away, Toward
from sapwood.trees import Failed, Script

BASIC_STATIONS = ("crafting_table", "furnace")
WORTH_A_WALK = 20

_PORTABLE = (*BASIC_STATIONS, "smithing_table", "enchanting_table", "anvil", "chipped_anvil", "damaged_anvil")
_AROUND = sorted(
    itertools.product(range(-2, 3), (0, 1, -1), range(-2, 3)),
    key=lambda offset: math.hypot(offset[0], offset[2]) + 2 * abs(offset[1]),
)
_FURTHER = (0, 0, 4, 16, 48)  # how far it moves before each try
_FALLING_TICKS = 40
_OFFSHORE, _IN_VIEW, _BEARINGS = 12, 80, 24
_AISLE = 6  # cells in line with a doorway that are kept clear


def standing(ctx: Context, name: str, within: float = WORTH_A_WALK) -> Pos | None:
    """The nearest station of a kind that has not let it down, and that no team-mate has claimed."""
    near = ctx.terrain.find([name], ctx.me.position, within)
    return next((pos for pos in near if not (ctx.land.failures.shuns(pos) or pos in ctx.team.taken)), None)


def may_use(ctx: Context, pos: Pos, names: Collection[str]) -> bool:
    """Whether one of these stations is at a cell. It leaves alone an anvil of another's that might break."""
    name = ctx.terrain.name(pos)
    is_free = not (ctx.land.failures.shuns(pos) or pos in ctx.team.taken)
    is_sturdy = not name.endswith("anvil") or (name != "damaged_anvil" and ctx.claims.may_alter(pos))
    return name in names and is_free and (is_sturdy or ctx.claims.owns(pos))


def set_up(ctx: Context, name: str, *, keep: bool = False) -> Script[Pos]:
    """Get within reach of a station: one that stands nearby, or else the one that it carries.

    With `keep`, its own is put down for good, and so only if none is worth the walk.
    """
    yield from _wade_out(ctx)
    pos = standing(ctx, name, within=6 if name in ctx.inventory and not keep else WORTH_A_WALK)
    if pos is not None:
        try:
            yield from reach(ctx, pos)
        except Failed:
            ctx.land.failures.blame(pos)
            raise
        return pos
    if name not in ctx.inventory:
        raise Failed(f"I have no {spoken(name)}")
    return (yield from put_down(ctx, name, keep=keep))


def put_down(ctx: Context, item: str, *, keep: bool = False) -> Script[Pos]:
    """Place a block somewhere close by. In a tunnel, it digs a niche for it."""
    trouble = f"I find no room for the {spoken(item)}"
    for distance in _FURTHER:
        if distance:  # out of the crowd or the protected region
            with suppress(Failed):
                yield from travel(ctx, Away([ctx.me.position], distance))
        yield from _wade_out(ctx)
        yield from wait_to_land(ctx, _FALLING_TICKS)
        if (pos := free_spot(ctx)) is None:
            continue
        try:
            if not blocks.REPLACEABLE[ctx.terrain.state(*pos)]:
                yield from dig_through(ctx, pos)
            yield from place_block(ctx, item, pos, keep=True) if keep else place_for_now(ctx, item, pos)
        except Failed as failure:
            trouble = str(failure)
            ctx.land.failures.blame(pos)
        else:
            return pos
    raise Failed(trouble)


def _wade_out(ctx: Context) -> Script:
    """Get onto dry land if any is near, as whoever stands still in water sinks."""
    state = ctx.terrain.state

    def dry(pos: Pos) -> bool:
        return bool(blocks.SOLID[state(*shift(pos, dy=-1))] and not blocks.WATER[state(*pos)])

    if ctx.me.in_water:
        with suppress(Failed):
            # Far out, it would sink before a search in every direction had ended.
            if (shore := (yield from _shore(ctx))) and math.dist(shore, ctx.me.position[::2]) > _OFFSHORE:
                yield from travel(ctx, Toward(*shore, _OFFSHORE / 2), alter=False)
            yield from travel(ctx, Spot("dry land", dry))


def _shore(ctx: Context) -> Script[tuple[int, int] | None]:
    """Roughly the nearest column that is not under water."""
    (x, _, z), terrain = feet_cell(ctx.me.position), ctx.terrain
    for distance in range(0, _IN_VIEW, _OFFSHORE // 2):
        for turn in range(_BEARINGS):
            angle = math.tau * turn / _BEARINGS
            column = round(x + distance * math.cos(angle)), round(z + distance * math.sin(angle))
            y = terrain.surface(*column)
            if y is not None and not blocks.WATER[terrain.state(column[0], y, column[1])]:
                return column
        yield None
    return None


def free_spot(ctx: Context) -> Pos | None:
    """A cell in reach with a floor and in nobody's way: an empty one, or else one that may be dug out."""
    here, state = feet_cell(ctx.me.position), ctx.terrain.state
    niche, around = None, [shift(here, *offset) for offset in _AROUND]
    if ctx.claims.is_inside(here):
        around = sorted(filter(ctx.claims.is_inside, around), key=lambda pos: not is_by_a_wall(ctx, pos))
    for pos in around:
        if not blocks.FULL[state(*shift(pos, dy=-1))] or ctx.land.failures.shuns(pos):
            continue
        if blocks.WATER[state(*pos)] or blocks.HARMFUL[state(*pos)] or not ctx.claims.may_alter(pos):
            continue
        if is_in_the_way(ctx, pos) or is_in_an_aisle(ctx, pos) or _shuts_in(ctx, pos, here):
            continue
        if blocks.REPLACEABLE[state(*pos)]:
            if in_reach(ctx, pos) and not is_occupied(ctx, pos):
                return pos
        elif niche is None and _could_be_a_niche(ctx, pos) and not is_occupied(ctx, pos):
            niche = pos
    return niche


def is_by_a_wall(ctx: Context, pos: Pos) -> bool:
    return any(blocks.SOLID[side] for side in ctx.terrain.with_neighbours(*shift(pos, dy=1))[2:6])


def is_in_an_aisle(ctx: Context, pos: Pos) -> bool:
    for side in SIDES:
        ahead = pos
        for _ in range(_AISLE if ctx.claims.is_inside(pos) else 1):
            if is_doorway(ctx, ahead := beside(ahead, side)):
                return True
            if blocks.SOLID[ctx.terrain.state(*ahead)]:
                break
    return False


def _shuts_in(ctx: Context, pos: Pos, here: Pos) -> bool:
    """Whether a block would take the last open side of the body's cell, above ground."""
    sides = (beside(here, side) for side in SIDES)
    last = [side for side in sides if not blocks.SOLID[ctx.terrain.state(*side)]] == [pos]
    return last and not ctx.land.traces.is_buried(here)


def is_occupied(ctx: Context, pos: Pos) -> bool:
    """Whether the body, a player or a mob stands partly in a cell."""
    return _stands_in(pos, "player", ctx.me.position) or holds_someone_else(ctx, pos)


def holds_someone_else(ctx: Context, pos: Pos) -> bool:
    others = (each for each in ctx.senses.entities if each.kind not in ("item", "projectile"))
    return any(_stands_in(pos, each.name, each.position) for each in others)


def _stands_in(pos: Pos, name: str, feet: Vec) -> bool:
    width, height = SIZES.get(name, (1.0, 1.0))
    return off_centre(feet, pos) < (1 + width) / 2 and feet[1] - 0.5 < pos[1] + 0.5 < feet[1] + height + 0.5


def _could_be_a_niche(ctx: Context, pos: Pos) -> bool:
    _, *touching = ctx.terrain.with_neighbours(*pos)
    sealed = not any(blocks.WATER[each] or blocks.LAVA[each] for each in touching)
    roofed = not blocks.FALLS[touching[-1]]
    wild = ctx.terrain.name(pos) not in _PORTABLE and ctx.claims.may_break(pos)
    return sealed and roofed and wild and in_reach(ctx, pos)


def pack_up(ctx: Context) -> Script:
    """Take along the stations that it set up nearby. One that it cannot get back is left."""
    loaded = ctx.land.stations.loaded_furnace
    for pos in list(ctx.terrain.find(_PORTABLE, ctx.me.position, within=8)):
        block = blocks.block_of(ctx.terrain.state(*pos))
        portable = can_harvest(block, tool_for(ctx.inventory, block.default_state)) and ctx.inventory.free
        if portable and pos != loaded and ctx.claims.owns(pos) and not ctx.land.failures.shuns(pos):
            ctx.land.failures.blame(pos, 0.5)  # beforehand, as it is not worth a third interruption
            try:
                yield from reach(ctx, pos)
                yield from break_block(ctx, pos)
                ctx.land.failures.forgive(pos)
                yield from ctx.wait(2)
                yield from collect_drops(ctx, [block.name])
            except Failed:
                ctx.land.failures.blame(pos)
