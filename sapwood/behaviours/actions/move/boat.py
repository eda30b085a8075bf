"""Crossing water by boat: launching it, rowing, and taking it back. It boards and breaks only its own."""

import math
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise, product

from sapwood.behaviours.actions.craft import craft
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.reach import in_reach
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.stations import pack_up
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.bridge.commands import Attack, Jump, Row, Use
from sapwood.game import Unobtainable, blocks, boats, solve, solver
from sapwood.game.geometry import Pos, cell, eyes, feet_cell, shift, standing_in
from sapwood.game.routing import Destination, Near, Toward
from sapwood.game.tags import TAGS
from sapwood.trees import Failed, Script, phase
from sapwood.trees import until as cut_short

Until = Callable[[], object] | None

WORTH_LAUNCHING, WORTH_MAKING = 24, 56
"""The blocks of open water ahead for which a boat pays: one that is carried, and one of wood that is."""

_GLANCE_TICKS, _REST_TICKS = 40, 200
_EFFORT = 800
_LEAST_GAIN = 3
_ADRIFT, _WORTH_GOING_BACK = 5, 32
_BLOWS, _BLOW_TICKS, _BOBS = 24, 4, 8
_HEADINGS = [(math.cos(turn * math.tau / 16), math.sin(turn * math.tau / 16)) for turn in range(16)]
_AROUND = sorted(
    (at for at in product(range(-3, 4), (0, -1, 1, -2), range(-3, 4)) if max(abs(at[0]), abs(at[2])) > 1),
    key=lambda at: math.hypot(*at),
)
_WOOD = (*TAGS["planks"], *TAGS["logs"], "crafting_table")


def by_land_or_water(
    ctx: Context, goal: Destination, overland: Callable[[Until], Script], until: Until
) -> Script:
    """Go `overland`, and take to a boat wherever that would be a long swim."""
    if ctx.land.stations.boat is None and goal.gap(feet_cell(ctx.me.position)) < WORTH_LAUNCHING:
        return overland(until)
    return _amphibious(ctx, goal, overland, until)


def _amphibious(ctx: Context, goal: Destination, overland: Callable[[Until], Script], until: Until) -> Script:
    looks_at, is_time = 0, ctx.me.riding is not None

    def comes_to_open_water() -> bool:
        nonlocal looks_at, is_time
        if ctx.me.in_water and ctx.tick >= looks_at:
            looks_at, is_time = ctx.tick + _GLANCE_TICKS, _pays(ctx, goal)
        return is_time or bool(until and until())

    while True:
        try:
            if is_time:
                yield from phase("row", voyage(ctx, goal, until))
            else:
                yield from take_boat_back(ctx)
        except Failed as failure:
            looks_at = ctx.tick + _REST_TICKS
            ctx.journal.note("step", f"no boat: {failure}")
        is_time = False
        yield from overland(comes_to_open_water)
        if not is_time:
            return


def _pays(ctx: Context, goal: Destination) -> bool:
    least = WORTH_LAUNCHING if _carried(ctx) else WORTH_MAKING
    if goal.gap(feet_cell(ctx.me.position)) < least or (slip := _slipway(ctx)) is None:
        return False
    return open_run(ctx, slip, goal, least) >= least and bool(_carried(ctx) or _recipe(ctx))


def open_run(ctx: Context, start: Pos, goal: Destination, most: int) -> float:
    """How much nearer a goal the best straight line over water leads, looking no further than need be."""
    x, y, z = start

    def along(heading: tuple[float, float], far: int) -> Pos:
        return round(x + heading[0] * far), y, round(z + heading[1] * far)

    gain = 0.0
    for heading in sorted(_HEADINGS, key=lambda heading: goal.gap(along(heading, most)))[:3]:
        ahead = (n for n in range(2 * most) if not boats.is_surface(ctx.terrain, *along(heading, n)))
        length = next(ahead, 2 * most)
        gain = max(gain, *(goal.gap(start) - goal.gap(along(heading, n)) for n in range(0, length + 1, 2)))
    return gain


def voyage(ctx: Context, goal: Destination, until: Until = None) -> Script:
    """From the bank or from its seat, row as near a goal as the water goes, and take the boat back."""
    if ctx.me.riding is None:
        yield from _make_boat(ctx)
        yield from _embark(ctx)
    rowing = _row(ctx, goal)
    yield from cut_short(rowing, until) if until else rowing
    if not (until and until()):
        yield from take_boat_back(ctx)


def _carried(ctx: Context) -> str | None:
    return next((item for item in boats.BOATS if item in ctx.inventory and item in unpromised(ctx)), None)


def _recipe(ctx: Context) -> list[solver.Operation]:
    """The crafts that make a boat of wood that no work needs."""
    free = unpromised(ctx)
    wood = {item: free[item] for item in _WOOD if item in free and item not in ctx.knowledge.needed}
    with suppress(Unobtainable):
        steps = solve({"boat": 1, "crafting_table": 1}, wood, crafting_only=True) if wood else []
        return sorted(steps, key=lambda step: step.item in boats.BOATS)
    return []


def _make_boat(ctx: Context) -> Script:
    if not _carried(ctx) and (slip := _slipway(ctx)):
        for step in _recipe(ctx):
            yield from craft(ctx, step)
        yield from pack_up(ctx)
        yield from travel(ctx, Near(standing_in(slip), 3))


def _slipway(ctx: Context) -> Pos | None:
    """The nearest cell in reach with room for a boat."""
    here, terrain = feet_cell(ctx.me.position), ctx.terrain
    for pos in (shift(here, *offset) for offset in _AROUND):
        if boats.is_surface(terrain, *pos) and boats.has_sea_room(terrain, pos) and in_reach(ctx, pos):
            others = (entity for entity in ctx.senses.entities if entity.kind != "item")
            is_free = all(math.dist(entity.position, standing_in(pos)) > 2 for entity in others)
            if is_free and ctx.claims.may_alter(pos):
                return pos
    return None


def _embark(ctx: Context) -> Script:
    if (item := _carried(ctx)) is None:
        raise Failed("I have no boat")
    had = ctx.inventory[item]
    yield from hold(ctx, item)
    yield from _keep_afloat(ctx)
    if (slip := _slipway(ctx)) is None:
        raise Failed("I find no room for the boat")
    ctx.land.stations.boat, ctx.land.stations.boat_id = slip, None
    try:
        require((yield from ctx.do(Use(slip))), "launch the boat")
        yield from confirm(lambda: ctx.inventory[item] < had and _own_boat(ctx), "launch the boat")
    except Failed:
        ctx.land.stations.boat = None
        raise
    boat = yield from _go_alongside(ctx)
    require((yield from ctx.do(Use(boat.id))), "get into the boat")
    yield from confirm(lambda: ctx.me.riding is not None, "get into the boat")


def _row(ctx: Context, goal: Destination) -> Script:
    """A course ends where the known water does, so it plots another from there."""
    if isinstance(goal, Toward):  # or it would get out in open water, and swim the rest
        goal = Toward(goal.x, goal.z, min(goal.radius, _LEAST_GAIN))
    try:
        while ctx.me.riding is not None:
            here = cell(ctx.me.position)
            course = yield from boats.plot_course(ctx.terrain, here, goal.gap, _EFFORT)
            if not course or goal.gap(here) - goal.gap(course[-1]) < _LEAST_GAIN:
                return
            length = sum(math.dist(*leg) for leg in pairwise((here, *course)))
            result = yield from ctx.do(Row(tuple(course)), _REST_TICKS * len(course) + int(5 * length))
            if not result.ok and math.dist(here, ctx.me.position) < _LEAST_GAIN:
                return
            if result.ok and math.dist(course[-1], ctx.me.position) > _LEAST_GAIN:
                raise Failed("the boat does not move")
    finally:
        if ctx.land.stations.boat:
            ctx.land.stations.boat = cell(ctx.me.position)


def take_boat_back(ctx: Context) -> Script:
    """Get out of its boat, break it and pick it up. One that it has left far behind is written off."""
    stations = ctx.land.stations
    if stations.boat is None:
        return
    if ctx.me.riding is not None:
        stations.boat, stations.boat_id = cell(ctx.me.position), ctx.me.riding
        yield from ctx.do(Jump())
    try:
        for _ in range(_BLOWS if math.dist(stations.boat, ctx.me.position) <= _WORTH_GOING_BACK else 0):
            if _own_boat(ctx) is None:
                yield from collect_drops(ctx, boats.BOATS)
                break
            boat = yield from _go_alongside(ctx)
            if ctx.me.in_water:
                ctx.start(Jump())
            yield from ctx.do(Attack(boat.id))
            yield from ctx.wait(_BLOW_TICKS)
    except Failed as failure:
        ctx.journal.note("step", f"left the boat: {failure}")
    stations.boat = stations.boat_id = None


def _own_boat(ctx: Context) -> Entity | None:
    """Its boat, unless someone has got in. After a restart, that is the one where it left its own."""
    stations, entities = ctx.land.stations, ctx.senses.entities
    if stations.boat is None:
        return None
    berth = standing_in(stations.boat)
    near = [e for e in entities if boats.is_boat(e.name) and math.dist(e.position, berth) <= _ADRIFT]
    boat = min(near, key=lambda each: math.dist(each.position, berth), default=None)
    if stations.boat_id is not None:
        boat = ctx.senses.entity(stations.boat_id)
    others = (entity for entity in entities if entity.kind == "player")
    return None if boat and any(math.dist(boat.position, e.position) < 1 for e in others) else boat


def _go_alongside(ctx: Context) -> Script[Entity]:
    if (boat := _own_boat(ctx)) is None:
        raise Failed("my boat is gone")
    ctx.land.stations.boat_id = boat.id
    if math.dist(boat.position, ctx.me.position) > _LEAST_GAIN:
        yield from travel(ctx, Near(boat.position, 2), alter=False)
    return boat


def _keep_afloat(ctx: Context) -> Script:
    for _ in range(_BOBS):
        x, y, z = eyes(ctx.me.position)
        if blocks.WATER[ctx.terrain.state(*cell((x, y - 0.5, z)))]:
            yield from ctx.do(Jump())
