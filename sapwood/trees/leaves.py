"""Leaves: plain functions of the context, and waiting."""

from collections.abc import Callable, Generator
from typing import Any

from py_trees.common import Status

from sapwood.trees.node import FAILURE, RUNNING, SUCCESS, C, Node, Run, at_least, lane_of


class Condition(Node[C]):
    """Succeeds when `holds(ctx)` is true, and fails otherwise. It never runs, so it is never interrupted."""

    def __init__(self, name: str, holds: Callable[[C], object]) -> None:
        super().__init__(name)
        self._lane = lane_of(self)
        self.holds = holds

    @property
    def holds(self) -> Callable[[C], object]:
        return self._holds

    @holds.setter
    def holds(self, holds: Callable[[C], object]) -> None:
        self._holds, self._lane.holds = holds, None

    def advance(self, run: Run) -> Status:
        status = self.status = SUCCESS if self._holds(run.context) else FAILURE
        if type(self).advance is Condition.advance:
            self._lane.holds = self._holds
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
        self.hooked = True
        self._context: Any = None
        lane_of(self)  # now, as an attribute that is added later would slow every action

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.status = RUNNING
            self.feedback_message = ""
            self._context = run.context
            if self.hooked:
                self.initialise()
        act = self.act
        status = act(run.context)
        if status is RUNNING:
            return status
        if status is not SUCCESS and not isinstance(status, Status):
            fix = "make it a Routine" if isinstance(status, Generator) else "return a py_trees Status"
            raise TypeError(f"The action {self.name!r} returned {status!r}; {fix}.")
        if self.hooked or self.on_stop is not None:
            return self.finish(status)
        self.status = status
        return status

    def release(self, status: Status) -> None:
        if self.on_stop is not None:
            self.on_stop(self._context)


class Wait(Node[C]):
    """Runs for `ticks` ticks, so that what follows it starts that much later. An interruption restarts it."""

    def __init__(self, name: str, ticks: int) -> None:
        super().__init__(name)
        self.ticks = at_least(0, ticks, "ticks", self)
        self.elapsed = 0

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.status, self.elapsed = RUNNING, 0
            self.initialise()
        if self.elapsed >= self.ticks:
            return self.finish(SUCCESS)
        self.elapsed += 1
        return RUNNING
