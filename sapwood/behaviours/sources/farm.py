"""Growing a crop from seed."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.farm.waiting import await_harvest, growing
from sapwood.behaviours.actions.move.reach import Beside, reach
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.actions.reap import FIELD
from sapwood.behaviours.actions.roaming import roam
from sapwood.behaviours.actions.search import NotFound, find_sources, look_around
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.game import blocks, solver
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.game.husbandry import WATERING_RANGE
from sapwood.game.items import ITEMS
from sapwood.trees import Failed, Script

_SOIL = ("grass_block", "dirt")
_SEEDS = {"wheat": "wheat_seeds", "beetroots": "beetroot_seeds"}
_WORTH_A_WALK, _LEGS_TO_WATER = 64, 5
_LOOKED_AT = 200


class Farm(Source):
    kind = "farm"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        (seed,), hoe, item = step.uses, step.tool or "", step.item
        crop = ITEMS[seed].places or seed
        while len(growing(ctx, crop)) < total - ctx.inventory[item] and seed in ctx.inventory:
            yield from _sow(ctx, seed, hoe)
        try:
            yield from await_harvest(ctx, [crop], item, total)
        except NotFound:
            raise Failed(f"the {spoken(crop)} will not grow") from None

    def invested(self, ctx: Context) -> Counter[str]:
        """Seeds that it has sown are as good as held, or every new plan would gather and sow them again."""
        sown = {crop: sum(map(ctx.claims.owns, growing(ctx, crop))) for crop in _sown_nearby(ctx)}
        return +Counter({_SEEDS[crop]: count for crop, count in sown.items()})

    def near(self, ctx: Context) -> dict[str, float]:
        """With a field that is sown or lies ready, or with bone meal, farming beats a search."""
        begun = any(ctx.claims.owns(plot) for crop in _sown_nearby(ctx) for plot in growing(ctx, crop))
        return {"farmland": 0} if begun or "bone_meal" in ctx.inventory or _bare_plot(ctx) else {}


def _sown_nearby(ctx: Context) -> list[str]:
    around = ctx.knowledge.survey.names()
    return [crop for crop in _SEEDS if crop in around]


def _bare_plot(ctx: Context) -> Pos | None:
    """The nearest empty farmland: its own, or anyone's if an order points at crops."""
    if "farmland" not in ctx.knowledge.survey.names():
        return None
    for soil in itertools.islice(ctx.terrain.find(["farmland"], ctx.me.position, FIELD), _LOOKED_AT):
        plot = shift(soil, dy=1)
        is_bare = ctx.terrain.name(plot).endswith("air") and not ctx.land.failures.shuns(soil)
        if (
            is_bare
            and ctx.claims.may_alter(plot)
            and (plot in ctx.land.farms or ctx.claims.is_permitted("wheat"))
        ):
            return plot
    return None


def _sow(ctx: Context, seed: str, hoe: str) -> Script:
    yield from look_around(ctx, FIELD)
    if plot := _bare_plot(ctx):
        ctx.land.failures.blame(shift(plot, dy=-1))
        yield from reach(ctx, plot)
        return (yield from place_block(ctx, seed, plot, "down"))
    soil = yield from _plot(ctx)
    plant = shift(soil, dy=1)
    ctx.land.failures.blame(soil)
    yield from trek(ctx, Beside(plant))
    if not ctx.terrain.name(plant).endswith("air"):
        yield from break_block(ctx, plant)
    yield from use_on(ctx, hoe, soil, "till the ground")
    ctx.claims.own(soil)
    yield from place_block(ctx, seed, plant)


def _plot(ctx: Context) -> Script[Pos]:
    """Wild soil under the open sky. Crops grow more than twice as fast by water, which is worth a search."""
    in_a_hurry = "bone_meal" in ctx.inventory or _sown_nearby(ctx)
    plot, origin = (yield from _bank(ctx)), ctx.me.position
    for _ in range(0 if in_a_hurry else _LEGS_TO_WATER):
        if plot is None:
            with suppress(Failed):
                yield from roam(ctx, origin)
            plot = yield from _bank(ctx)
    if plot:
        return plot
    yield from look_around(ctx, FIELD)
    for _, pos in (yield from find_sources(ctx, _SOIL, accept=lambda pos: _is_arable(ctx, pos))):
        return pos
    raise NotFound(_SOIL)


def _bank(ctx: Context) -> Script[Pos | None]:
    """Soil that is watered: by the very nearest water, or else by open water within a walk."""
    terrain, here = ctx.terrain, ctx.me.position
    nearest = itertools.islice(terrain.find(["water"], here, FIELD / 2), 0, 64, 8)
    span = range(-WATERING_RANGE, WATERING_RANGE + 1)
    for water in itertools.chain(nearest, _open_water(ctx)):
        bank = (shift(water, dx, 0, dz) for dx in span for dz in span) if water else ()
        if plots := [pos for pos in bank if _is_arable(ctx, pos) and not ctx.land.failures.shuns(pos)]:
            return min(plots, key=lambda pos: math.dist(pos, here))
        yield None
    return None


def _open_water(ctx: Context) -> Iterator[Pos | None]:
    """The surface of lakes and rivers on a grid, nearest first, with None now and then for a pause."""
    x, _, z = feet_cell(ctx.me.position)
    span = range(-_WORTH_A_WALK, _WORTH_A_WALK + 1, 2 * WATERING_RANGE)
    for count, (dx, dz) in enumerate(sorted(itertools.product(span, span), key=lambda at: math.hypot(*at))):
        y = ctx.terrain.surface(x + dx, z + dz)
        if y is not None and ctx.terrain.name(pos := (x + dx, y, z + dz)) == "water":
            yield pos
        elif count % 8 == 0:
            yield None


def _is_arable(ctx: Context, pos: Pos) -> bool:
    terrain = ctx.terrain
    bare = terrain.name(pos) in _SOIL and blocks.REPLACEABLE[terrain.state(*shift(pos, dy=1))]
    return bool(bare and terrain.surface(pos[0], pos[2]) == pos[1] and ctx.claims.may_break(pos))
