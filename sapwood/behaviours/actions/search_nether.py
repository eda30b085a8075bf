"""Searching the Nether, which has no surface to roam: for the places where things are, and then in them."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from itertools import count

from sapwood.behaviours.actions.move.caverns import ROOMY
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import written
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, feet_cell, shift, spiral_leg, standing_in
from sapwood.game.nature import HAUNTS
from sapwood.game.routing import Near, Toward
from sapwood.game.survey import RANGE
from sapwood.game.terrain import cell_at, chunks_by_distance, table_of
from sapwood.trees import Failed, Script

_SWEPT = "swept"
"""The kind of the points of the spiral that it has been to."""
_PITCH = 224  # between the arms of the spiral: what it sees to both sides, and most of a fortress
_LEG, _ARRIVAL = 40, 8
_APART = 32  # between the sites of one haunt
_AT_A_SPAWNER = 5
_LURKING_TICKS = {"spawner": 45 * TICKS_PER_SECOND}
_EFFORT = 4000
_FLOOR = 12  # blocks of a haunt's ground in a chunk, below which it is a stray patch


def prowl(ctx: Context, names: Collection[str], until: Callable[[], object]) -> Script:
    """Go one leg further. Call `look_around` first."""
    yield from note_haunts(ctx)
    here, sites, failures = ctx.me.position, ctx.land.sites, ctx.land.failures

    def seen() -> object:
        return ctx.tick % 10 == 0 and until()

    for haunt in (haunt for name in names for haunt in HAUNTS.get(name, ())):
        fresh = [site for site in sites.all(haunt) if not failures.shuns((haunt, site))]
        if site := min(fresh, key=lambda site: math.dist(site, here), default=None):
            return (yield from _visit(ctx, haunt, site, seen))
    aim = next(point for point in _spiral(ctx) if point not in sites.all(_SWEPT))
    if math.dist(aim[::2], here[::2]) <= _LEG or failures.shuns(aim) or _is_past_the_edge(ctx, aim):
        return sites.note(_SWEPT, aim)
    return (yield from _go_one_leg(ctx, aim, seen))


def note_haunts(ctx: Context) -> Script:
    """Remember the haunts that are in view, whatever it is after just now."""
    for haunt in sorted(ctx.knowledge.survey.names() & {each for some in HAUNTS.values() for each in some}):
        for _, key in chunks_by_distance(ctx.me.position, RANGE):
            if (column := ctx.terrain.column(key)) is None or haunt not in column.census.names:
                continue
            found = column.where(table_of(frozenset([haunt])))
            if haunt != "spawner":
                found = found[
                    ROOMY.take(column.states.take(found + 256)) & ROOMY.take(column.states.take(found + 512))
                ]
            if len(found) >= _FLOOR or (haunt == "spawner" and "nether_bricks" in column.census.names):
                site = shift(cell_at(key, found.item(len(found) // 2)), dy=1)
                ctx.land.sites.note(haunt, site, apart=4 if haunt == "spawner" else _APART)
        yield None


def _visit(ctx: Context, haunt: str, site: Pos, until: Callable[[], object]) -> Script:
    """A site that has shown nothing is left alone for a while, so that it makes the round of them all."""
    if math.dist(site[::2], ctx.me.position[::2]) > 1.5 * _LEG:
        try:
            return (yield from _go_one_leg(ctx, site, until))
        finally:
            if ctx.land.failures.shuns(site):
                ctx.land.failures.blame((haunt, site))
    with suppress(Failed):
        goal = Near(standing_in(site), _AT_A_SPAWNER if haunt == "spawner" else _ARRIVAL)
        yield from trek(ctx, goal, until=until, effort=_EFFORT)
        if (yield from wait_until(until, _LURKING_TICKS.get(haunt, 0) + 10)):
            return None
    return ctx.land.failures.blame((haunt, site))


def _go_one_leg(ctx: Context, aim: Pos, until: Callable[[], object]) -> Script:
    """If there is no way straight on, it tries to one side and then the other."""
    start = ctx.me.position
    heading, distance = math.atan2(aim[2] - start[2], aim[0] - start[0]), 3 * _LEG

    def is_far_enough() -> object:
        return until() or math.dist(start[::2], ctx.me.position[::2]) > _LEG

    for turn in 0, 1, -1, 2, -2:
        angle = heading + turn * math.tau / 8
        toward = Toward(start[0] + math.cos(angle) * distance, start[2] + math.sin(angle) * distance)
        with suppress(Failed):
            yield from trek(ctx, toward, until=is_far_enough)
            return ctx.land.failures.blame(aim, 0.15 * abs(turn))
    ctx.land.failures.blame(aim)
    ctx.journal.note("step", f"no way on from {written(feet_cell(start))}")
    raise Failed("I can find no way on")


def _is_past_the_edge(ctx: Context, aim: Pos) -> bool:
    """Whether the world ends a short way toward a place, as it does at a border."""
    (x, y, z), distance = ctx.me.position, math.dist(aim[::2], ctx.me.position[::2])
    share = _ARRIVAL * 3 / distance
    return not ctx.terrain.knows(feet_cell((x + (aim[0] - x) * share, y, z + (aim[2] - z) * share)))


def _spiral(ctx: Context) -> Iterator[Pos]:
    """Outward from where it first came in, so that the way back stays short."""
    sites = ctx.land.sites
    if not sites.all(_SWEPT):
        sites.note(_SWEPT, feet_cell(ctx.me.position))
    point = sites.all(_SWEPT)[0]
    for turns in count():
        dx, dz = spiral_leg(turns, _PITCH)
        steps = abs(dx + dz) // _PITCH
        for _ in range(steps):
            point = shift(point, dx // steps, 0, dz // steps)
            yield point
