"""Waiting for something that should happen soon, and not for ever."""

from collections.abc import Callable

from sapwood.behaviours.context import Context
from sapwood.trees import Script


def wait_until(condition: Callable[[], object], ticks: int) -> Script[bool]:
    """Wait so many ticks at most, and none if it holds already. Says whether it came to hold."""
    for _ in range(ticks):
        if condition():
            return True
        yield None
    return False


def wait_to_land(ctx: Context, ticks: int) -> Script[bool]:
    """Wait out a jump or a fall, which ends on the ground or in water."""
    return wait_until(lambda: ctx.me.on_ground or ctx.me.in_water, ticks)
