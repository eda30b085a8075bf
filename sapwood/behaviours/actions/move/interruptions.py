"""Giving up a way on which reflexes keep taking the body."""

from collections.abc import Iterator
from contextlib import contextmanager

from sapwood.behaviours.context import Context
from sapwood.game.geometry import feet_cell
from sapwood.game.routing import Destination
from sapwood.trees import Failed

_MOST_INTERRUPTIONS = 8
_SAME_PLACE = 4  # blocks


@contextmanager
def counting_interruptions(ctx: Context, goal: Destination) -> Iterator[None]:
    """Wraps the going to a goal, and fails once that has been interrupted too often at one place."""
    failures, way = ctx.land.failures, f"the way to {goal}"
    if failures.shuns(way):
        failures.forgive(way)
        raise Failed(f"something keeps driving me back on {way}")
    try:
        yield
    except GeneratorExit:
        place = way, goal.gap(feet_cell(ctx.me.position)) // _SAME_PLACE
        failures.blame(place, 1 / _MOST_INTERRUPTIONS)
        if failures.shuns(place):
            failures.blame(way)
        raise
