"""Getting somewhere: search for a route, follow it, and search again when the world disagrees."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from sapwood.behaviours.actions.dig import tool_for, underfoot
from sapwood.behaviours.actions.holes import dig_through, make_way
from sapwood.behaviours.actions.move.caverns import with_brinks
from sapwood.behaviours.actions.move.doors import (
    keeps_animals,
    passages,
    put_back,
    slip_through,
    stay_in_doorway,
    swing_for_now,
)
from sapwood.behaviours.actions.place import SCAFFOLDS, is_in_the_way, place_for_now
from sapwood.behaviours.actions.postpone import can_wait
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Move
from sapwood.game import blocks
from sapwood.game.digging import dig_ticks
from sapwood.game.falling import SAFE_FALL
from sapwood.game.geometry import Pos, feet_cell, shift, standing_in
from sapwood.game.items import ITEMS
from sapwood.game.nature import PLANTS
from sapwood.game.premises import kinds
from sapwood.game.routing import Destination, Ground, Leg, Means, Route, Search
from sapwood.game.routing.ground import NEVER, RUG, VINE, kind_of
from sapwood.game.routing.search import EFFORT
from sapwood.game.tags import TAGS
from sapwood.game.vitals import SPRINTING_FOOD
from sapwood.trees import Failed, Script, script
from sapwood.trees import until as cut_short

NODES_A_TICK = 300
_DIGGING_NODES_A_TICK = 160  # each may ask whose a block is
_NODES_AT_ONCE = 20
_WAY_ROUND, _LONG_WAY_ROUND = 2000, 5000  # cells in which to find a gate, and a way up a cliff
_AT_THE_WORK = 5  # blocks from a goal, where a pillar may be the only way to reach it
_SHORT_BRIDGE = 5
_SETBACKS = 6  # routes in a row that may end no nearer the goal
_SORE_SPOT = 200  # ticks added to a cell where a route has gone wrong
_LANDING_TICKS = 40
_CAVE_INS = 12  # the most sand or gravel dug out of one cell
_LOOSENING_TICKS, _FALLING_TICKS = 4, 40
_OFF_CENTRE = 0.2
_LAST_RESORT = (*SCAFFOLDS, *TAGS["planks"], *TAGS["logs"])


@script
def travel(
    ctx: Context,
    goal: Destination,
    *,
    sprint: bool | None = None,
    alter: bool = True,
    effort: int = EFFORT,
    until: Callable[[], object] | None = None,
    avoid: Mapping[Pos, float] | None = None,
) -> Script:
    """Go until the goal is reached or `until()` holds; fail if there is no way, or no headway.

    Without `alter`, nothing is dug or placed. `avoid` adds ticks to the cost of cells. Unless told, it
    sprints when food is no worry.
    """
    journey = _journey(ctx, goal, sprint, alter, effort, Counter(avoid))
    if until is None:
        yield from journey
    elif not until():
        yield from cut_short(journey, until)


def find_route(
    ctx: Context,
    goal: Destination,
    *,
    alter: bool = True,
    effort: int = EFFORT,
    avoid: Mapping[Pos, float] | None = None,
) -> Script[Route | None]:
    """Search from where the body stands, a little each tick.

    Only if there is no other way does it build with what is promised, or tread on a plate. Only if it is
    stranded does it build with wood, drop on to a field, or walk on sand that hangs over a cave. It goes by
    a gate rather than over a fence, and down and up again rather than over a long bridge. On a chore, or
    while it tidies up, it takes a long way round rather than dig or build.
    """

    def look(means: Means, effort: int = effort) -> Script[Search]:
        search = Search(ctx.terrain, standpoint(ctx), goal, means, effort)
        spent = 0
        while not search.advance(_NODES_AT_ONCE):
            spent += _NODES_AT_ONCE
            if spent + ctx.claims.effort >= (_DIGGING_NODES_A_TICK if alter else NODES_A_TICK):
                spent = 0
                yield None
        return search

    free = unpromised(ctx)
    spare = sum(free[item] for item in SCAFFOLDS)
    avoid = with_brinks(ctx, {**ctx.knowledge.belongings.in_the_way(ctx.senses), **(avoid or {})})
    means = _means(ctx, spare, avoid) if alter else Means(avoid=avoid)
    search = yield from look(replace(means, span=_SHORT_BRIDGE))
    if search.route is None and search.fell_short:
        yield None
        search = yield from look(means)
    if search.route is None:
        stranded = search.expanded < effort
        most = sum(ctx.inventory[item] for item in (_LAST_RESORT if stranded else SCAFFOLDS)) if alter else 0
        tiptoes = stranded and search.met_loose
        if most > means.scaffolds or search.hesitated or tiptoes:
            yield None
            bolder = replace(means, scaffolds=most, treads=True, tramples=stranded, tiptoes=tiptoes)
            search = yield from look(bolder)
    elif alter and (further := _worth_a_way_round(ctx, search.route, goal, effort)):
        yield None
        way_round = (yield from look(Means(avoid=avoid), further)).route
        if way_round and way_round.complete >= search.route.complete:
            return way_round
    return search.route


def standpoint(ctx: Context) -> Pos:
    """The cell that the body stands in, as the router counts it."""
    return Ground(ctx.terrain, Means()).footing(ctx.me.position)


def _worth_a_way_round(ctx: Context, route: Route, goal: Destination, effort: int) -> int:
    """How many cells to look at for a route that changes nothing, in place of this one."""
    traces = ctx.land.traces
    if (traces.tidying or can_wait(ctx)) and not traces.is_buried(standpoint(ctx)):
        on_the_way = (leg for leg in route.legs if traces.tidying or goal.gap(leg.to) > _AT_THE_WORK)
        if not all(_is_clear(ctx, leg) for leg in on_the_way):
            return _LONG_WAY_ROUND
    over_a_fence = any(leg.place and _is_by_a_fence(ctx, leg.place) for leg in route.legs)
    return min(effort, _WAY_ROUND) if over_a_fence else 0


def _is_by_a_fence(ctx: Context, pos: Pos) -> bool:
    return any(kinds.kinds().item(state) == kinds.FENCE for state in ctx.terrain.with_neighbours(*pos))


def _journey(
    ctx: Context, goal: Destination, sprint: bool | None, alter: bool, effort: int, avoid: Counter[Pos]
) -> Script:
    nearest, setbacks, trouble = NEVER, 0, "I keep getting stuck"
    while setbacks < _SETBACKS:
        yield from _land(ctx)
        route = yield from find_route(ctx, goal, alter=alter, effort=effort, avoid=avoid)
        if route is None and alter and ctx.claims.is_caught(standpoint(ctx)):
            with ctx.claims.climbing_out():
                return (yield from _journey(ctx, goal, sprint, alter, effort, avoid))
        if route is None and alter and _is_a_perch(ctx, perch := shift(standpoint(ctx), dy=-1)):
            yield from dig_through(ctx, perch)
            yield from ctx.wait(_LOOSENING_TICKS)
            continue
        if route is None:
            raise Failed(f"I can find no way to {goal}")
        try:
            yield from _follow(ctx, route.legs, _can_spare_food(ctx) if sprint is None else sprint, avoid)
            if route.complete and (not route.legs or standpoint(ctx) == route.legs[-1].to):
                return
        except Failed as failure:
            trouble = str(failure)
            yield None
        gap = goal.gap(standpoint(ctx))
        setbacks = 0 if gap < nearest - 1 else setbacks + 1
        nearest = min(nearest, gap)
    raise Failed(f"I could not get to {goal}. {trouble}")


def _is_a_perch(ctx: Context, pos: Pos) -> bool:
    """Whether a block is a wild one that no route leads off, as a cocoa pod is, and not far over a floor."""
    state = ctx.terrain.state(*pos)
    if not blocks.SOLID[state] or blocks.FULL[state] or ctx.terrain.name(pos) not in PLANTS:
        return False
    below = ctx.terrain.shaft(pos[0], pos[2], pos[1] - SAFE_FALL, pos[1] - 1)
    is_safe = any(blocks.FULL[each] for each in below) and not any(blocks.HARMFUL[each] for each in below)
    return is_safe and ctx.claims.may_break(pos)


def _land(ctx: Context) -> Script:
    """Wait out a fall. From a jump on the level, the route can start at once."""
    for _ in range(_LANDING_TICKS):
        if ctx.me.on_ground or ctx.me.in_water or Ground(ctx.terrain, Means()).holds(standpoint(ctx)):
            return
        yield None


def _follow(ctx: Context, legs: Sequence[Leg], sprint: bool, avoid: Counter[Pos]) -> Script:
    here, doors = standpoint(ctx), ctx.land.doors
    if not legs and math.dist(ctx.me.position[::2], standing_in(here)[::2]) > _OFF_CENTRE:
        yield from ctx.do(Move((here,)))  # what a goal promises holds from the middle of its cell
    doors.on_route = frozenset(door for leg in legs for door in leg.doors)
    try:
        while legs:
            yield from put_back(ctx, but=legs[0].doors)
            done = yield from _advance(ctx, here, legs, sprint, avoid)
            here, legs = legs[done - 1].to, legs[done:]
        yield from put_back(ctx)
        yield from stay_in_doorway(ctx)
    finally:
        doors.on_route = frozenset()


def _advance(ctx: Context, here: Pos, legs: Sequence[Leg], sprint: bool, avoid: Counter[Pos]) -> Script[int]:
    """Do what the first leg needs, and go on as far as nothing more does. Says how many legs that was."""
    leg = legs[0]
    try:
        in_the_way = _doors_to_swing(ctx, here, leg)
        if in_the_way == (leg.to,) and _goes_straight_through(ctx, here, legs) and keeps_animals(ctx, leg.to):
            yield from slip_through(ctx, leg.to, legs[1].to)
            return 2
        for door in in_the_way:
            yield from swing_for_now(ctx, door, here)
        yield from _prepare(ctx, here, leg)
    except Failed:
        avoid[leg.to] += _SORE_SPOT
        raise
    waypoints, swung = [leg.to], set(ctx.land.doors.disturbed())
    for last, later in pairwise(legs):
        just_past_a_door = swung and swung.intersection(last.doors).difference(later.doors)
        if just_past_a_door or not _is_clear(ctx, later) or _doors_to_swing(ctx, last.to, later):
            break
        if avoid.get(later.to, 0) >= _SORE_SPOT:
            break  # It halts first, as a current may keep it from cutting the corner.
        waypoints.append(later.to)
    if (leg.place != here or len(waypoints) > 1) and not (
        yield from ctx.do(Move(tuple(waypoints), sprint))
    ).ok:
        stopped = standpoint(ctx)
        reached = waypoints.index(stopped) + 1 if stopped in waypoints[:-1] else 0
        avoid[waypoints[reached]] += _SORE_SPOT
        raise Failed("The way was blocked")
    return len(waypoints)


def _doors_to_swing(ctx: Context, here: Pos, leg: Leg) -> tuple[Pos, ...]:
    return (passages(ctx).to_swing(here, leg.to) or ()) if leg.doors else ()


def _goes_straight_through(ctx: Context, here: Pos, legs: Sequence[Leg]) -> bool:
    if len(legs) < 2 or not _is_clear(ctx, legs[1]) or len(legs[1].doors) > 1:
        return False
    return all(2 * legs[0].to[axis] == here[axis] + legs[1].to[axis] for axis in (0, 2))


def _is_clear(ctx: Context, leg: Leg) -> bool:
    return leg.place is None and not any(_needs_digging(ctx, pos, leg) for pos in leg.clear)


def _prepare(ctx: Context, here: Pos, leg: Leg) -> Script:
    """Dig and build what a leg needs."""
    terrain = ctx.terrain
    if leg.place == shift(here, dy=-2) and not blocks.SOLID[terrain.state(*leg.place)]:
        yield from _lay(ctx, here, leg.place)  # before the floor is dug, so as to have somewhere to land
    # Sand and gravel slide into a cell as it is dug, the body's own cells included.
    for _ in range(_CAVE_INS * len(leg.clear)):
        cells = (*leg.clear, *(pos for pos in (shift(here, dy=1), here) if blocks.FALLS[terrain.state(*pos)]))
        in_the_way = next((pos for pos in cells if _needs_digging(ctx, pos, leg)), None)
        if in_the_way is None:
            break
        if not ctx.claims.may_break(in_the_way) or in_the_way in underfoot(ctx):
            raise Failed("Something that I may not break is in the way")
        loose = blocks.FALLS[terrain.state(*shift(in_the_way, dy=1))]
        if loose and in_the_way == shift(here, dy=2):
            raise Failed("It would bring the roof down on me")
        yield from dig_through(ctx, in_the_way)
        if loose:
            yield from _let_settle(ctx, in_the_way)
    if leg.place and not blocks.SOLID[terrain.state(*leg.place)]:
        yield from _lay(ctx, here, leg.place)


def _let_settle(ctx: Context, pos: Pos) -> Script:
    """Wait for what was over a cell to come down."""
    yield from ctx.wait(_LOOSENING_TICKS)
    for _ in range(_FALLING_TICKS):
        falling = (entity for entity in ctx.senses.entities if entity.name == "falling_block")
        if not any(feet_cell(entity.position)[::2] == pos[::2] for entity in falling):
            return
        yield None


def _needs_digging(ctx: Context, pos: Pos, leg: Leg) -> bool:
    return kind_of(ctx.terrain.state(*pos)) > (RUG if pos == leg.to else VINE)


def _lay(ctx: Context, here: Pos, pos: Pos) -> Script:
    """Put a block under the next step."""
    free = unpromised(ctx)
    spare = free - ctx.land.traces.asked_for  # or it would climb out of a pit on what it went in for
    choices = [item for stock in (spare, free) for item in SCAFFOLDS if item in stock] or _LAST_RESORT
    item = next((item for item in choices if item in ctx.inventory), None)
    if item is None:
        raise Failed("I ran out of blocks to build with")
    yield from make_way(ctx, pos)
    if pos == here and feet_cell(ctx.me.position) != here:
        yield from ctx.do(Move((here,)))
    yield from place_for_now(ctx, item, pos)


def _means(ctx: Context, scaffolds: int, avoid: Mapping[Pos, float]) -> Means:
    inventory, stood_on, may_break = ctx.inventory, underfoot(ctx), ctx.claims.may_break

    def spares_players(pos: Pos) -> bool:
        return pos not in stood_on and may_break(pos)

    def may_place(pos: Pos) -> bool:
        return ctx.claims.may_alter(pos) and not is_in_the_way(ctx, pos)

    def digging(state: int) -> float:
        block = blocks.block_of(state)
        ticks = dig_ticks(block, tool_for(inventory, state))
        return NEVER if ticks is None else ticks

    return Means(spares_players if stood_on else may_break, may_place, digging, scaffolds, avoid=avoid)


def _can_spare_food(ctx: Context) -> bool:
    if ctx.me.food <= SPRINTING_FOOD:
        return False
    foods = (ITEMS[name] for name in unpromised(ctx) if name in ITEMS)
    return ctx.senses.difficulty == "peaceful" or any(item.food and not item.unsafe for item in foods)
