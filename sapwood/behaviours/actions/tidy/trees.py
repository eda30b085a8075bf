"""Felling what is left of a tree, and planting another."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.move.reach import Beside, in_reach
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.place import SCAFFOLDS, place_block
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.actions.stations import BASIC_STATIONS
from sapwood.behaviours.actions.tidy.attempts import ARM, EFFORT, STROLL, attempt, glean, is_due
from sapwood.behaviours.actions.tidy.scaffolds import SafeReach, can_take, remove
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traces import Trace
from sapwood.game import blocks
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, box_distance, centre, shift
from sapwood.game.nature import BUILT
from sapwood.trees import Failed, Script, phase

_MOST_MISSES = 8
_CROWN = 10  # how far from a stump its leaves and saplings are looked for
_IN_PASSING = 6
_ROOM, _SPREAD = 2, 4
_MOST_LEAVES = 200
_PATIENCE = 120 * TICKS_PER_SECOND  # One leaf in twenty drops a sapling, and most wither within that time.
_WITHERING_TICKS, _FALLING_TICKS = 30 * TICKS_PER_SECOND, 60


def fell(ctx: Context, logs: Sequence[Trace], on_dug: Callable[[], None] = lambda: None) -> Script:
    """Take these logs from the bottom up, with a pillar for those that are out of reach."""
    misses = 0
    while left := [log for log in logs if is_due(ctx, log)]:
        left.sort(key=lambda log: (log.at[1], math.dist(centre(log.at), ctx.me.position)))
        handy = next((log for log in left if can_take(ctx, log.at)), None)
        log = handy or left[0]
        if (yield from attempt(ctx, log, remove(ctx, log, left[-1].at[1]))):
            on_dug()
        elif (misses := misses + 1) >= _MOST_MISSES:
            for log in left:
                ctx.land.failures.blame(log.key)
    yield from ctx.wait(2)
    yield from phase("pick up the logs", collect_drops(ctx, {log.block for log in logs}))


def plant_saplings(ctx: Context, stumps: Sequence[Trace], *, forage: bool) -> Script:
    """Plant what saplings it has or sees lying about. To `forage` is to break leaves for more."""
    for stump in sorted(stumps, key=lambda stump: math.dist(stump.at, ctx.me.position)):
        if _is_built_around(ctx, stump.at):
            ctx.land.traces.forget(stump)
        if not is_due(ctx, stump):
            continue
        yield from _pick_up_sapling(ctx, stump, _CROWN if forage else _IN_PASSING)
        if forage or _has_sapling(ctx, stump):
            yield from attempt(ctx, stump, _plant(ctx, stump))


def _is_built_around(ctx: Context, pos: Pos) -> bool:
    """Whether a tree would grow into something that has been put up since, or over the site for that."""
    sites = ((low, shift(high, 1, 1, 1)) for low, high in ctx.claims.protected)
    if ctx.land.works.structures(pos, _SPREAD) or any(box_distance(pos, *site) <= _SPREAD for site in sites):
        return True
    around = ctx.terrain.box(shift(pos, -_ROOM, 0, -_ROOM), shift(pos, _ROOM, ARM, _ROOM))
    names = {
        blocks.name_of(state)
        for state in set(around.ravel().tolist())
        if BUILT[state] and blocks.SOLID[state]
    }
    return bool(names.difference(SCAFFOLDS, BASIC_STATIONS))


def _has_sapling(ctx: Context, stump: Trace) -> bool:
    return stump.block in unpromised(ctx) - ctx.land.traces.asked_for


def _pick_up_sapling(ctx: Context, stump: Trace, within: float) -> Script:
    yield from glean(ctx, [stump.block], within, enough=lambda: _has_sapling(ctx, stump))


def _plant(ctx: Context, stump: Trace) -> Script:
    """A sapling is not worth new scaffolds, which would stand while it waits for one."""
    if not _has_sapling(ctx, stump):
        yield from travel(ctx, Beside(stump.at), alter=False, effort=EFFORT)
        yield from _find_sapling(ctx, stump)
    if not in_reach(ctx, stump.at):
        yield from travel(ctx, Beside(stump.at), alter=False, effort=EFFORT)
    if ctx.land.traces.is_owed(stump):
        yield from place_block(ctx, stump.block, stump.at, keep=True)


def _find_sapling(ctx: Context, stump: Trace) -> Script:
    """Break the leaves that can be reached from the ground, and then wait for the rest to wither."""
    kind, passed, deadline = f"{stump.block.rpartition('_')[0]}_leaves", set[Pos](), ctx.tick + _PATIENCE
    crown: list[Pos] = []
    latest = ctx.tick  # when a leaf last went
    while ctx.tick < min(deadline, latest + (_WITHERING_TICKS if crown else _FALLING_TICKS)):
        yield from _pick_up_sapling(ctx, stump, 2 * _CROWN)
        if _has_sapling(ctx, stump):
            return
        leaves = list(islice(ctx.terrain.find([kind], centre(shift(stump.at, dy=2)), _CROWN), _MOST_LEAVES))
        crown, latest = leaves, latest if leaves == crown else ctx.tick
        low = [pos for pos in crown if pos[1] <= stump.at[1] + ARM and pos not in passed]
        if leaf := min(low, key=lambda pos: math.dist(centre(pos), ctx.me.position), default=None):
            passed.add(leaf)
            yield from _break_leaf(ctx, leaf)
        yield from ctx.wait(1 if leaf else TICKS_PER_SECOND)
    raise Failed("I found no sapling")


def _break_leaf(ctx: Context, leaf: Pos) -> Script:
    def is_wild() -> bool:
        return ctx.terrain.name(leaf).endswith("_leaves") and ctx.claims.may_break(leaf)

    with suppress(Failed):  # It may wither meanwhile.
        if is_wild() and not can_take(ctx, leaf):
            yield from travel(ctx, SafeReach(leaf), alter=False, effort=STROLL)
        if is_wild():
            yield from break_block(ctx, leaf)
