"""Nodes with one child. They count ticks, never seconds, so that a run repeats exactly."""

from collections.abc import Callable

from py_trees.common import Status
from py_trees.decorators import Decorator

from sapwood.errors import SapwoodError
from sapwood.trees.node import (
    FAILURE,
    INVALID,
    RUNNING,
    SUCCESS,
    C,
    Node,
    Run,
    Subtree,
    advancer,
    as_node,
    halt,
    reason,
)


class Wrapper(Node[C], Decorator):
    """The base of Sapwood's decorators. When interrupted, one stops its child."""

    def __init__(self, name: str, child: Subtree[C]) -> None:
        super().__init__(name, as_node(child, name))
        self._advance_child = advancer(self.decorated)

    def begin(self) -> None:
        self.status, self.feedback_message = RUNNING, ""
        self.initialise()

    def advance_child(self, run: Run) -> Status:
        status = self._advance_child(run)
        if run.trail is not None:
            run.trail.append(self.decorated)
        return status

    def follow(self, status: Status) -> Status:
        """Take the child's status, and its reason if it failed."""
        if status is RUNNING:
            return status
        if status is SUCCESS:
            return self.finish(SUCCESS)
        self.feedback_message = reason(self.decorated)
        return self.finish(FAILURE)

    def release(self, status: Status) -> None:
        if status is INVALID or self.decorated.status is RUNNING:
            halt(self.decorated)


class While(Wrapper[C]):
    """Runs its child for as long as `holds(ctx)`, which is asked every tick. Once not, stops it and fails."""

    def __init__(self, name: str, holds: Callable[[C], object], child: Subtree[C]) -> None:
        super().__init__(name, child)
        self.holds = holds

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.begin()
        try:
            holds = self.holds(run.context)
        except Exception as error:
            return self.finish(run.fault(self, error))
        if holds:
            return self.follow(self.advance_child(run))
        halt(self.decorated)
        return self.finish(FAILURE)


class Retry(Wrapper[C]):
    """Gives its child `attempts` tries, `delay` idle ticks apart. An interruption starts the count again."""

    def __init__(self, name: str, child: Subtree[C], attempts: int = 3, delay: int = 0) -> None:
        if attempts < 1:
            raise SapwoodError(f"Retry {name!r} needs at least 1 attempt, not {attempts}.")
        super().__init__(name, child)
        self.attempts = attempts
        self.delay = delay
        self.failures = 0
        self._waiting = 0

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.failures = self._waiting = 0
            self.begin()
        if self._waiting > 0:
            self._waiting -= 1
            return RUNNING
        status = self.advance_child(run)
        if status is FAILURE:
            self.failures += 1
            if self.failures < self.attempts:
                self._waiting = self.delay
                return RUNNING
        return self.follow(status)


class Timeout(Wrapper[C]):
    """Stops its child and fails if it still runs after `ticks` ticks. An interruption restarts it."""

    def __init__(self, name: str, child: Subtree[C], ticks: int) -> None:
        if ticks < 1:
            raise SapwoodError(f"Timeout {name!r} needs at least 1 tick, not {ticks}.")
        super().__init__(name, child)
        self.ticks = ticks
        self.elapsed = 0

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.elapsed = 0
            self.begin()
        status = self.advance_child(run)
        self.elapsed += 1
        if status is RUNNING and self.elapsed >= self.ticks:
            self.feedback_message = f"{self.decorated.name} took more than {self.ticks} ticks"
            return self.finish(FAILURE)
        return self.follow(status)
