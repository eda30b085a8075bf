"""What the kinds of tidying share: a bounded try at each trace, and the dirt that some of them need."""

from collections.abc import Callable, Container
from contextlib import suppress
from functools import partial

from sapwood.behaviours.actions.drops import Over, collect_drops, lying
from sapwood.behaviours.actions.holes import dig_through
from sapwood.behaviours.actions.inventory import room_for
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.actions.search import find_sources, look_around, may_take
from sapwood.behaviours.actions.yard import home_of, homes
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traces import Trace
from sapwood.game import blocks
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.trees import Failed, Script, until

EFFORT, STROLL = 3000, 300
"""How many cells the router may look at on the way to a trace, and to something of less account."""

ARM = 5
"""The height above its feet that it can count on reaching."""

_SPARE = 3  # scaffolds, for a branch or a detour
_PICKUP_TICKS = 12
_SHARE_OF_A_TRY, _SHARE_OF_A_MISS = 0.125, 0.375
_SOIL = ("dirt", "grass_block")
_SOIL_RANGE = 36


def is_due(ctx: Context, trace: Trace) -> bool:
    """Whether a trace is owed, may be put right, and has not let it down in the last few minutes."""
    if trace.kind == "log" and (
        ctx.claims.was_laid(trace.at) or ctx.land.works.is_post(trace.at, trace.block)
    ):
        ctx.land.traces.forget(trace)  # The tree only touched it.
    allowed = not ctx.land.failures.shuns(trace.key) and ctx.claims.may_alter(trace.at)
    return allowed and ctx.land.traces.is_owed(trace)


def attempt(ctx: Context, trace: Trace, work: Script[object]) -> Script[bool]:
    """Try to settle a trace, and say whether that worked. To fail is no failure of the work in hand."""
    failures = ctx.land.failures
    failures.blame(trace.key, _SHARE_OF_A_TRY)  # beforehand, so that interruptions count too
    try:
        yield from work
        if ctx.land.traces.is_owed(trace):
            yield None
            return False
    except Failed as failure:
        # A block that slipped out of reach is worth another go at once, while the scaffolds to it stand.
        failures.blame(trace.key, 1 if trace.kind == "stump" else _SHARE_OF_A_MISS)
        if failures.shuns(trace.key):
            ctx.land.traces.failed(trace)
        ctx.journal.note("step", f"left untidy for now: {trace.key} ({failure})")
        yield None
        return False
    failures.blame(trace.key, -_SHARE_OF_A_TRY)
    return True


def glean(
    ctx: Context, items: Container[str], within: float, enough: Callable[[], object] = lambda: False
) -> Script:
    """Pick up the drops that it can stroll to. One in a pit or in the leaves would cost new scaffolds."""
    for drop in lying(ctx, items, within):
        if enough():
            return
        x, y, z = feet_cell(drop.position)
        level = -1 <= y - standpoint(ctx)[1] <= 2 and blocks.SOLID[ctx.terrain.state(x, y - 1, z)]
        if level and drop.stack and room_for(ctx.inventory, drop.stack.item) and ctx.senses.entity(drop.id):
            ctx.land.failures.blame(drop.id, 0.5)
            with suppress(Failed):
                yield from travel(ctx, Over(drop.position), alter=False, effort=STROLL)
                yield from until(ctx.wait(_PICKUP_TICKS), partial(_is_gone, ctx, drop.id))


def _is_gone(ctx: Context, entity: int) -> bool:
    return ctx.senses.entity(entity) is None


def spare_scaffolds(ctx: Context) -> int:
    spare = unpromised(ctx)
    return sum(spare[item] for item in SCAFFOLDS)


def prepare_to_climb(ctx: Context, top: int) -> Script:
    """Have the blocks for a pillar from which to reach a height."""
    if (climb := top - standpoint(ctx)[1] - ARM) >= spare_scaffolds(ctx):
        wanted = climb + _SPARE
        yield from fetch_dirt(ctx, lambda: spare_scaffolds(ctx) >= wanted, most=2 * wanted)


def fetch_dirt(ctx: Context, enough: Callable[[], object], most: int) -> Script:
    """Scrape up to `most` blocks off open ground nearby, until there is `enough`. They are owed back."""

    def suits(pos: Pos) -> bool:
        bare = blocks.REPLACEABLE[ctx.terrain.state(*shift(pos, dy=1))]
        firm = blocks.FULL[ctx.terrain.state(*shift(pos, dy=-1))]
        untouched = not (ctx.land.traces.is_dug_out(pos) or ctx.land.traces.is_stump(shift(pos, dy=1)))
        down_a_cave = abs(pos[1] - ctx.me.position[1]) > ARM and ctx.land.traces.is_buried(pos)
        is_free = untouched and not down_a_cave and not ctx.claims.owns(pos)
        return bool(bare and firm) and is_free and may_take(ctx, pos)

    yards = homes(ctx)
    for _ in range(most):
        if enough():
            return
        yield from look_around(ctx, _SOIL_RANGE)
        found = yield from find_sources(ctx, _SOIL, 1, lambda pos: not home_of(yards, pos) and suits(pos))
        for _, pos in found or (yield from find_sources(ctx, _SOIL, 1, suits)):
            ctx.land.failures.blame(pos)
            yield from reach(ctx, pos)
            yield from dig_through(ctx, pos)
            yield from ctx.wait(2)
            yield from collect_drops(ctx, ["dirt"])
