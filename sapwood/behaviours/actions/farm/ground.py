"""Finding and levelling the ground for a field or a pen."""

import math
from itertools import product

from sapwood.behaviours.actions.build.choose_site import choose_site_near
from sapwood.behaviours.actions.build.construct import construct
from sapwood.behaviours.actions.build.site import Site
from sapwood.behaviours.actions.here import was_sent, where_asker_is
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.notes import note_position, noted_position
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.farms import AT_HOME
from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.geometry import Pos, shift
from sapwood.game.gradual import over_ticks
from sapwood.game.nature import GROUND, TRUNKS
from sapwood.game.routing import Toward
from sapwood.trees import Failed, Script

_IN_VIEW, _WAY_BACK = 16, 1024
_STANDING = 4  # a tree's trunk shows within so many blocks of the level
_BERTH = 4  # blocks that a farm keeps from the mine
_NAME = "levelled ground"


def anchor(ctx: Context, job: Job, at: Pos | str | None = None) -> Pos:
    """Where a farm is wanted: at a position, "here", or by default at home, if it has one within a walk."""
    if noted := noted_position(ctx, job, "around"):
        return noted
    home = None if at else ctx.mind.places.find("home")
    if isinstance(at, tuple):
        return note_position(ctx, job, "around", at)
    if was_sent(ctx, job):
        return note_position(ctx, job, "around", standpoint(ctx))
    within = AT_HOME if ctx.senses.player(job.requester) else _WAY_BACK  # A search may have led it far off.
    if home and home.region == ctx.land.dimension and math.dist(home.at, ctx.me.position) <= within:
        return note_position(ctx, job, "around", home.at)
    fields = (
        [] if at or ctx.senses.player(job.requester) else ctx.land.farms.fields(ctx.me.position, _WAY_BACK)
    )
    if fields:
        return note_position(ctx, job, "around", fields[0].middle)
    return note_position(ctx, job, "around", where_asker_is(ctx, job))


def go_near(ctx: Context, pos: Pos) -> Script:
    """Get to the surface close by a place."""
    if ctx.me.position[1] < pos[1] - _STANDING:
        yield from come_up(ctx)
    if math.dist(ctx.me.position[::2], pos[::2]) > _IN_VIEW:
        yield from trek(ctx, Toward(*pos[::2], _IN_VIEW / 2))


def level_plot(ctx: Context, job: Job, around: Pos, width: int, length: int, *, soil: bool) -> Script[Pos]:
    """Choose free ground with no tree on it and level it, as `soil` or not. Returns the corner over it."""
    notes = job.notes
    layers = {-1: blocks.state("dirt"), 0: blocks.AIR, 1: blocks.AIR}
    cells = {(x, y, z): layers[y] for x, y, z in product(range(width), layers, range(length))}
    blueprint = Blueprint.from_cells(_NAME, cells)

    def suits(corner: Pos) -> bool:
        high = shift(corner, width - 1, _STANDING, length - 1)
        wooded = blocks.mask(TRUNKS).take(ctx.terrain.box(shift(corner, dy=-_STANDING), high)).any()
        return not (wooded or ctx.land.farms.overlaps(corner, high) or has_mine(ctx, corner, high))

    if "ground" not in notes:
        yield from go_near(ctx, around)
        corner = yield from choose_site_near(ctx, blueprint, around, suits)
        site = Site(ctx.terrain, blueprint, corner)
        yield from over_ticks(site.look())
        notes["footing"] = yield from over_ticks(site.hollows())
        note_position(ctx, job, "ground", corner)
    corner = note_position(ctx, job, "ground", notes["ground"])
    yield from go_near(ctx, corner)

    def firm_ground() -> dict[Pos, int]:
        """Where no soil is needed, sand or rock will do as it is."""
        found = {(x, y, z): ctx.terrain.state(*shift(corner, x, 0, z)) for x, y, z in cells if y < 0}
        return {cell: state for cell, state in found.items() if not soil and _is_firm(state)}

    kept = firm_ground()
    try:
        yield from construct(ctx, Blueprint.from_cells(_NAME, cells | kept), corner, job)
    except Failed:
        if firm_ground() == kept:
            raise
        # Sand that has fallen or been dug through may have nothing to lie on now, so dirt takes its place.
        yield from construct(ctx, Blueprint.from_cells(_NAME, cells | firm_ground()), corner, job)
    finally:
        ctx.land.works.forget(_NAME, corner)
    notes.pop("footing", None)
    for stump in ctx.land.traces.owed(shift(corner, width // 2, 0, length // 2), length, "stump"):
        ctx.land.traces.forget(stump)
    return shift(corner, dy=1)


def _is_firm(state: int) -> bool:
    return bool(blocks.OPAQUE[state] and blocks.name_of(state) in GROUND and not blocks.HARMFUL[state])


def has_mine(ctx: Context, low: Pos, high: Pos) -> bool:
    """Whether the way down its mine begins in or close to a region."""
    mouth = ctx.land.traces.landmark("mouth")
    return bool(mouth and all(low[axis] - _BERTH <= mouth[axis] <= high[axis] + _BERTH for axis in (0, 2)))
