"""Felling what is left of a tree, and planting another."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import islice

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.move.reach import Beside, in_reach
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.place import is_in_the_way, place_block
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.actions.tidy.attempts import ARM, EFFORT, attempt, is_due
from sapwood.behaviours.actions.tidy.scaffolds import SafeReach, can_take, remove
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traces import Trace
from sapwood.game.geometry import Pos, centre, shift
from sapwood.game.nature import NATURAL
from sapwood.trees import Failed, Script

_MOST_MISSES = 4
_CROWN = 10  # how far from a stump its leaves and saplings are looked for
_MOST_LEAVES = 80  # one in twenty drops a sapling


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
    yield from collect_drops(ctx, {log.block for log in logs})


def plant_saplings(ctx: Context, stumps: Sequence[Trace], *, forage: bool) -> Script:
    """Plant what saplings it has or sees lying about. To `forage` is to break leaves for more."""
    for stump in sorted(stumps, key=lambda stump: math.dist(stump.at, ctx.me.position)):
        if is_in_the_way(ctx, stump.at) or ctx.claims.is_made(stump.at):
            ctx.land.traces.forget(stump)
        if not is_due(ctx, stump):
            continue
        if not _has_sapling(ctx, stump):
            yield from collect_drops(ctx, [stump.block], _CROWN, enough=lambda s=stump: _has_sapling(ctx, s))
        if forage or _has_sapling(ctx, stump):
            yield from attempt(ctx, stump, _plant(ctx, stump))


def _has_sapling(ctx: Context, stump: Trace) -> bool:
    return stump.block in unpromised(ctx) - ctx.land.traces.asked_for


def _plant(ctx: Context, stump: Trace) -> Script:
    if not _has_sapling(ctx, stump):
        yield from travel(ctx, Beside(stump.at), effort=EFFORT)
        yield from _find_sapling(ctx, stump)
    if not in_reach(ctx, stump.at):
        yield from travel(ctx, Beside(stump.at), effort=EFFORT)
    if ctx.land.traces.is_owed(stump):
        yield from place_block(ctx, stump.block, stump.at, keep=True)


def _find_sapling(ctx: Context, stump: Trace) -> Script:
    """Break the leaves that can be reached from the ground, until one drops a sapling."""
    kind, passed = f"{stump.block.rpartition('_')[0]}_leaves", set[Pos]()

    def suits(pos: Pos) -> bool:
        low = pos[1] <= stump.at[1] + ARM and pos not in passed
        return low and bool(NATURAL[ctx.terrain.state(*pos)]) and ctx.claims.may_break(pos)

    for _ in range(_MOST_LEAVES):
        yield from collect_drops(ctx, [stump.block], _CROWN, enough=lambda: _has_sapling(ctx, stump))
        if _has_sapling(ctx, stump):
            return
        near = list(
            islice(filter(suits, ctx.terrain.find([kind], centre(shift(stump.at, dy=2)), _CROWN)), 24)
        )
        if not near:
            break
        passed.add(leaf := next((pos for pos in near if can_take(ctx, pos)), near[0]))
        with suppress(Failed):  # It may wither meanwhile.
            if not can_take(ctx, leaf):
                yield from travel(ctx, SafeReach(leaf), alter=False, effort=EFFORT // 10)
            if ctx.terrain.name(leaf) == kind:
                yield from break_block(ctx, leaf)
        yield None
    raise Failed("I found no sapling")
