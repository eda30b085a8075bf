"""Getting somewhere: search for a route, follow it, and search again when the world disagrees."""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence

from sapwood.behaviours.actions.dig import tool_for, underfoot
from sapwood.behaviours.actions.holes import dig_through
from sapwood.behaviours.actions.move.doors import swing
from sapwood.behaviours.actions.place import SCAFFOLDS, place_for_now
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Move
from sapwood.game import blocks
from sapwood.game.digging import dig_ticks
from sapwood.game.geometry import Pos, feet_cell, shift, standing_in
from sapwood.game.items import ITEMS
from sapwood.game.routing import Destination, Ground, Leg, Means, Route, Search
from sapwood.game.routing.ground import DOOR, LADDER, NEVER, RUG, bars_the_way, kind_of
from sapwood.game.routing.search import EFFORT
from sapwood.game.tags import TAGS
from sapwood.trees import Failed, Script, script
from sapwood.trees import until as cut_short

NODES_A_TICK = 300
_SETBACKS = 6  # routes in a row that may end no nearer the goal
_SORE_SPOT = 200  # ticks added to a cell where a route has gone wrong
_LANDING_TICKS = 40
_CAVE_INS = 12  # the most sand or gravel dug out of one cell
_FALLING_TICKS = 6
_SPRINTING_FOOD = 7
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

    Without `alter`, nothing is dug or placed. `avoid` makes cells dearer, in ticks. Unless told, it sprints
    when food is no worry.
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

    It builds with what is promised only if there is no other way, and with wood only if it is stranded.
    """

    def look(scaffolds: int) -> Script[Search]:
        means = _means(ctx, scaffolds, avoid or {}) if alter else Means(avoid=avoid or {})
        search = Search(ctx.terrain, standpoint(ctx), goal, means, effort)
        while not search.advance(NODES_A_TICK):
            yield None
        return search

    free = unpromised(ctx)
    spare = sum(free[item] for item in SCAFFOLDS)
    search = yield from look(spare)
    if search.route is None and alter:
        stranded = search.expanded < effort
        if (most := sum(ctx.inventory[item] for item in (_LAST_RESORT if stranded else SCAFFOLDS))) > spare:
            search = yield from look(most)
    return search.route


def standpoint(ctx: Context) -> Pos:
    """The cell that the body stands in, as the router counts it."""
    return Ground(ctx.terrain, Means()).footing(ctx.me.position)


def _journey(
    ctx: Context, goal: Destination, sprint: bool | None, alter: bool, effort: int, avoid: Counter[Pos]
) -> Script:
    nearest, setbacks, trouble = NEVER, 0, "I keep getting stuck"
    while setbacks < _SETBACKS:
        yield from _land(ctx)
        route = yield from find_route(ctx, goal, alter=alter, effort=effort, avoid=avoid)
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


def _land(ctx: Context) -> Script:
    """Wait out a fall. From a jump on the level, the route can start at once."""
    for _ in range(_LANDING_TICKS):
        if ctx.me.on_ground or ctx.me.in_water or Ground(ctx.terrain, Means()).holds(standpoint(ctx)):
            return
        yield None


def _follow(ctx: Context, legs: Sequence[Leg], sprint: bool, avoid: Counter[Pos]) -> Script:
    here, done, opened = standpoint(ctx), 0, list[Pos]()
    if not legs and math.dist(ctx.me.position[::2], standing_in(here)[::2]) > _OFF_CENTRE:
        yield from ctx.do(Move((here,)))  # what a goal promises holds from the middle of its cell
    while done < len(legs):
        leg = legs[done]
        try:
            opened += yield from _prepare(ctx, here, leg)
        except Failed:
            avoid[leg.to] += _SORE_SPOT
            raise
        # Walk as far as nothing needs doing, but stop just past a door to close it.
        clear = itertools.takewhile(lambda later: _is_clear(ctx, later), legs[done + 1 :])
        waypoints = (leg.to, *(later.to for later in itertools.islice(clear, 1 if opened else None)))
        if (leg.place != here or len(waypoints) > 1) and not (yield from ctx.do(Move(waypoints, sprint))).ok:
            stopped = standpoint(ctx)
            reached = waypoints.index(stopped) + 1 if stopped in waypoints[:-1] else 0
            avoid[waypoints[reached]] += _SORE_SPOT
            raise Failed("The way was blocked")
        here, done = waypoints[-1], done + len(waypoints)
        if opened and here[::2] != opened[0][::2]:
            yield from swing(ctx, opened.pop(0))


def _is_clear(ctx: Context, leg: Leg) -> bool:
    state = ctx.terrain.state
    return leg.place is None and all(
        kind_of(state(*pos)) <= (RUG if pos == leg.to else LADDER) for pos in leg.clear
    )


def _prepare(ctx: Context, here: Pos, leg: Leg) -> Script[list[Pos]]:
    """Dig, open and build what a leg needs, and return the doors that were opened."""
    terrain, opened = ctx.terrain, []
    heading = leg.to[0] - here[0], leg.to[2] - here[2]
    for pos in here, *leg.clear:
        if kind_of(terrain.state(*pos)) == DOOR and bars_the_way(terrain.state(*pos), heading, pos == here):
            yield from swing(ctx, pos)
            if pos != here:
                opened.append(pos)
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
        yield from dig_through(ctx, in_the_way)
        if loose:
            yield from ctx.wait(_FALLING_TICKS)
    if leg.place and not blocks.SOLID[terrain.state(*leg.place)]:
        yield from _lay(ctx, here, leg.place)
    return opened


def _needs_digging(ctx: Context, pos: Pos, leg: Leg) -> bool:
    kind = kind_of(ctx.terrain.state(*pos))
    return kind > DOOR or (kind == RUG and pos != leg.to)


def _lay(ctx: Context, here: Pos, pos: Pos) -> Script:
    """Put a block under the next step."""
    free = unpromised(ctx)
    choices = [item for item in SCAFFOLDS if item in free] or _LAST_RESORT
    item = next((item for item in choices if item in ctx.inventory), None)
    if item is None:
        raise Failed("I ran out of blocks to build with")
    if not blocks.REPLACEABLE[ctx.terrain.state(*pos)]:
        if not ctx.claims.may_break(pos):
            raise Failed("Something that I may not break is in the way")
        yield from dig_through(ctx, pos)
    if pos == here and feet_cell(ctx.me.position) != here:
        yield from ctx.do(Move((here,)))
    yield from place_for_now(ctx, item, pos)


def _means(ctx: Context, scaffolds: int, avoid: Mapping[Pos, float]) -> Means:
    inventory, stood_on, may_break = ctx.inventory, underfoot(ctx), ctx.claims.may_break

    def spares_players(pos: Pos) -> bool:
        return pos not in stood_on and may_break(pos)

    def digging(state: int) -> float:
        block = blocks.block_of(state)
        ticks = dig_ticks(block, tool_for(inventory, state))
        return NEVER if ticks is None else ticks

    return Means(
        spares_players if stood_on else may_break, ctx.claims.may_alter, digging, scaffolds, avoid=avoid
    )


def _can_spare_food(ctx: Context) -> bool:
    if ctx.me.food < _SPRINTING_FOOD:
        return False
    foods = (ITEMS[name] for name in unpromised(ctx) if name in ITEMS)
    return ctx.senses.difficulty == "peaceful" or any(item.food and not item.unsafe for item in foods)
