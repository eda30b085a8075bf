"""Finding a nether portal that is alight, and going through it."""

import math

from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.results import require
from sapwood.behaviours.actions.search import look_around
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.sites import PORTAL_SITE
from sapwood.bridge.commands import Move
from sapwood.game import blocks
from sapwood.game.geometry import SIDES, Pos, beside, feet_cell, shift, standing_in
from sapwood.game.portals import PORTAL, WAIT_TICKS, Axis, Doorway, doorway_at
from sapwood.game.routing import AnyOf, At, Ground, Means, Near
from sapwood.game.routing.ground import FLOOR, OPEN
from sapwood.game.survey import RANGE
from sapwood.trees import Failed, Script

ENTERING = "entering a portal"
"""The blackboard's key for whether the body means to be in one."""
EXPEDITION = "in the Nether for its work"
"""The blackboard's key for whether it should go back once it has nothing to do."""

_PATIENCE = 15 * WAIT_TICKS  # A server may have to make the land on the far side first.
_AT_HAND = 16
_COOLDOWN = 12


def portal_in_view(ctx: Context, within: float = RANGE) -> Script[Pos | None]:
    """The nearest that is alight. It is noted as a site."""
    yield from look_around(ctx, within)
    if "nether_portal" in ctx.knowledge.survey.names():
        for pos in ctx.terrain.find(["nether_portal"], ctx.me.position, within):
            if not ctx.land.failures.shuns((PORTAL_SITE, pos[::2])):
                ctx.land.sites.note(PORTAL_SITE, pos)
                return pos
    return None


def find_portal(ctx: Context) -> Script[Pos | None]:
    """A portal that is in view, after going to any that it remembers. It may have gone out since."""
    while not (lit := (yield from portal_in_view(ctx))):
        if (site := ctx.land.sites.nearest(PORTAL_SITE, ctx.me.position)) is None:
            return None
        if math.dist(site, ctx.me.position) > _AT_HAND and not (
            ctx.terrain.knows(site) and _is_gone(ctx, site)
        ):
            yield from trek(ctx, Near(standing_in(site), _AT_HAND / 2))
        elif doorway_at(ctx.terrain, site) and not ctx.land.failures.shuns((PORTAL_SITE, site[::2])):
            return site
        else:
            ctx.land.sites.forget(PORTAL_SITE, site)
    return lit


def go_through(ctx: Context, portal: Pos) -> Script:
    """Walk into a portal, and wait there to be taken across."""
    dimension, steps = ctx.senses.dimension, _ways_in(ctx, portal)
    try:
        if is_in_portal(ctx):  # Whoever has come out of one has to leave it first.
            yield from step_out(ctx)
        yield from trek(ctx, AnyOf(*map(At, steps)))
    except Failed:
        for inside in steps.values():
            ctx.land.failures.blame((PORTAL_SITE, inside[::2]), 0.1)
        raise
    ctx.blackboard[ENTERING], ctx.blackboard[EXPEDITION] = True, False
    try:
        yield from ctx.do(Move((steps.get(standpoint(ctx), portal),)))
        for _ in range(_PATIENCE):
            if ctx.senses.dimension != dimension:
                return
            if not is_in_portal(ctx):
                raise Failed("I could not stay in the portal")
            yield None
    finally:
        del ctx.blackboard[ENTERING]
    raise Impossible("the portal leads nowhere; this server may have no Nether")


def is_in_portal(ctx: Context) -> bool:
    return bool(PORTAL[ctx.terrain.state(*feet_cell(ctx.me.position))])


def step_out(ctx: Context) -> Script:
    """On to firm ground beside the portal, and for long enough that it will work again."""
    feet, ground = feet_cell(ctx.me.position), Ground(ctx.terrain, Means())
    outside = [
        to
        for drop in (0, -1)
        for side in SIDES
        if ground[shift(beside(feet, side), dy=1)] == ground[to := shift(beside(feet, side), dy=drop)] == OPEN
        and ground[shift(to, dy=-1)] == FLOOR
    ]
    if outside:
        require((yield from ctx.do(Move((outside[0],)))), "step out of the portal")
    else:
        yield from trek(ctx, AnyOf(*map(At, _ways_in(ctx, feet))))
    yield from ctx.wait(_COOLDOWN)


def _ways_in(ctx: Context, portal: Pos) -> dict[Pos, Pos]:
    """The cells from which one step leads in, each with the cell that it leads to."""
    terrain = ctx.terrain
    while PORTAL[terrain.state(*shift(portal, dy=-1))]:
        portal = shift(portal, dy=-1)
    along: Axis = "x" if blocks.properties(terrain.state(*portal)).get("axis") == "x" else "z"
    sill = Doorway(portal, along)
    return {
        sill.cell(aside, down, out): sill.cell(aside, 0)
        for aside in (0, -1, 1)
        if PORTAL[terrain.state(*sill.cell(aside, 0))] or not aside
        for out in (-1, 1)
        for down in (0, -1)
        if not (down and blocks.SOLID[terrain.state(*sill.cell(aside, 1, out))])
    }


def _is_gone(ctx: Context, site: Pos) -> bool:
    return doorway_at(ctx.terrain, site) is None
