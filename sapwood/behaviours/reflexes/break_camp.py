"""Taking a shelter down before going to work."""

import math

from sapwood.behaviours.actions.shelter import come_out
from sapwood.behaviours.actions.social import orders
from sapwood.behaviours.actions.tidy import tidy_up
from sapwood.behaviours.context import Context
from sapwood.trees import Reflex, Routine, Script, until

_STILL_THERE = 4.0
_LURKING = 12.0


def break_camp() -> Reflex:
    """The reflex that does so when work calls it out of hiding. With no work, `idle` does it by day."""
    take_down = Routine("take the shelter down", _take_down)
    return Reflex("break camp", when=_is_called_out, do=take_down, why="work calls it out of its shelter")


def _is_called_out(ctx: Context) -> bool:
    hideout = ctx.land.traces.landmark("hideout")
    if hideout is None or math.dist(hideout, ctx.me.position) > _STILL_THERE:
        return False
    task = ctx.mind.tasks.primary  # Planning would have to wait for a reflex.
    return bool(orders(ctx)) and (task is None or task.planned) and not _is_watched(ctx)


def _is_watched(ctx: Context) -> bool:
    return bool(around := ctx.percepts.around) and around[0].distance < _LURKING


def _take_down(ctx: Context) -> Script:
    if (yield from until(come_out(ctx), lambda: _is_watched(ctx))):
        yield from until(tidy_up(ctx), lambda: _is_watched(ctx))
