"""Long computations that can be spread over ticks, in the same shares on every machine."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Gradual: TypeAlias = Generator[int, None, T]
"""Pauses often, each time with a fixed guess at the microseconds that it has worked since the last pause."""

A_TICKS_SHARE = 3000


def at_once(work: Gradual[T]) -> T:
    """Finish it here and now."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result


def over_ticks(work: Gradual[T]) -> Generator[None, None, T]:
    """Do it as a script, which waits for the next tick whenever it has used its share of this one."""
    spent = 0
    while True:
        try:
            spent += next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        if spent >= A_TICKS_SHARE:
            spent = 0
            yield None
