"""Going back, when there is nothing else to do, for what work has left behind."""

import math
from contextlib import suppress

from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.move.travel import NODES_A_TICK, standpoint, travel
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.actions.search import easiest_source
from sapwood.behaviours.actions.tidy.attempts import EFFORT, attempt, spare_scaffolds
from sapwood.behaviours.actions.tidy.scaffolds import by_hand
from sapwood.behaviours.actions.tidy.settle import SPOT, due, settle, would_be_lost
from sapwood.behaviours.actions.yard import YARD, home_of, homes
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.traces import Trace
from sapwood.game.falling import SAFE_FALL
from sapwood.game.geometry import Pos, shift, standing_in
from sapwood.game.nature import TRUNKS
from sapwood.game.routing import Means, Near, Search, Toward
from sapwood.game.routing.ground import NEVER
from sapwood.mind.tasks import State
from sapwood.trees import Failed, Script, phase

_NEARBY = 80  # as far as it goes for a block
_FOR_THE_YARD = 400  # how far it goes to tidy up at home
_WORTH_A_TREE = 7  # blocks of stone, which take longer by hand than to fetch wood for a pickaxe
_RINGS = YARD / 2, YARD, 1.5 * YARD, 2 * YARD  # around a home, which it tidies from the inside out
_CLOSE_ENOUGH, _ARRIVED = 2, 5


def make_rounds(ctx: Context) -> Script:
    """See to every trace that is worth the walk, and come back to where the body stood."""
    here, traces = standpoint(ctx), ctx.land.traces
    if (post := traces.landmark("post")) and math.dist(post, here) < _CLOSE_ENOUGH:
        return
    traces.mark("post", None)
    if (yield from _could_not_return(ctx, here)):
        return
    if (furnace := ctx.land.stations.loaded_furnace) and math.dist(furnace, here) <= _NEARBY:
        yield from phase("empty the furnace", _finish_sources(ctx))
    if traces.landmark("in the mine"):
        yield from phase("leave the mine", come_up(ctx))
        traces.mark("in the mine", None)
        here = standpoint(ctx)
    at_hand, at_home = _worth_the_walk(ctx, here), _left_at_home(ctx, here)
    if not (at_hand or at_home):
        return
    traces.tidying = True
    try:
        yield from phase("tidy up", _rounds(ctx, here, at_home, returns=bool(at_hand)))
    finally:
        traces.tidying = False


def _rounds(ctx: Context, start: Pos, at_home: Trace | None, *, returns: bool) -> Script:
    """What is in people's way comes first, and saplings last, as they may be long in falling."""

    def rank(trace: Trace) -> tuple[bool, float, float]:
        if trace.kind == "hole":
            can_wait = ctx.land.traces.opening(trace)[1] < SAFE_FALL
        else:
            can_wait = trace.kind == "block" and ctx.land.traces.is_buried(trace.at, depth=1)
        ring = next((ring for ring in _RINGS if not can_wait and home_of(yards, trace.at, ring)), math.inf)
        return trace.kind == "stump", ring, math.dist(trace.at, ctx.me.position)

    yards = homes(ctx)
    firm = not is_underground(ctx) and not ctx.land.traces.is_laid(shift(start, dy=-1))
    returns = returns and firm and not ctx.land.traces.is_dug_out(start)
    if at_home:
        yield from attempt(ctx, at_home, _visit(ctx, at_home))
    seen: set[str] = set()
    while owed := [each for each in _worth_the_walk(ctx, start) if each.key not in seen]:
        trace = min(owed, key=rank)
        seen.add(trace.key)
        yield from attempt(ctx, trace, _visit(ctx, trace))
    if returns:
        with suppress(Failed):
            yield from travel(ctx, Near(standing_in(start), _CLOSE_ENOUGH), alter=False)


def _visit(ctx: Context, trace: Trace) -> Script:
    def spared(other: Trace) -> bool:
        return _is_down_a_mine(ctx, other) or would_be_lost(ctx, other)

    if not (ctx.terrain.knows(trace.at) and ctx.land.traces.is_buried(trace.at)):
        yield from come_up(ctx)
    if not ctx.terrain.knows(trace.at):
        yield from trek(ctx, Toward(trace.at[0], trace.at[2], SPOT))
    if would_be_lost(ctx, trace):
        yield from _make_a_pickaxe(ctx)
    elif by_hand(ctx, due(ctx, trace.at, _NEARBY, "block")) >= _WORTH_A_TREE:
        with suppress(Failed):
            yield from _make_a_pickaxe(ctx)
    thorough = trace.kind == "stump"
    if math.dist(trace.at[::2], ctx.me.position[::2]) > SPOT:
        spot = Toward(trace.at[0], trace.at[2], SPOT / 2)
        # A sapling is not worth new scaffolds.
        yield from travel(ctx, spot, alter=False) if thorough else trek(ctx, spot)
    yield from settle(ctx, trace.at, spared, thorough=thorough)


def _make_a_pickaxe(ctx: Context) -> Script:
    if not (held(ctx, "log") or (yield from easiest_source(ctx, TRUNKS))):
        raise Failed("I have no pickaxe, and see no wood for one")
    yield from obtain(ctx, {"wooden_pickaxe": 1})


def _worth_the_walk(ctx: Context, start: Pos) -> list[Trace]:
    def is_worth_it(trace: Trace) -> bool:
        near = math.dist(trace.at[::2], start[::2]) <= _NEARBY
        at_home = trace.kind != "stump" and home_of(yards, trace.at, 2 * YARD)
        return bool(near or at_home) and not _is_down_a_mine(ctx, trace)

    owed = due(ctx, start, _FOR_THE_YARD)
    yards = homes(ctx) if owed else []
    return list(filter(is_worth_it, owed))


def _left_at_home(ctx: Context, here: Pos) -> Trace | None:
    """Something in a yard that is out of view, unless it was sent to where it is or has an owner with it."""
    unseen = ctx.land.traces.out_of_view(here, _FOR_THE_YARD)
    owners = (owner.position for owner in map(ctx.senses.player, ctx.conscious.owners) if owner)
    if not unseen or ctx.land.origins.was_sent_near(here, _ARRIVED):
        return None
    if any(math.dist(owner, here) <= YARD for owner in owners):
        return None
    yards = homes(ctx)
    in_a_yard = (trace for trace in unseen if home_of(yards, trace.at, 2 * YARD))
    return next((trace for trace in in_a_yard if not ctx.land.failures.shuns(trace.key)), None)


def _is_down_a_mine(ctx: Context, trace: Trace) -> bool:
    """Whether a trace is under the ground and away from the body, so that to go there would do more harm."""
    traces, here = ctx.land.traces, standpoint(ctx)
    if not traces.is_sunk(trace.at) or ctx.claims.is_made(trace.at):
        return False
    at_hand = math.dist(trace.at, here) <= SPOT and traces.is_buried(here, depth=1)
    return trace.block in SCAFFOLDS or not at_hand


def _could_not_return(ctx: Context, here: Pos) -> Script[bool]:
    """Whether it is where it was sent, and that is underground or has only its scaffolds for a way there."""
    if not ctx.land.origins.was_sent_near(ctx.me.position, _ARRIVED) or _was_cut_short(ctx):
        return False
    if is_underground(ctx):
        return True
    laid = ctx.land.traces.owed(here, SPOT, "block")
    if not (below := [trace.at for trace in laid if trace.at[1] < here[1]]):
        return False
    foot = min(below, key=lambda pos: pos[1])
    if foot[1] == here[1] - 1:  # a bridge, whose blocks would be lost
        return len(below) > max(spare_scaffolds(ctx), 1)
    means = Means(avoid={shift(pos, dy=1): NEVER for pos in below})
    search = Search(ctx.terrain, foot, Near(standing_in(here), 1), means, EFFORT)
    while not search.advance(NODES_A_TICK):
        yield None
    in_a_pit = search.expanded < EFFORT  # to which it has no need to go back
    return not (in_a_pit or (search.route and search.route.complete))


def _was_cut_short(ctx: Context) -> bool:
    ended = [task for task in ctx.mind.tasks if not task.open]
    return bool(ended) and ended[-1].state is not State.DONE


def _finish_sources(ctx: Context) -> Script:
    for source in ctx.sources.values():
        yield from source.finish(ctx)
