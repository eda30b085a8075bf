"""Laying out a new field: around a well, or on the bank of water that is already there."""

import math
from itertools import islice, product

from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.farm.ground import go_near, has_mine, level_plot
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.farms import CropField
from sapwood.game import blocks
from sapwood.game.blueprints import Blueprint
from sapwood.game.geometry import Pos, shift
from sapwood.game.husbandry import WATERING_RANGE
from sapwood.trees import Script

_WALK_TO_A_BANK = 24
_WATER_LOOKED_AT, _SHORES_TRIED = 1500, 12
_LOOKS_A_TICK = 100
_EFFORT_A_TICK = 500
_ELBOW_ROOM = 2


def lay_out(ctx: Context, job: Job, around: Pos, crop: str, size: int) -> Script[CropField]:
    """Choose the plots for a field of about `size` a side, and note it as its own."""
    field = None
    if "ground" not in job.notes and not has_a_bucket(ctx):
        yield from go_near(ctx, around)
        if plots := (yield from _bank(ctx, around, size * size - 1)):
            field = CropField(crop, plots)
    if field is None:
        low = yield from level_plot(ctx, job, around, size, size, soil=True)
        middle = shift(low, size // 2, 0, size // 2)
        square = (shift(low, x, 0, z) for x, z in product(range(size), repeat=2))
        field = CropField(crop, tuple(plot for plot in square if plot != middle), shift(middle, dy=-1))
    cells = dict.fromkeys(field.plots, blocks.state(crop))
    cells |= {shift(plot, dy=-1): blocks.state("farmland") for plot in field.plots}
    ctx.land.works.built("farm", field.low, Blueprint.from_cells("farm", cells).states, field.high[1])
    ctx.land.farms.keep(field)
    if ctx.mind.places.find("farm") is None:
        ctx.mind.places.mark("farm", field.middle, region=ctx.senses.dimension)
    return field


def has_a_bucket(ctx: Context) -> bool:
    return any(item in ctx.inventory or item in supplies(ctx) for item in ("water_bucket", "bucket"))


def _bank(ctx: Context, around: Pos, most: int) -> Script[tuple[Pos, ...]]:
    """Up to so many plots that open water keeps moist, or none if no bank has room for half of that."""
    shores: list[Pos] = []
    for count, water in enumerate(
        islice(ctx.terrain.find(["water"], around, _WALK_TO_A_BANK), _WATER_LOOKED_AT)
    ):
        is_open = ctx.terrain.state(*shift(water, dy=1)) == blocks.AIR
        if is_open and all(math.dist(water, tried) > WATERING_RANGE for tried in shores):
            shores.append(water)
            if 2 * len(plots := (yield from _plots_by(ctx, water))) >= most:
                return tuple(sorted(sorted(plots, key=lambda plot: math.dist(plot, water))[:most]))
            if len(shores) == _SHORES_TRIED:
                break
            yield None
        elif count % _LOOKS_A_TICK == 0:
            yield None
    return ()


def _plots_by(ctx: Context, water: Pos) -> Script[list[Pos]]:
    span, plots = range(-WATERING_RANGE, WATERING_RANGE + 1), list[Pos]()
    low, high = shift(water, span[0], 0, span[0]), shift(water, span[-1], 0, span[-1])
    if ctx.land.farms.overlaps(low, high, _ELBOW_ROOM) or has_mine(ctx, low, high):
        return plots
    for soil in (shift(water, dx, 0, dz) for dx, dz in product(span, repeat=2)):
        if is_arable(ctx, soil):
            plots.append(shift(soil, dy=1))
        if ctx.claims.effort > _EFFORT_A_TICK:
            yield None
    return plots


def is_arable(ctx: Context, soil: Pos) -> bool:
    """Whether a block is wild soil under the open sky, with no more than grass on it."""
    terrain, plot = ctx.terrain, shift(soil, dy=1)
    bare = blocks.REPLACEABLE[terrain.state(*plot)] and terrain.surface(*soil[::2]) == soil[1]
    if not bare or terrain.name(soil) not in ("grass_block", "dirt") or soil in ctx.land.works:
        return False
    return ctx.claims.may_break(soil) and ctx.claims.may_alter(plot) and not ctx.claims.is_made(plot)
