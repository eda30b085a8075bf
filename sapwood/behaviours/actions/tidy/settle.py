"""Tidying the spot where the body is, as work does before it moves on."""

import math
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from sapwood.behaviours.actions.dig import tool_for
from sapwood.behaviours.actions.holes import cover_in_reach
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.stations import BASIC_STATIONS
from sapwood.behaviours.actions.tidy.attempts import is_due
from sapwood.behaviours.actions.tidy.lids import cover, is_worth_covering
from sapwood.behaviours.actions.tidy.scaffolds import take_down
from sapwood.behaviours.actions.tidy.trees import fell, plant_saplings
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traces import Kind, Trace
from sapwood.game import blocks
from sapwood.game.digging import can_harvest
from sapwood.game.geometry import FACES, Pos, Vec, beside
from sapwood.game.nature import TRUNKS
from sapwood.trees import Failed, Script, phase, script

SPOT = 12
"""How far around it the body tidies at a time."""

Spared = Callable[[Trace], bool]

_TALLEST_TREE, _LONGEST_BRIDGE = 36, 80
_PASSES = 3  # since each kind of tidying may leave traces of another


def due(ctx: Context, near: Vec, within: float, kind: Kind | None = None) -> list[Trace]:
    """The traces that it should see to. A furnace that is at work is not one."""

    def is_ready(trace: Trace) -> bool:
        if trace.kind == "hole":
            return is_worth_covering(ctx, trace)
        return trace.at != ctx.land.stations.loaded_furnace

    return [each for each in ctx.land.traces.owed(near, within, kind) if is_due(ctx, each) and is_ready(each)]


def would_be_lost(ctx: Context, trace: Trace) -> bool:
    """Whether it is a furnace, and there is no pickaxe to take it with."""
    if trace.block not in BASIC_STATIONS:
        return False
    block = blocks.block_named(trace.block)
    return not can_harvest(block, tool_for(ctx.inventory, block.default_state))


@script
def tidy_up(ctx: Context) -> Script:
    """Put right what it has done close by. It never fails, and does not climb out of a mine to do so."""
    with suppress(Failed):
        if is_underground(ctx):
            yield from cover_in_reach(ctx)
        elif due(ctx, here := ctx.me.position, SPOT):
            yield from phase("tidy up", settle(ctx, here, partial(_is_out_of_the_way, ctx)))


@script
def finish_felling(ctx: Context, names: Collection[str], on_dug: Callable[[], None]) -> Script[bool]:
    """Fell the rest of any tree of these logs that it has begun nearby, and say whether there was one."""
    here = ctx.me.position
    logs = [] if set(names).isdisjoint(TRUNKS) else due(ctx, here, SPOT, "log")
    if not (logs := [log for log in logs if log.block in names]):
        return False
    yield from phase("fell the whole tree", fell(ctx, logs, on_dug))
    yield from tidy_up(ctx)
    return True


def settle(ctx: Context, spot: Vec, spared: Spared, *, thorough: bool = False) -> Script:
    """See to every trace around a spot. To be `thorough` is to go looking for saplings too."""

    bridges = _scaffolds_around(ctx, spot)

    def left(kind: Kind) -> list[Trace]:
        found = due(ctx, spot, _LONGEST_BRIDGE if kind == "block" else SPOT, kind)
        near = (each for each in found if each.at in bridges or math.dist(each.at[::2], spot[::2]) <= SPOT)
        return [trace for trace in near if not spared(trace)]

    for _ in range(_PASSES):
        if logs := left("log"):
            yield from phase("fell the whole tree", fell(ctx, logs))
        if left("block"):
            yield from phase("take down scaffolds", take_down(ctx, partial(left, "block")))
        if left("hole"):
            yield from phase("cover holes", cover(ctx, partial(left, "hole")))
        if stumps := left("stump"):
            yield from phase("plant saplings", plant_saplings(ctx, stumps, forage=thorough))
        if not (left("log") or left("block") or left("hole")):
            break


def _scaffolds_around(ctx: Context, spot: Vec) -> set[Pos]:
    """With all that is joined to them, since half a bridge would be left with no way on to it."""
    laid = {trace.at for trace in due(ctx, spot, _LONGEST_BRIDGE, "block")}
    edge = [pos for pos in laid if math.dist(pos[::2], spot[::2]) <= SPOT]
    apart = laid.difference(edge)
    while edge and apart:
        pos = edge.pop()
        joined = apart.intersection(beside(pos, face) for face in FACES)
        apart -= joined
        edge += joined
    return laid - apart


def _is_out_of_the_way(ctx: Context, trace: Trace) -> bool:
    """What would be a detour for work in hand. It packs up its own stations when it has done with them."""
    if trace.kind == "hole" and ctx.land.traces.opening(trace)[1] == 1:
        return True  # The dirt may be wanted for the next tree.
    if trace.kind == "stump" and ctx.conscious.sharing.taking_part:
        return True  # The others are waiting.
    return trace.block in BASIC_STATIONS or abs(trace.at[1] - ctx.me.position[1]) > _TALLEST_TREE
