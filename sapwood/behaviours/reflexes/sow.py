"""Sowing again what an interruption made it leave bare, or what was trampled in a fight."""

from sapwood.behaviours.actions.farm.resow import can_resow_at_once, resow_fields
from sapwood.behaviours.actions.reap import FIELD, WALK_BACK, any_hoe, bare_plots, replant, unsown
from sapwood.behaviours.context import Context
from sapwood.trees import Reflex, Routine, Script, until

_GLANCE_TICKS = 10


def sow() -> Reflex:
    """The reflex that does so. It belongs below `recover`, which fetches the seed after a death.

    Work is broken off only for a plot close by that it has all it needs for, or the wood for the hoe.
    """
    return Reflex("sow", when=_is_due, do=Routine("sow again", _sow_again), why="a plot lies bare")


def _is_due(ctx: Context) -> bool:
    if ctx.senses.tick % _GLANCE_TICKS or not ctx.land.plots:
        return False
    return bool(bare_plots(ctx, WALK_BACK) if _is_at_leisure(ctx) else unsown(ctx) or can_resow_at_once(ctx))


def _sow_again(ctx: Context) -> Script:
    yield from replant(ctx)
    if _is_at_leisure(ctx):
        yield from until(resow_fields(ctx, WALK_BACK), lambda: not _is_at_leisure(ctx))
    elif can_resow_at_once(ctx):
        yield from until(resow_fields(ctx, FIELD), lambda: any_hoe(ctx))
        yield from replant(ctx)


def _is_at_leisure(ctx: Context) -> bool:
    return not (ctx.conscious.working or ctx.mind.tasks.paused or ctx.senses.night)
