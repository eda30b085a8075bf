"""Putting a field right when it lacks the seed or the hoe for that."""

from contextlib import suppress

from sapwood.behaviours.actions.drops import collect_drops, lying
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.reap import FIELD, any_hoe, bare_plots, is_trampled, reap, replant, seed_of
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND, Pos
from sapwood.game.groups import count_held
from sapwood.trees import Failed, Script, until

_ERRAND_TICKS = 120 * TICKS_PER_SECOND
_PLANKS_FOR_A_HOE = 8  # with its sticks and a table
_SHARE_OF_A_TRY = 0.5


def resow_fields(ctx: Context, within: float) -> Script:
    """Sow every plot that it owes, making a hoe or reaping a neighbour for its seed where it must."""
    yield from replant(ctx, within)
    while plots := bare_plots(ctx, within):
        pos, crop = plots[0]
        with suppress(Failed):
            yield from _fetch_seed(ctx, pos, crop)
            if seed_of(crop) in ctx.inventory and is_trampled(ctx, pos) and any_hoe(ctx) is None:
                yield from _get_soon(ctx, "wooden_hoe")
                yield from reach(ctx, pos)
        yield from replant(ctx, within)
        if (pos, crop) in bare_plots(ctx, within):
            ctx.land.failures.blame(pos, _SHARE_OF_A_TRY)
        yield None


def _fetch_seed(ctx: Context, plot: Pos, crop: str) -> Script:
    seed = seed_of(crop)
    if seed not in ctx.inventory:
        yield from reach(ctx, plot)
        yield from collect_drops(ctx, [seed])
    if seed not in ctx.inventory:
        with ctx.claims.permit([crop]):
            ripe = next(filter(ctx.claims.may_reap, ctx.terrain.find([crop], plot, FIELD / 2)), None)
        if ripe:
            yield from reach(ctx, ripe)
            yield from reap(ctx, ripe)
    if seed not in ctx.inventory:
        yield from _get_soon(ctx, seed)


def _get_soon(ctx: Context, item: str) -> Script:
    deadline = ctx.senses.tick + _ERRAND_TICKS
    yield from until(obtain(ctx, {item: 1}), lambda: ctx.senses.tick > deadline)


def can_resow_at_once(ctx: Context) -> bool:
    """Whether all that a trampled plot close by lacks is a hoe, for which it carries the wood."""
    if not any(seed_of(crop) in ctx.inventory or lying(ctx, [seed_of(crop)]) for _, crop in bare_plots(ctx)):
        return False
    spare = unpromised(ctx)
    return 4 * count_held(spare, "log") + count_held(spare, "planks") >= _PLANKS_FOR_A_HOE
