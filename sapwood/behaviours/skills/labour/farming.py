"""Work with a right click on the land: growing crops, filling buckets and stripping logs."""

import itertools
import math
from collections.abc import Collection

from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import spoken
from sapwood.behaviours.skills.handiwork import break_block, hold, place_block, require
from sapwood.behaviours.skills.labour.drops import collect_drops
from sapwood.behaviours.skills.labour.mining import gather
from sapwood.behaviours.skills.labour.pack import await_count, make_room
from sapwood.behaviours.skills.labour.reaching import Beside, reach
from sapwood.behaviours.skills.labour.seeking import NotFound, easiest_source, look_around, may_take, sources
from sapwood.behaviours.skills.labour.stations import put_down
from sapwood.behaviours.skills.labour.trekking import trek
from sapwood.behaviours.skills.travel import travel
from sapwood.bridge.commands import Use
from sapwood.game import blocks
from sapwood.game.geometry import Pos, centre, shift
from sapwood.game.items import ITEMS
from sapwood.game.routing import Near, Reach
from sapwood.trees import Failed, Script

_SOIL = ("grass_block", "dirt")
_WATERING = 4
_FIELD = 32  # how far from the body its growing crops are looked for
_WORTH_A_WALK = 40
_LOOKING_TICKS = 100
_SLOWEST_STAGE = 36_000  # a dry crop gains a stage in about twelve minutes of daylight
_MOST_MISHAPS = 6


def growing(ctx: Context, crop: str) -> list[Pos]:
    """The unripe crops of a kind that it has sown nearby."""
    ripe = blocks.block_named(crop).last_state
    near = ctx.terrain.find([crop], ctx.me.position, _FIELD)
    return [pos for pos in near if ctx.claims.owns(pos) and ctx.terrain.state(*pos) != ripe]


def farm(ctx: Context, seed: str, hoe: str, item: str, total: int) -> Script:
    """Till, sow, wait and reap until `total` of an item are held."""
    crop = ITEMS[seed].places or seed
    while len(growing(ctx, crop)) < total - ctx.inventory[item] and seed in ctx.inventory:
        yield from _sow(ctx, seed, hoe)
    yield from await_harvest(ctx, crop, item, total)


def await_harvest(ctx: Context, crop: str, item: str, total: int) -> Script:
    """Reap its crops as they ripen. Waiting is no failure for as long as they grow."""
    ages, since = 0, ctx.senses.tick
    while ctx.inventory[item] < total:
        try:
            return (yield from gather(ctx, [crop], [item], total))
        except NotFound:
            plots = growing(ctx, crop)
        now = sum(ctx.terrain.state(*pos) for pos in plots)
        if now != ages:
            ages, since = now, ctx.senses.tick
        if not plots or ctx.senses.tick - since > _SLOWEST_STAGE:
            raise Failed(f"the {spoken(crop)} will not grow")
        yield from travel(ctx, Near(centre(plots[0]), 6))
        if "bone_meal" in ctx.inventory:
            yield from _apply(ctx, "bone_meal", plots[0], "feed the crop")
        else:
            yield from ctx.wait(_LOOKING_TICKS)


def fill_buckets(ctx: Context, fluids: Collection[str], item: str, total: int) -> Script:
    """Fill buckets until `total` full ones are held."""
    mishaps = 0

    def open_to_the_air(pos: Pos) -> bool:
        return ctx.terrain.name(shift(pos, dy=1)).endswith("air") and may_take(ctx, pos)

    while (had := ctx.inventory[item]) < total:
        pos = yield from easiest_source(ctx, fluids, open_to_the_air)
        if pos is None:
            raise NotFound(fluids)
        yield from make_room(ctx, item, int(ctx.inventory["bucket"] > 1))
        try:
            yield from trek(ctx, Reach(pos))
            yield from _apply(ctx, "bucket", pos, "fill the bucket")
            if not (yield from await_count(ctx, item, had + 1)):
                raise Failed("I could not fill the bucket")
        except Failed:
            ctx.fieldwork.blame(pos)
            mishaps += 1
            if mishaps > _MOST_MISHAPS or "bucket" not in ctx.inventory:
                raise


def strip(ctx: Context, log: str, axe: str, item: str, total: int) -> Script:
    """Put logs down, strip them and take them up again, until `total` stripped ones are held."""
    while (had := ctx.inventory[item]) < total:
        pos = yield from put_down(ctx, log)
        try:
            yield from _apply(ctx, axe, pos, "strip the log")
        finally:
            ctx.claims.own(pos)
        yield from break_block(ctx, pos)
        yield from ctx.wait(2)
        yield from collect_drops(ctx, [item])
        if ctx.inventory[item] <= had:
            raise Failed(f"I lost the {spoken(item)}")


def _apply(ctx: Context, item: str, pos: Pos, deed: str) -> Script:
    yield from reach(ctx, pos)
    yield from hold(ctx, item)
    require((yield from ctx.do(Use(pos))), deed)


def _sow(ctx: Context, seed: str, hoe: str) -> Script:
    yield from look_around(ctx, _FIELD)
    soil = _plot(ctx)
    plant = shift(soil, dy=1)
    ctx.fieldwork.blame(soil)
    yield from trek(ctx, Beside(plant))
    if not ctx.terrain.name(plant).endswith("air"):
        yield from break_block(ctx, plant)
    yield from _apply(ctx, hoe, soil, "till the ground")
    ctx.claims.own(soil)
    yield from place_block(ctx, seed, plant)


def _plot(ctx: Context) -> Pos:
    """Wild soil under the open sky, and by water if there is any, as crops grow twice as fast there."""
    terrain = ctx.terrain

    def arable(pos: Pos) -> bool:
        above = terrain.state(*shift(pos, dy=1))
        bare = blocks.REPLACEABLE[above] and terrain.surface(pos[0], pos[2]) == pos[1]
        return bool(bare and terrain.name(pos) in _SOIL and ctx.claims.may_break(pos))

    span = range(-_WATERING, _WATERING + 1)
    for water in itertools.islice(terrain.find(["water"], ctx.me.position, _WORTH_A_WALK), 0, 64, 8):
        bank = (shift(water, dx, 0, dz) for dx in span for dz in span)
        plots = [pos for pos in bank if arable(pos) and not ctx.fieldwork.shuns(pos)]
        if plots:
            return min(plots, key=lambda pos: math.dist(pos, ctx.me.position))
    for _, pos in sources(ctx, _SOIL, arable):
        return pos
    raise NotFound(_SOIL)
