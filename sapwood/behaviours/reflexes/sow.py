"""Sowing again what a stop, a death or a restart made it leave bare."""

from sapwood.behaviours.actions.reap import FIELD, WALK_BACK, replant, unsown
from sapwood.behaviours.context import Context
from sapwood.trees import Reflex, Routine

_GLANCE_TICKS = 10


def sow() -> Reflex:
    """The reflex that does so. It belongs below `recover`, which fetches the seed after a death."""
    return Reflex("sow", when=_is_due, do=Routine("sow again", lambda ctx: replant(ctx, _range(ctx))))


def _is_due(ctx: Context) -> bool:
    return ctx.senses.tick % _GLANCE_TICKS == 0 and bool(ctx.land.plots and unsown(ctx, _range(ctx)))


def _range(ctx: Context) -> float:
    return FIELD if ctx.conscious.working or ctx.senses.night else WALK_BACK
