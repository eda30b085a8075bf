"""The ground around home, which it leaves unbroken but for one mine with a stair."""

import math
from collections.abc import Callable, Iterator
from itertools import islice, product

from sapwood.behaviours.actions.holes import cover_in_reach
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.game.routing import At, Destination
from sapwood.game.tags import TAGS
from sapwood.trees import Failed, Script, phase

YARD = 24
"""How far the yard reaches from a home."""

_HOMES = ("home", "house", "base")
_DWELLING = frozenset((*TAGS["beds"], *(name for name in blocks.BLOCKS if name.endswith("_door"))))
_MOST_SIGNS = 8
_STEPS = 7
_FROM_HOME, _ASIDE = (10, 14, 18, 22), (0, -4, 4, -9, 9)
_IN_USE = 64  # how far off the mine is still worth going by
_ON_THE_STAIR = 300  # cells for the router to look at


def homes(ctx: Context) -> list[Pos]:
    """Where people live: the places named so, the chests that it may use, and the doors and beds nearby."""
    named = (place for name in _HOMES if (place := ctx.mind.places.find(name)))
    found = [(x, y, z) for x, y, z in (place.at for place in named if place.region == ctx.land.dimension)]
    chests = (pos for pos, _ in ctx.land.chests.nearest(ctx.me.position) if ctx.land.chests.is_allowed(pos))
    found += islice(chests, _MOST_SIGNS)
    if signs := _DWELLING & ctx.knowledge.survey.names():
        near = ctx.terrain.find(signs, ctx.me.position, YARD + _STEPS)
        found += islice((pos for pos in near if not ctx.claims.owns(pos)), _MOST_SIGNS)
    return found


def home_of(homes: list[Pos], pos: Pos, within: float = YARD) -> Pos | None:
    return next((home for home in homes if math.dist(home[::2], pos[::2]) <= within), None)


def holds_the_stair(ctx: Context, pos: Pos) -> bool:
    return shift(pos, dy=1) in _stair(ctx)


def enter_mine(ctx: Context, home: Pos) -> Script[bool]:
    """Go down the mine of a home, and dig it first if there is none. Says whether that worked."""
    traces, failures = ctx.land.traces, ctx.land.failures
    if failures.shuns("the mine"):
        return False
    failures.blame("the mine", 0.2)  # beforehand, so that interruptions count too
    stair = _stair(ctx)
    if not stair or math.dist(stair[0][::2], home[::2]) > _IN_USE:
        chosen = yield from _choose_site(ctx, home)
        stair = chosen if _stair(ctx) == stair else _stair(ctx)  # A team-mate may have begun one.
    try:
        if not stair:
            raise Failed("there is no place for a mine")
        yield from phase("go down the mine", _descend(ctx, stair))
    except Failed:
        traces.mark("mouth", None)
        failures.blame("the mine", 0.3)
        return False
    failures.forgive("the mine")
    return True


def leave_mine(
    ctx: Context, goal: Destination, go: Callable[[Context, Destination], Script] = travel
) -> Script:
    """If the body is down the mine and its goal is above ground, `go` to the stair and climb that."""
    traces = ctx.land.traces
    if traces.landmark("in the mine") is None:
        return
    here, stair = standpoint(ctx), _stair(ctx)
    if stair and traces.is_buried(here) and math.dist(here[::2], stair[0][::2]) <= _IN_USE:
        foot = stair[-1]
        if goal.gap(shift(foot, dy=_STEPS)) > goal.gap(foot):
            return
        try:
            yield from go(ctx, At(foot))
            for step in reversed(stair[:-1]):
                yield from travel(ctx, At(step), effort=_ON_THE_STAIR)
            yield from cover_in_reach(ctx)
        except Failed as failure:
            ctx.journal.note("step", f"could not leave the mine by its stair: {failure}")
    traces.mark("in the mine", None)


def _descend(ctx: Context, stair: list[Pos]) -> Script:
    traces = ctx.land.traces
    traces.mark("mouth", stair[0])
    traces.mark("foot", stair[-1])
    traces.mark("in the mine", stair[0])
    if (here := standpoint(ctx)) not in stair:
        yield from travel(ctx, At(here := stair[0]))
    for step in stair[stair.index(here) + 1 :]:
        yield from travel(ctx, At(step), effort=_ON_THE_STAIR)
        yield from cover_in_reach(ctx)


def _stair(ctx: Context) -> list[Pos]:
    """Where the feet go, from the ground at the mouth to the foot."""
    mouth, foot = ctx.land.traces.landmark("mouth"), ctx.land.traces.landmark("foot")
    if mouth is None or foot is None:
        return []
    return _steps(mouth, (foot[0] - mouth[0]) // _STEPS, (foot[2] - mouth[2]) // _STEPS)


def _steps(mouth: Pos, dx: int, dz: int) -> list[Pos]:
    return [shift(mouth, dx * step, -step, dz * step) for step in range(_STEPS + 1)]


def _choose_site(ctx: Context, home: Pos) -> Script[list[Pos]]:
    for stair in sorted(_sites(ctx, home), key=lambda stair: math.dist(stair[0], ctx.me.position)):
        if ctx.land.traces.is_buried(shift(stair[-1], dy=2)) and all(
            _is_sound(ctx, each) for each in stair[1:]
        ):
            return stair
        yield None
    return []


def _sites(ctx: Context, home: Pos) -> Iterator[list[Pos]]:
    """Stairs that begin on open, wild ground and lead away from home."""
    for (dx, dz), out, aside in product(((1, 0), (0, 1), (-1, 0), (0, -1)), _FROM_HOME, _ASIDE):
        x, z = home[0] + dx * out + dz * aside, home[2] + dz * out + dx * aside
        if (y := ctx.terrain.surface(x, z)) is not None and blocks.OPAQUE[ctx.terrain.state(x, y, z)]:
            yield _steps((x, y + 1, z), dx, dz)


def _is_sound(ctx: Context, step: Pos) -> bool:
    """Whether a step can be dug in wild ground that is dry and will not slide."""
    if not blocks.OPAQUE[ctx.terrain.state(*shift(step, dy=-1))]:
        return False
    for pos in (shift(step, dy=up) for up in range(3)):
        around = ctx.terrain.with_neighbours(*pos)
        unsafe = blocks.FALLS[around[-1]] or any(blocks.WATER[each] or blocks.LAVA[each] for each in around)
        if unsafe or ctx.claims.is_made(pos) or not ctx.claims.may_break(pos):
            return False
    return True
