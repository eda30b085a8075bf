"""Giving up a way on which reflexes keep taking the body."""

from collections.abc import Iterator
from contextlib import contextmanager

from sapwood.behaviours.context import Context
from sapwood.game.geometry import feet_cell
from sapwood.game.routing import Goal
from sapwood.trees import Failed

_MOST_REPULSES = 8
_SAME_PLACE = 4  # blocks


@contextmanager
def counting_repulses(ctx: Context, goal: Goal) -> Iterator[None]:
    """Wraps the going to a goal, and fails once that has been interrupted too often at one place."""
    fieldwork, way = ctx.fieldwork, f"the way to {goal}"
    if fieldwork.shuns(way):
        fieldwork.forgive(way)
        raise Failed(f"something keeps driving me back on {way}")
    try:
        yield
    except GeneratorExit:
        place = way, goal.gap(feet_cell(ctx.me.position)) // _SAME_PLACE
        fieldwork.blame(place, 1 / _MOST_REPULSES)
        if fieldwork.shuns(place):
            fieldwork.blame(way)
        raise
