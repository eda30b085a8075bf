"""Growing a crop from seed."""

import itertools
import math
from collections import Counter

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.gather import gather
from sapwood.behaviours.actions.move.reach import Beside
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.actions.search import NotFound, find_sources, look_around
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.game import blocks, solver
from sapwood.game.geometry import Pos, centre, shift
from sapwood.game.items import ITEMS
from sapwood.game.routing import Near
from sapwood.trees import Failed, Script

_SOIL = ("grass_block", "dirt")
_SEEDS = {"wheat": "wheat_seeds", "beetroots": "beetroot_seeds"}
_WATERING = 4
_FIELD = 32  # how far from the body its _growing crops are looked for
_WORTH_A_WALK = 40
_LOOKING_TICKS = 100
_SLOWEST_STAGE = 36_000  # a dry crop gains a stage in about twelve minutes of daylight


def _growing(ctx: Context, crop: str) -> list[Pos]:
    """The unripe crops of a kind that it has sown nearby."""
    ripe = blocks.block_named(crop).last_state
    near = ctx.terrain.find([crop], ctx.me.position, _FIELD)
    return [pos for pos in near if ctx.claims.owns(pos) and ctx.terrain.state(*pos) != ripe]


class Farm(Source):
    kind = "farm"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        (seed,), hoe, item = step.uses, step.tool or "", step.item
        crop = ITEMS[seed].places or seed
        while len(_growing(ctx, crop)) < total - ctx.inventory[item] and seed in ctx.inventory:
            yield from _sow(ctx, seed, hoe)
        yield from _await_harvest(ctx, crop, item, total)

    def invested(self, ctx: Context) -> Counter[str]:
        """Seeds that it has sown are as good as held, or every new plan would gather and sow them again."""
        around = ctx.knowledge.survey.names()
        return +Counter({seed: len(_growing(ctx, crop)) for crop, seed in _SEEDS.items() if crop in around})

    def near(self, ctx: Context) -> dict[str, float]:
        """Once the field is sown, or with bone meal, there is little left to wait for."""
        return {"farmland": 0} if self.invested(ctx) or "bone_meal" in ctx.inventory else {}


def _await_harvest(ctx: Context, crop: str, item: str, total: int) -> Script:
    """Reap its crops as they ripen. Waiting is no failure for as long as they grow."""
    ages, since = 0, ctx.senses.tick
    while ctx.inventory[item] < total:
        try:
            return (yield from gather(ctx, [crop], [item], total))
        except NotFound:
            plots = _growing(ctx, crop)
        now = sum(ctx.terrain.state(*pos) for pos in plots)
        if now != ages:
            ages, since = now, ctx.senses.tick
        if not plots or ctx.senses.tick - since > _SLOWEST_STAGE:
            raise Failed(f"the {spoken(crop)} will not grow")
        yield from travel(ctx, Near(centre(plots[0]), 6))
        if "bone_meal" in ctx.inventory:
            yield from use_on(ctx, "bone_meal", plots[0], "feed the crop")
        else:
            yield from ctx.wait(_LOOKING_TICKS)


def _sow(ctx: Context, seed: str, hoe: str) -> Script:
    yield from look_around(ctx, _FIELD)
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
    """Wild soil under the open sky, and by water if there is any, as crops grow twice as fast there."""
    terrain = ctx.terrain

    def arable(pos: Pos) -> bool:
        above = terrain.state(*shift(pos, dy=1))
        bare = blocks.REPLACEABLE[above] and terrain.surface(pos[0], pos[2]) == pos[1]
        return bool(bare and terrain.name(pos) in _SOIL and ctx.claims.may_break(pos))

    span = range(-_WATERING, _WATERING + 1)
    for water in itertools.islice(terrain.find(["water"], ctx.me.position, _WORTH_A_WALK), 0, 64, 8):
        bank = (shift(water, dx, 0, dz) for dx in span for dz in span)
        plots = [pos for pos in bank if arable(pos) and not ctx.land.failures.shuns(pos)]
        if plots:
            return min(plots, key=lambda pos: math.dist(pos, ctx.me.position))
        yield None
    for _, pos in (yield from find_sources(ctx, _SOIL, accept=arable)):
        return pos
    raise NotFound(_SOIL)
