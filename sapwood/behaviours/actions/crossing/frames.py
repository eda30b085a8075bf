"""Building a nether portal's frame, and lighting it."""

from contextlib import suppress
from functools import partial
from itertools import islice, product

from sapwood.behaviours.actions.crossing.through import find_portal
from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.get.obtain import obtain, obtain_aside
from sapwood.behaviours.actions.move.legs import Spot
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.place import is_in_the_way, place_block, scaffolding
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.roaming import roam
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
_OBSIDIAN = 10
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
        yield from obtain_aside(ctx, makings(lacking), job)
    else:
        yield from obtain_aside(ctx, makings(), job)
        yield from come_up(ctx)
        doorway = yield from _choose_site(ctx)
        sites.note(_UNFINISHED, doorway.corner)
        sites.note(_STANDPOINT, stand := standpoint(ctx))
    try:
        yield from trek(ctx, At(stand))
        yield from _raise(ctx, doorway, stand)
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


def makings(obsidian: int = _OBSIDIAN) -> dict[str, int]:
    return {"flint_and_steel": 1, "obsidian": obsidian}


def _raise(ctx: Context, doorway: Doorway, stand: Pos) -> Script:
    corners = doorway.corners
    for pos in _workspace(doorway, stand):
        state = ctx.terrain.state(*pos)
        is_in_place = blocks.name_of(state) == "obsidian" or (pos in corners and blocks.FULL[state])
        is_empty = (
            blocks.name_of(state).endswith("air") if pos in doorway.inside else blocks.REPLACEABLE[state]
        )
        if not (is_in_place or is_empty):
            if not ctx.claims.may_break(pos):
                raise Failed("something that I may not break is in the way of the portal")
            yield from reach(ctx, pos)
            yield from break_block(ctx, pos)
    yield from obtain(
        ctx, {"building_block": sum(blocks.REPLACEABLE[ctx.terrain.state(*pos)] for pos in corners)}
    )
    yield from trek(ctx, At(_workspace(doorway, stand)[0]))
    sill, lintel = doorway.frame[: doorway.width], doorway.frame[doorway.width : 2 * doorway.width]
    for pos in sill + corners[:2] + doorway.frame[2 * doorway.width :] + corners[2:] + lintel:
        if blocks.REPLACEABLE[ctx.terrain.state(*pos)]:
            item = scaffolding(ctx) if pos in corners else "obsidian"
            yield from place_block(ctx, item or "obsidian", pos, keep=True)


def _choose_site(ctx: Context) -> Script[Doorway]:
    """Walk to the nearest cell that has room for a frame in front of it, or else to where room can be dug."""
    for digging in False, True:
        suits = partial(_room_before, ctx, digging=digging)
        with suppress(Failed):
            yield from travel(ctx, Spot("room for a portal", suits), alter=digging, effort=_SITE_EFFORT)
        if doorway := suits(standpoint(ctx)):
            return doorway
    yield from roam(ctx, ctx.me.position)
    raise Failed("I find no room for a portal")


def _room_before(ctx: Context, feet: Pos, *, digging: bool) -> Doorway | None:
    terrain, claims = ctx.terrain, ctx.claims
    claims.effort += 1  # so that the search pauses sooner

    def is_free(pos: Pos) -> bool:
        there = terrain.state(*pos)
        if blocks.REPLACEABLE[there]:
            return not (blocks.WATER[there] or blocks.HARMFUL[there])
        loose = (blocks.WATER[s] or blocks.LAVA[s] or blocks.FALLS[s] for s in terrain.with_neighbours(*pos))
        return digging and not any(loose) and claims.may_break(pos)

    for axis, out in product(AXES, (1, -1)) if not ctx.land.failures.shuns(feet) else ():
        doorway = Doorway(Doorway(feet, axis).cell(0, _OFF_THE_GROUND, out * _STANDS_OFF), axis)
        ground = [doorway.cell(along, -2, off) for along in (0, 1) for off in (0, -out)]
        if not all(blocks.FULL[terrain.state(*pos)] and not ctx.land.traces.is_laid(pos) for pos in ground):
            continue
        cells = _workspace(doorway, feet)
        if all(map(is_free, cells)) and all(
            claims.may_alter(pos) and not (claims.is_made(pos) or is_in_the_way(ctx, pos)) for pos in cells
        ):
            return doorway
    return None


def _workspace(doorway: Doorway, stand: Pos) -> list[Pos]:
    """The cells of a frame and in front of it. Each is in view once those before it are clear."""
    toward = 1 if doorway.cell(0, -_OFF_THE_GROUND, _STANDS_OFF) == stand else -1
    return [
        doorway.cell(along, up, out) for out in (toward, 0) for along in (0, 1, -1, 2) for up in range(-1, 4)
    ]
