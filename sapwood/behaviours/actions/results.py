"""Turning a command that did not work into a failure that a player understands."""

from collections.abc import Callable

from sapwood.behaviours.actions.wait import wait_until
from sapwood.bridge import Failure, Result
from sapwood.trees import Failed, Script, script

LAG_TICKS = 10
"""How long a server may take to show what it has agreed to."""

_REASONS = {
    Failure.BLOCKED: "something is in the way",
    Failure.OUT_OF_REACH: "it is out of reach",
    Failure.NO_TARGET: "there is nothing there to work on",
    Failure.MISSING_ITEM: "I do not have it",
    Failure.NO_ROOM: "my inventory is full",
    Failure.REFUSED: "the server did not allow it",
    Failure.CANCELLED: "I was interrupted",
    Failure.LOST: "the server did not answer",
    Failure.DEAD: "I died",
    Failure.OFFLINE: "I lost the connection",
}


def require(result: Result, deed: str) -> None:
    """Fail the script if a command failed. `deed` completes "I could not ..."."""
    if result.failure is not None:
        raise Failed(f"I could not {deed}: {_REASONS[result.failure]}")


@script
def confirm(effect: Callable[[], object], deed: str) -> Script:
    """Give a server a moment to show a command's effect, and fail if it does not."""
    if not (yield from wait_until(effect, LAG_TICKS)):
        raise Failed(f"I could not {deed}: nothing came of it")
