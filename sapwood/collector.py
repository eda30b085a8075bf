"""Keeps Python's garbage collector from stalling a tick.

A full collection takes as long as the whole process is large: 30 to 60 ms with a simulated world in it.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_A_FEW = 20  # modules
_SELDOM = 10_000  # younger collections to a full one


def freeze() -> None:
    """Have collections pass over all that exists now, for good. It is for what a process makes once."""
    gc.freeze()


@contextmanager
def loading() -> Iterator[None]:
    """Collect nothing during imports, which make little garbage. If there were many, `freeze` them."""
    modules, enabled = len(sys.modules), gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > modules + _A_FEW:
            freeze()
        if enabled:
            gc.enable()


def uninterrupted(work: Callable[[], None]) -> None:
    """Do a tick's work, and leave any full collection that falls due until it is over."""
    young, middle, old = gc.get_threshold()
    if old >= _SELDOM:  # as it is while another thread's agent ticks
        return work()
    gc.set_threshold(young, middle, _SELDOM)
    try:
        return work()
    finally:
        gc.set_threshold(young, middle, old)


@contextmanager
def paced_for(agents: int) -> Iterator[None]:
    """Meanwhile, collect no more often than for one agent. A fleet would set off several a tick."""
    thresholds = gc.get_threshold()
    gc.set_threshold(thresholds[0] * max(agents, 1))
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
