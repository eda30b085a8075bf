"""Choosing a site, or checking the one that was asked for."""

from itertools import islice

from sapwood.behaviours.actions.build.site import Site, cells
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.blueprints.siting import sites
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.game.routing import Toward
from sapwood.game.terrain import MAX_Y, MIN_Y
from sapwood.trees import Script

_SEARCH_RADII = 16, 40
_SITES_CHECKED = 40


def _objection(ctx: Context, site: Site) -> str | None:
    """Why a site cannot be used, if it cannot."""
    if site.low[1] <= MIN_Y or site.high[1] > MAX_Y:
        return "it would not fit between the bottom and the top of the world"
    for pos in cells(site.missing()):
        if not ctx.claims.may_alter(pos):
            return f"{written(pos)} is protected"
    for pos in cells(site.in_the_way()):
        if not ctx.claims.may_break(pos) or blocks.block_of(ctx.terrain.state(*pos)).hardness is None:
            return (
                f"the {spoken(ctx.terrain.name(pos))} at {written(pos)} is in the way, and not mine to break"
            )
    return None


def survey(ctx: Context, blueprint: Blueprint, at: Pos) -> Script[Pos]:
    """The corner for a site that was asked for, where `at` is at the level that one walks on."""
    corner = shift(at, dy=-blueprint.sunk)
    site = Site(ctx.terrain, blueprint, corner)
    if not site.is_known():
        yield from trek(ctx, Toward(at[0] + blueprint.size[0] / 2, at[2] + blueprint.size[2] / 2, 8))
    if objection := _objection(ctx, site):
        raise Impossible(objection)
    return corner


def choose_site(ctx: Context, blueprint: Blueprint, requester: str) -> Script[Pos]:
    """The best site near whoever asked."""
    asker = ctx.senses.player(requester)
    around = feet_cell(asker.position if asker else ctx.me.position)
    people = [feet_cell(entity.position) for entity in ctx.senses.entities if entity.kind == "player"]
    for radius in _SEARCH_RADII:
        found = sites(ctx.terrain, blueprint, around, radius, [*people, feet_cell(ctx.me.position)])
        for corner in islice(found, _SITES_CHECKED):
            yield None
            if _objection(ctx, Site(ctx.terrain, blueprint, corner)) is None:
                return corner
    raise Impossible("I find no dry, level, free ground for it nearby; say where, with 'at X Y Z'")
