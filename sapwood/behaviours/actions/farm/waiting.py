"""Waiting for the crops at home, which beats searching the world for ripe ones."""

import math
from collections.abc import Collection, Sequence
from itertools import islice

from sapwood.behaviours.actions.gather import gather
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.postpone import are_monsters_about, can_wait, put_off
from sapwood.behaviours.actions.reap import FIELD
from sapwood.behaviours.actions.search import NotFound
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.actions.yard import home_of, homes
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.game import blocks
from sapwood.game.geometry import Pos, centre
from sapwood.game.routing import Near, Toward
from sapwood.trees import Failed, Script

_LOOKED_AT = 200
_HOME_FARM = 48
_LOOKING_TICKS = 100
_SLOWEST_STAGE = 36_000  # a dry crop gains a stage in about twelve minutes of daylight


def growing(ctx: Context, crop: str) -> list[Pos]:
    """The unripe crops nearby that it will reap: its own, and at home those that an order points at."""
    ripe, claims = blocks.block_named(crop).last_state, ctx.claims
    near = islice(ctx.terrain.find([crop], ctx.me.position, FIELD), _LOOKED_AT)
    unripe = [pos for pos in near if ctx.terrain.state(*pos) != ripe and claims.may_alter(pos)]
    theirs = [pos for pos in unripe if claims.is_crop(pos)]
    if theirs and claims.is_permitted(crop) and home_of(homes(ctx), theirs[0], _HOME_FARM):
        return unripe
    return [pos for pos in unripe if pos not in theirs]


def await_harvest(ctx: Context, crops: Collection[str], item: str, total: int) -> Script:
    """Reap crops as they ripen, at its own field if need be. Waiting is no failure while they grow."""
    ages, since = 0, ctx.senses.tick
    while ctx.inventory[item] < total:
        try:
            return (yield from gather(ctx, crops, [item], total))
        except NotFound:
            plots = [plot for crop in crops for plot in growing(ctx, crop)]
            if not plots and not (yield from _go_to_its_field(ctx, crops)):
                raise
        now = sum(ctx.terrain.state(*pos) for pos in plots)
        if now != ages:
            ages, since = now, ctx.senses.tick
        if ctx.senses.tick - since > _SLOWEST_STAGE:
            raise Failed(f"the {spoken(item)} will not grow")
        if plots and can_wait(ctx) and "bone_meal" not in ctx.inventory:
            yield from _come_back_later(ctx, plots, item, total)
        elif plots:
            yield from _watch(ctx, plots[0])


def _come_back_later(ctx: Context, plots: Sequence[Pos], item: str, total: int) -> Script:
    """That is when enough has ripened or has come to hand, when the crops are gone, or after a long time."""
    terrain, deadline = ctx.terrain, ctx.senses.tick + _SLOWEST_STAGE
    crop, dimension = blocks.block_of(terrain.state(*plots[0])), ctx.land.dimension

    def is_time() -> bool:
        if ctx.land.dimension != dimension or are_monsters_about(ctx):
            return False
        if ctx.senses.tick > deadline or not terrain.knows(plots[0]):
            return ctx.senses.tick > deadline
        states = [terrain.state(*pos) for pos in plots]
        short = min(total - ctx.inventory[item], sum(state in crop.states for state in states))
        return states.count(crop.last_state) >= short

    yield from put_off(ctx, is_time, f"once the {spoken(item)} is ripe")


def _watch(ctx: Context, plot: Pos) -> Script:
    yield from travel(ctx, Near(centre(plot), 6))
    if "bone_meal" in ctx.inventory:
        yield from use_on(ctx, "bone_meal", plot, "feed the crop")
    else:
        yield from ctx.wait(_LOOKING_TICKS)


def _go_to_its_field(ctx: Context, crops: Collection[str]) -> Script[bool]:
    """Says whether it has one of these crops that it had yet to get to. One that is bare is given up."""
    for field in ctx.land.farms.fields(ctx.me.position):
        if field.crop in crops and not ctx.land.failures.shuns(field):
            if math.dist(field.middle[::2], ctx.me.position[::2]) > FIELD / 2:
                yield from come_up(ctx)
                yield from trek(ctx, Toward(*field.middle[::2], FIELD / 4))
                return True
            ctx.land.failures.blame(field)
    return False
