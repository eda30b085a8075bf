"""Leaves made from plain functions of the context."""

from collections.abc import Callable, Generator
from typing import Any

from py_trees.common import Status

from sapwood.trees.node import FAILURE, RUNNING, SUCCESS, C, Node, Run


class Condition(Node[C]):
    """Succeeds when `holds(ctx)` is true, and fails otherwise. It never runs, so it is never interrupted."""

    def __init__(self, name: str, holds: Callable[[C], object]) -> None:
        super().__init__(name)
        self.holds = holds

    def advance(self, run: Run) -> Status:
        holds = self.holds
        try:
            status = SUCCESS if holds(run.context) else FAILURE
        except Exception as error:
            status = run.fault(self, error)
        self.status = status
        return status


class Action(Node[C]):
    """Calls `act(ctx)` each tick and takes the `Status` that it returns.

    `on_stop(ctx)` is called exactly once for each start: on success, failure or interruption.
    """

    def __init__(
        self, name: str, act: Callable[[C], Status], on_stop: Callable[[C], object] | None = None
    ) -> None:
        super().__init__(name)
        self.act = act
        self.on_stop = on_stop
        self._context: Any = None

    def advance(self, run: Run) -> Status:
        act = self.act
        try:
            if self.status is not RUNNING:
                self.status, self.feedback_message, self._context = RUNNING, "", run.context
                self.initialise()
            status = act(run.context)
            if status is RUNNING:
                return status
            if not isinstance(status, Status):
                fix = "make it a Routine" if isinstance(status, Generator) else "return a py_trees Status"
                raise TypeError(f"The action {self.name!r} returned {status!r}; {fix}.")
        except Exception as error:
            status = run.fault(self, error)
        return self.finish(status)

    def release(self, status: Status) -> None:
        if self.on_stop is not None:
            self.on_stop(self._context)
