"""Puts the stock nodes that read the wall clock on game time."""

import math
from collections.abc import Callable

from py_trees.common import Status
from py_trees.decorators import Timeout
from py_trees.timers import Timer

ON_THE_CLOCK = (Timer, Timeout)


def follow_game_time(node: Timer | Timeout, ticks: Callable[[], int], ticks_per_second: float) -> None:
    """Both compare the clock with their `finish_time`, so that is held at never until the time is up."""
    initialise, update, started = type(node).initialise, type(node).update, 0

    def start() -> None:
        nonlocal started
        started = ticks()
        initialise(node)  # type: ignore[arg-type]

    def check() -> Status:
        left = node.duration - (ticks() - started + 1) / ticks_per_second
        node.finish_time = math.inf if left > 0 else -math.inf
        status = update(node)  # type: ignore[arg-type]
        if isinstance(node, Timeout) and status is Status.RUNNING:
            node.feedback_message = f"{left:.2f} s left"  # its own would count from the wall clock
        return status

    vars(node).update(initialise=start, update=check)
