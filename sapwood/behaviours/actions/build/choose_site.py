"""Choosing a site, or checking the one that was asked for."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product

from sapwood.behaviours.actions.build.site import Site
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.blueprints.siting import sites
from sapwood.game.geometry import Pos, Vec, feet_cell, shift
from sapwood.game.gradual import A_TICKS_SHARE, Gradual, over_ticks
from sapwood.game.routing import Toward
from sapwood.game.terrain import MAX_Y, MIN_Y
from sapwood.trees import Failed, Script

_SEARCHES = (16, False), (40, False), (64, False), (64, True)  # How far, and whether shallow water will do.
_SITES_CHECKED = 40
_ARRIVED = 8
_EFFORT_A_TICK = 500


def _objection(ctx: Context, site: Site) -> Gradual[str | None]:
    """Why a site cannot be used, if it cannot."""
    if site.low[1] <= MIN_Y or site.high[1] > MAX_Y:
        return "it would not fit between the bottom and the top of the world"
    yield from site.look()
    for pos in site.cells(site.missing):
        if not ctx.claims.may_alter(pos):
            return f"{written(pos)} is protected"
        yield 2
    for pos in site.cells(site.in_the_way | site.unplanted):
        state = ctx.terrain.state(*pos)
        if blocks.REPLACEABLE[state] and not site.has(site.in_the_way, pos):
            continue
        if not ctx.claims.may_break(pos) or blocks.block_of(state).hardness is None:
            return (
                f"the {spoken(ctx.terrain.name(pos))} at {written(pos)} is in the way, and not mine to break"
            )
        yield A_TICKS_SHARE if ctx.claims.effort > _EFFORT_A_TICK else 5
    return None


def _made_place(ctx: Context, site: Site) -> Gradual[Pos | None]:
    """A cell on or next to a site that belongs to someone's building, yard, pen, path or field."""
    xs, zs = (range(site.low[axis] - 1, site.high[axis] + 2) for axis in (0, 2))
    for pos in product(xs, range(site.level - 2, site.level + 2), zs):
        if ctx.claims.is_made(pos) or ctx.claims.was_laid(pos):
            return pos
        yield A_TICKS_SHARE if ctx.claims.effort > _EFFORT_A_TICK else 2
    return None


def _first_free(
    ctx: Context, blueprint: Blueprint, corners: Iterable[Pos], suits: Callable[[Pos], bool]
) -> Gradual[Pos | None]:
    (width, _, length), made, checked = blueprint.size, list[Pos](), 0
    for corner in corners:
        yield 2 + len(made) // 4
        if any(-1 <= x - corner[0] <= width and -1 <= z - corner[2] <= length for x, _, z in made):
            continue
        yield 40
        if not suits(corner):
            continue
        site = Site(ctx.terrain, blueprint, corner)
        yield 100 + len(blueprint.packed) // 1000
        if place := (yield from _made_place(ctx, site)):
            made.append(place)
        elif (yield from _objection(ctx, site)) is None:
            return corner
        elif (checked := checked + 1) == _SITES_CHECKED:
            break
    return None


def survey(ctx: Context, blueprint: Blueprint, at: Pos) -> Script[Pos]:
    """The corner for a site that was asked for, where `at` is at the level that one walks on."""
    corner = shift(at, dy=-blueprint.sunk)
    site = Site(ctx.terrain, blueprint, corner)
    if not site.is_known():
        yield from trek(ctx, Toward(at[0] + blueprint.size[0] / 2, at[2] + blueprint.size[2] / 2, 8))
    if objection := (yield from over_ticks(_objection(ctx, site))):
        raise Impossible(objection)
    return corner


def choose_site(ctx: Context, blueprint: Blueprint, job: Job) -> Script[Pos]:
    """The best site near whoever asked. If a search has led it out of their sight, it goes back."""
    if not ctx.senses.player(job.requester) and (place := _where_it_was_asked(ctx, job)):
        with suppress(Failed):
            yield from come_up(ctx)
            yield from trek(ctx, Toward(place[0], place[2], _ARRIVED))
    asker = ctx.senses.player(job.requester)
    return (yield from choose_site_near(ctx, blueprint, feet_cell((asker or ctx.me).position)))


def _where_it_was_asked(ctx: Context, job: Job) -> Vec | None:
    """Where the asker stood as the work began, or else its farm, unless it was sent to where it is."""
    origins, task, here = ctx.land.origins, job.task, ctx.me.position
    if task is None or task.position or job.requester not in ctx.senses.players:
        return None
    if origins.was_sent_near(origins.of_body(task) or here, _ARRIVED):
        return None
    return origins.of_asker(task) or next((field.middle for field in ctx.land.farms.fields(here)), None)


def choose_site_near(
    ctx: Context, blueprint: Blueprint, around: Pos, suits: Callable[[Pos], bool] = lambda corner: True
) -> Script[Pos]:
    """The best site near a place, of those whose corner `suits`."""
    people = [feet_cell(entity.position) for entity in ctx.senses.entities if entity.kind == "player"]
    for radius, shallows in _SEARCHES:
        found = yield from over_ticks(
            sites(ctx.terrain, blueprint, around, radius, [*people, feet_cell(ctx.me.position)], shallows)
        )
        if corner := (yield from over_ticks(_first_free(ctx, blueprint, found, suits))):
            return corner
    raise Impossible("I find no level, free ground for it nearby; say where, with 'at X Y Z'")
