"""Building a nether portal's frame, and lighting it."""

from functools import partial
from itertools import islice

from sapwood.behaviours.actions.crossing.through import find_portal
from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.get.obtain import obtain_aside
from sapwood.behaviours.actions.move.legs import Spot
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.place import is_in_the_way, place_block, scaffolding
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.sites import PORTAL_SITE
from sapwood.game import blocks
from sapwood.game.dimensions import END
from sapwood.game.geometry import Pos, shift
from sapwood.game.portals import AXES, PORTAL, Doorway, doorway_at
from sapwood.game.routing import AnyOf, At
from sapwood.trees import Failed, Script, phase

_UNFINISHED = "portal frame"
"""The kind of the two sites of a frame under way: its doorway's corner, and where the builder stands."""
_STANDPOINT = "portal frame's standpoint"
_FRAMES_WITHIN, _MOST_LOOKS = 32, 60
_SITE_EFFORT = 1500
_OFF_THE_GROUND, _STANDS_OFF = 1, 2


def provide_portal(ctx: Context, job: Job) -> Script[Pos]:
    """A cell of a portal that is alight: one that it knows of, or else a new one."""
    known = yield from find_portal(ctx)
    if known and PORTAL[ctx.terrain.state(*known)]:
        return known
    return (yield from make_portal(ctx, job, known and doorway_at(ctx.terrain, known)))


def make_portal(ctx: Context, job: Job, doorway: Doorway | None = None) -> Script[Pos]:
    """Light a frame: the one given, an empty one nearby, or a new one."""
    if ctx.senses.dimension == END:
        raise Impossible("a nether portal cannot be lit in the End")
    doorway = doorway or empty_frame(ctx)
    if doorway is None:
        doorway = yield from phase("build a portal", _build(ctx, job))
    yield from obtain_aside(ctx, {"flint_and_steel": 1}, job)
    if not ctx.claims.may_alter(doorway.corner):
        raise Impossible("that portal is in a protected place")
    yield from trek(ctx, AnyOf(*(At(doorway.cell(0, down, out)) for down in (0, -1) for out in (-1, 1))))
    yield from use_on(ctx, "flint_and_steel", doorway.cell(0, -1), "light the portal")
    yield from confirm(lambda: PORTAL[ctx.terrain.state(*doorway.corner)], "light the portal")
    ctx.land.sites.note(PORTAL_SITE, doorway.corner)
    return doorway.corner


def empty_frame(ctx: Context) -> Doorway | None:
    for pos in islice(ctx.terrain.find(["obsidian"], ctx.me.position, _FRAMES_WITHIN), _MOST_LOOKS):
        above = shift(pos, dy=1)
        if ctx.terrain.name(above).endswith("air") and (doorway := doorway_at(ctx.terrain, above)):
            return doorway
    return None


def _build(ctx: Context, job: Job) -> Script[Doorway]:
    """Ten blocks of obsidian, with any others for the corners, standing on the ground."""
    sites, here = ctx.land.sites, ctx.me.position
    corner, stand = sites.nearest(_UNFINISHED, here), sites.nearest(_STANDPOINT, here)
    if corner and stand:
        doorway = Doorway(corner, "x" if corner[0] == stand[0] else "z")
        yield from trek(ctx, At(stand))
        lacking = sum(ctx.terrain.name(pos) != "obsidian" for pos in doorway.frame)
        yield from obtain_aside(ctx, _materials(lacking), job)
    else:
        yield from obtain_aside(ctx, _materials(len(Doorway((0, 0, 0), "x").frame)), job)
        yield from come_up(ctx)
        doorway = yield from _choose_site(ctx)
        sites.note(_UNFINISHED, doorway.corner)
        sites.note(_STANDPOINT, stand := standpoint(ctx))
    try:
        yield from trek(ctx, At(stand))
        yield from _raise(ctx, doorway)
    except Failed:
        ctx.land.failures.blame(stand, 0.5)
        if ctx.land.failures.shuns(stand):
            _forget(ctx, doorway, stand)
        raise
    _forget(ctx, doorway, stand)
    sites.note(PORTAL_SITE, doorway.corner)
    return doorway


def _forget(ctx: Context, doorway: Doorway, stand: Pos) -> None:
    ctx.land.sites.forget(_UNFINISHED, doorway.corner)
    ctx.land.sites.forget(_STANDPOINT, stand)


def _materials(obsidian: int) -> dict[str, int]:
    return {"flint_and_steel": 1, "obsidian": obsidian, "building_block": 4}


def _raise(ctx: Context, doorway: Doorway) -> Script:
    for pos in doorway.inside:
        if not ctx.terrain.name(pos).endswith("air"):
            yield from break_block(ctx, pos)
    corners = doorway.corners
    sill, lintel = doorway.frame[: doorway.width], doorway.frame[doorway.width : 2 * doorway.width]
    for pos in sill + corners[:2] + doorway.frame[2 * doorway.width :] + corners[2:] + lintel:
        if blocks.REPLACEABLE[ctx.terrain.state(*pos)]:
            item = scaffolding(ctx) if pos in corners else "obsidian"
            yield from place_block(ctx, item or "obsidian", pos, keep=True)


def _choose_site(ctx: Context) -> Script[Doorway]:
    """Walk to the nearest cell that has room for a frame in front of it."""
    site = Spot("room for a portal", partial(_room_before, ctx))
    yield from travel(ctx, site, alter=False, effort=_SITE_EFFORT)
    if (doorway := _room_before(ctx, standpoint(ctx))) is None:
        raise Failed("I find no room for a portal")
    return doorway


def _room_before(ctx: Context, feet: Pos) -> Doorway | None:
    state, claims = ctx.terrain.state, ctx.claims

    def is_free(pos: Pos) -> bool:
        there = state(*pos)
        return bool(blocks.REPLACEABLE[there]) and not (blocks.WATER[there] or blocks.HARMFUL[there])

    for axis in AXES if not ctx.land.failures.shuns(feet) else ():
        for out in _STANDS_OFF, -_STANDS_OFF:
            doorway = Doorway(Doorway(feet, axis).cell(0, _OFF_THE_GROUND, out), axis)
            front = [doorway.cell(along, up, -out // 2) for along in range(-1, 3) for up in range(-1, 3)]
            cells = doorway.frame + doorway.corners + doorway.inside
            if (
                all(
                    blocks.FULL[state(*doorway.cell(along, -2, off))]
                    for along in (0, 1)
                    for off in (0, -out // 2)
                )
                and all(map(is_free, cells + front))
                and all(claims.may_alter(pos) and not claims.is_made(pos) for pos in cells)
                and not any(
                    is_in_the_way(ctx, pos) or ctx.land.traces.is_laid(shift(pos, dy=-1)) for pos in cells
                )
            ):
                return doorway
    return None
