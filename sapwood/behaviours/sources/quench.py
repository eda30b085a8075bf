"""Obsidian: water is poured over lava, and what sets is dug out."""

from contextlib import suppress
from functools import partial

from sapwood.behaviours.actions.dig import break_block, underfoot
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.search import NotFound, easiest_source, look_around, may_take, sources
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import blocks, solver
from sapwood.game.geometry import SIDES, Pos, beside, shift
from sapwood.game.portals import is_part_of_a_portal
from sapwood.game.routing import Overlooking
from sapwood.trees import Failed, Script, progress

_POURED = "poured water"
"""The kind of the site where its bucket's water is."""
_SPREADING_TICKS, _DRAINING_TICKS = 22, 30
_CLOSE = 30  # in blocks walked
_MOST_MISHAPS = 8
_EFFORT = 3000


class Quench(Source):
    kind = "quench"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        mishaps = 0
        while (had := ctx.inventory["obsidian"]) < total:
            yield from progress(had, total)
            yield from self.finish(ctx)
            yield from obtain(ctx, {"water_bucket": 1})
            yield from collect_drops(ctx, ["obsidian"])
            if ctx.inventory["obsidian"] > had:
                mishaps = 0
                continue
            yield from look_around(ctx, _CLOSE)
            _, target = next(sources(ctx, ["obsidian"], partial(_has_set, ctx), _CLOSE), (0, None))
            work = _dig if target else _flood
            target = target or (yield from easiest_source(ctx, ["lava"], partial(_is_open_pool, ctx)))
            if target is None:
                raise NotFound(["lava"])
            if (mishaps := mishaps + 1) > _MOST_MISHAPS:
                raise Failed("I cannot get the obsidian away from the lava")
            try:
                yield from trek(ctx, Overlooking(target), effort=_EFFORT)
                yield from work(ctx, target)
            except Failed:
                ctx.land.failures.blame(target)

    def finish(self, ctx: Context) -> Script:
        for pos in ctx.land.sites.all(_POURED):
            if "bucket" in ctx.inventory and ctx.terrain.state(*pos) == blocks.state("water"):
                with suppress(Failed):
                    yield from use_on(ctx, "bucket", pos, "take the water back")
            ctx.land.sites.forget(_POURED, pos)


def _is_open_pool(ctx: Context, lava: Pos) -> bool:
    """A source with air over it, and a bank to stand on."""
    terrain = ctx.terrain
    if not terrain.name(shift(lava, dy=1)).endswith("air") or not may_take(ctx, lava):
        return False
    return any(blocks.FULL[terrain.state(*beside(lava, side))] for side in SIDES)


def _has_set(ctx: Context, pos: Pos) -> bool:
    _, _, *sides, above = ctx.terrain.with_neighbours(*pos)
    bare = not (blocks.SOLID[above] or blocks.LAVA[above]) and any(blocks.FULL[side] for side in sides)
    return (
        bare
        and not is_part_of_a_portal(ctx.terrain, pos)
        and ctx.claims.may_break(pos)
        and pos not in underfoot(ctx)
    )


def _flood(ctx: Context, lava: Pos) -> Script:
    """Pour on the bank where it stands, and take the water back once it has run out over the lava."""
    yield from _wet(ctx, standpoint(ctx), _SPREADING_TICKS)
    yield from ctx.wait(_DRAINING_TICKS)
    if blocks.LAVA[ctx.terrain.state(*lava)]:
        raise Failed("the water did not reach the lava")


def _dig(ctx: Context, pos: Pos) -> Script:
    """Water in the hole sets the lava around it before the drop can fall in."""
    yield from make_room(ctx, "obsidian")
    yield from break_block(ctx, pos, ["obsidian"])
    if any(blocks.LAVA[state] for state in ctx.terrain.with_neighbours(*pos)):
        yield from _wet(ctx, pos, 2)
    yield from ctx.wait(4)


def _wet(ctx: Context, pos: Pos, ticks: int) -> Script:
    ctx.land.sites.note(_POURED, pos, apart=0)
    yield from use_on(ctx, "water_bucket", pos, "pour the water")
    yield from ctx.wait(ticks)
    yield from use_on(ctx, "bucket", pos, "take the water back")
    ctx.land.sites.forget(_POURED, pos)
