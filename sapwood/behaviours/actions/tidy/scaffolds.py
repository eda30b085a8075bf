"""Taking down what it laid for its own use."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress

from sapwood.behaviours.actions.dig import break_block, tool_for, underfoot
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.move.reach import in_reach
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.trek import retool
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.actions.tidy.attempts import ARM, EFFORT, STROLL, attempt, glean, prepare_to_climb
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traces import Trace
from sapwood.game import blocks
from sapwood.game.digging import can_harvest
from sapwood.game.falling import SAFE_FALL
from sapwood.game.geometry import BLOCK_REACH, Pos, box_distance, eyes, shift, standing_in
from sapwood.game.routing import Reach
from sapwood.game.sight import can_reach_block
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, until

_SPARE_TURNS = 12  # for the scaffolds that it lays to get at others
_CHEAP_PICKAXES = ("stone_pickaxe", "wooden_pickaxe")
_OFF_CENTRE = 0.2
_AT_ITS_FEET = 5
_MOST_MISSES = 6
_FALLING_TICKS, _LANDING_TICKS, _PASSING_TICKS = 8, 20, 100


class SafeReach(Reach):
    """In reach of a block, and not about to fall far once it is dug.

    It is not `besides` a cell from which the block has proved out of reach, nor on a pillar that hides it.
    """

    def __init__(self, pos: Pos, besides: Pos | None = None) -> None:
        super().__init__(pos)
        self._besides = besides

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        block = self.cells[0]
        if pos == self._besides or (pos[::2] == block[::2] and pos[1] > block[1] + 1):
            return False
        return not _holds_over_a_drop(terrain, block, pos) and super().reached(terrain, pos)


class _FromAbove(Reach):
    def __init__(self, pos: Pos, lowest: int) -> None:
        super().__init__(pos)
        self._lowest = lowest

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        """At the full stretch of its arm, which the router would not count on."""
        block, eye = self.cells[0], eyes(standing_in(pos))
        near = box_distance(eye, block, shift(block, 1, 1, 1)) <= BLOCK_REACH - _OFF_CENTRE
        return pos[1] >= self._lowest and near and can_reach_block(terrain, eye, block)


def can_take(ctx: Context, pos: Pos) -> bool:
    return in_reach(ctx, pos) and not _holds_over_a_drop(ctx.terrain, pos, standpoint(ctx))


def by_hand(ctx: Context, laid: Iterable[Trace]) -> int:
    """How many of these it has no tool for. A block of stone then takes ten seconds."""
    states = (ctx.terrain.state(*trace.at) for trace in laid)
    return sum(not can_harvest(blocks.block_of(state), tool_for(ctx.inventory, state)) for state in states)


def take_down(ctx: Context, due: Callable[[], list[Trace]]) -> Script:
    """Work from the top down, and along a bridge toward the end by which it will leave."""
    start, taken, misses = standpoint(ctx), set[str](), 0
    ashore = not ctx.land.traces.is_laid(shift(start, dy=-1))
    for pickaxe in _CHEAP_PICKAXES:
        if ashore and by_hand(ctx, due()) > 1 and not ctx.mind.tasks.pressing:  # An order may need the wood.
            yield from retool(ctx, pickaxe)
    for _ in range(3 * len(due()) + _SPARE_TURNS):
        if not (left := due()):
            break
        floor, level = shift(standpoint(ctx), dy=-1), max(trace.at[1] for trace in left)
        # The pillar that it stands on goes last, or what is beside that would be out of reach.
        pillar = floor if blocks.SOLID[ctx.terrain.state(*shift(floor, dy=-1))] else None
        way_off = start if ashore and start[1] > level else left[0].at
        highest = (trace for trace in left if trace.at[1] == level)
        trace = max(highest, key=lambda trace: (trace.at != pillar, math.dist(trace.at, way_off)))
        taken.add(trace.block)
        misses = 0 if (yield from attempt(ctx, trace, remove(ctx, trace, level))) else misses + 1
        if misses >= _MOST_MISSES:  # The rest of that bridge is no easier to get at.
            for each in (each for each in left if each.at[1] == level):
                ctx.land.failures.blame(each.key)
            misses = 0
    yield from ctx.wait(_FALLING_TICKS)
    yield from collect_drops(ctx, taken.difference(SCAFFOLDS))
    yield from glean(ctx, taken, _AT_ITS_FEET)


def remove(ctx: Context, trace: Trace, top: int) -> Script:
    """Dig a scaffold or a log, having climbed to it if need be. `top` is the highest still to come."""
    pos = trace.at
    if trace.kind == "block":
        ctx.claims.own(pos)  # which a crash may have kept from being saved
    if not (ctx.me.on_ground or ctx.me.in_water):  # What is in reach from a jump may not be from its feet.
        yield from until(ctx.wait(_LANDING_TICKS), lambda: ctx.me.on_ground)
    if not can_take(ctx, pos) and pos[1] < standpoint(ctx)[1]:
        with suppress(Failed):  # To go down into a pit for it would take another to climb out by.
            yield from travel(ctx, _FromAbove(pos, standpoint(ctx)[1] - 1), alter=False, effort=STROLL)
    for missed in False, True:
        if can_take(ctx, pos) or not ctx.land.traces.is_owed(trace):
            break
        if pos[1] > standpoint(ctx)[1] + ARM:
            yield from prepare_to_climb(ctx, top)
        yield from travel(ctx, SafeReach(pos, standpoint(ctx) if missed else None), effort=EFFORT)
    if _bears_someone(ctx, pos) and (
        yield from until(ctx.wait(_PASSING_TICKS), lambda: not _bears_someone(ctx, pos))
    ):
        raise Failed("someone would fall")
    if not ctx.land.traces.is_owed(trace):
        return
    falls = pos == shift(standpoint(ctx), dy=-1)
    yield from break_block(ctx, pos)
    yield from ctx.wait(2 * falls)


def _bears_someone(ctx: Context, pos: Pos) -> bool:
    return pos in underfoot(ctx) and _holds_over_a_drop(ctx.terrain, pos, shift(pos, dy=1))


def _holds_over_a_drop(terrain: Terrain, pos: Pos, feet: Pos) -> bool:
    if feet != shift(pos, dy=1):
        return False
    for depth in range(1, SAFE_FALL + 1):
        below = terrain.state(*shift(pos, dy=-depth))
        if blocks.SOLID[below] or blocks.HARMFUL[below] or blocks.WATER[below]:
            return not blocks.SOLID[below] or bool(blocks.HARMFUL[below])
    return True
