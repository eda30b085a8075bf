"""Home: the place of that name, which is the first house that it builds unless it is told another."""

import math
from itertools import takewhile

from sapwood.behaviours.actions.containers import CHESTS, allow, whole
from sapwood.behaviours.actions.crossing.go_to import go_to_dimension
from sapwood.behaviours.actions.crossing.through import EXPEDITION
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.move.trek import come_up
from sapwood.behaviours.actions.move.visit import go_to
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.conscious.plans.resuming import STANDING
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.sites import PORTAL_SITE
from sapwood.game.dimensions import NETHER, OVERWORLD
from sapwood.game.geometry import Pos, cell, in_box
from sapwood.trees import Failed, Script, phase

_DWELLINGS = ("house", "shelter")
_WAY_HOME = 128  # how far it goes home after a trip
_IN_SIGHT, _A_DAYS_WALK = 48, 400
_A_DESCENT = 4
_BESIDE = 6


def home_near(ctx: Context, within: float) -> Pos | None:
    """Where home is, if that is in this dimension and no further off over the ground."""
    home = ctx.mind.places.find("home")
    if home is None or home.region != ctx.land.dimension:
        return None
    x, y, z = home.at
    return (x, y, z) if math.dist((x, z), ctx.me.position[::2]) <= within else None


def move_in(ctx: Context, name: str, middle: Pos, low: Pos, high: Pos) -> None:
    """Note something that it has just built. A house takes the place of a shelter as home."""
    places = ctx.mind.places
    known, shelter = places.find("home"), places.find("shelter")
    is_a_step_up = known and shelter and name == "house" and known.at == shelter.at
    if name not in _DWELLINGS or (known and not is_a_step_up):
        return
    places.mark("home", middle, ctx.land.dimension)
    for pos in ctx.terrain.find(CHESTS, middle, math.dist(low, high)):
        if in_box(pos, low, high) and ctx.land.chests.contents(whole(ctx, pos)) is None:
            ctx.land.chests.saw(whole(ctx, pos), {})
            allow(ctx, pos)


def note_trip(ctx: Context) -> None:
    """Call this when work has ended. It is a trip if that led below ground, and nobody sent it there."""
    origins, here = ctx.land.origins, ctx.me.position
    top = here
    for task in takewhile(lambda task: "trip" not in task.memo, reversed([*ctx.mind.tasks])):
        if not task.open:
            task.memo["trip"] = True  # so that it counts once
            top = max(top, origins.of_body(task) or here, key=lambda point: point[1])
    if top[1] - here[1] >= _A_DESCENT and not _is_where_sent(ctx) and is_underground(ctx):
        ctx.land.traces.mark("trip", cell(top))


def strayed_from(ctx: Context) -> Pos | None:
    """Home, if a standing job has left it further from there than it would walk at bedtime."""
    last = next((task for task in reversed([*ctx.mind.tasks]) if task.physical and not task.open), None)
    if last is None or STANDING not in last.tags or home_near(ctx, _IN_SIGHT):
        return None
    return None if _is_where_sent(ctx) else home_near(ctx, _A_DAYS_WALK)


def come_back(ctx: Context) -> Script:
    """After a trip, come up and go home, or else to where it set out. It stays by an owner.

    After work in the Nether it goes back through its portal.
    """
    traces, here, was_sent = ctx.land.traces, ctx.me.position, _is_where_sent(ctx)
    owners = list(filter(None, map(ctx.senses.player, ctx.conscious.owners)))
    is_abroad = ctx.blackboard.get(EXPEDITION) and ctx.land.dimension == NETHER
    if is_abroad and not (owners or was_sent) and ctx.land.sites.all(PORTAL_SITE):
        yield from go_to_dimension(ctx, Job(), OVERWORLD)
    if (start := traces.landmark("trip")) is None:
        return
    if is_underground(ctx) and any(math.dist(owner.position, here) <= _BESIDE for owner in owners):
        return
    try:
        if not was_sent:
            yield from phase("come up", come_up(ctx))
            if home := home_near(ctx, _WAY_HOME):
                yield from phase("go home", go_to(ctx, home))
            elif math.dist(start, here) <= _WAY_HOME:
                yield from phase("go back", go_to(ctx, start))
    except Failed as failure:
        ctx.journal.note("step", f"could not come back: {failure}")
    traces.mark("trip", None)


def _is_where_sent(ctx: Context) -> bool:
    return ctx.land.origins.was_sent_near(ctx.me.position, _BESIDE)
