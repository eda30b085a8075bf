"""Nodes with one child. They count ticks, never seconds, so that a run repeats exactly."""

from collections.abc import Callable

from py_trees.common import Status
from py_trees.decorators import Decorator

from sapwood.trees.node import (
    FAILURE,
    INVALID,
    RUNNING,
    SUCCESS,
    C,
    Node,
    Run,
    Subtree,
    as_node,
    at_least,
    halt,
    lane_of,
    reason,
)


class Wrapper(Node[C], Decorator):
    """The base of Sapwood's decorators. When interrupted, one stops its child."""

    def __init__(self, name: str, child: Subtree[C]) -> None:
        super().__init__(name, as_node(child, name))
        self.advance_child = lane_of(self.decorated).tick

    def begin(self) -> None:
        self.status, self.feedback_message = RUNNING, ""
        self.initialise()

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

    stands_by = True

    def __init__(self, name: str, holds: Callable[[C], object], child: Subtree[C]) -> None:
        super().__init__(name, child)
        self.holds = holds

    def advance(self, run: Run) -> Status:
        holds, self.feedback_message = self.holds, ""
        if holds(run.context):
            if self.status is not RUNNING:
                self.begin()
            return self.follow(self.advance_child(run))
        if self.decorated.status is not INVALID:
            halt(self.decorated)
        if self.status is RUNNING:
            return self.finish(FAILURE)
        self.status = FAILURE
        return FAILURE


class Cooldown(Wrapper[C]):
    """Once its child has succeeded or failed, fails for `ticks` ticks. An interruption starts no cooldown."""

    stands_by = True

    def __init__(self, name: str, child: Subtree[C], ticks: int) -> None:
        super().__init__(name, child)
        self.ticks = at_least(0, ticks, "ticks", self)
        self._left = self._counted = 0

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            # Time passes while another branch runs. A stock tree keeps no time, so there it counts turns.
            self._left -= max(1, run.ticks - self._counted)
            self._counted = run.ticks
            if self._left > 0:
                halt(self.decorated)
                self.status, self.feedback_message = FAILURE, ""
                return FAILURE
            self.begin()
        status = self.advance_child(run)
        if status is not RUNNING:
            self._left, self._counted = self.ticks + 1, run.ticks
        return self.follow(status)


class Repeat(Wrapper[C]):
    """Runs its child until it has succeeded `times` times, or for ever, and fails if it does.

    Each round starts on a new tick, after `delay` idle ones. When interrupted, it keeps its count.
    """

    def __init__(self, name: str, child: Subtree[C], times: int | None = None, delay: int = 0) -> None:
        super().__init__(name, child)
        self.times = None if times is None else at_least(1, times, "times", self)
        self.delay = at_least(0, delay, "delay", self)
        self.rounds = self._waiting = 0

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            if not self.rounds:
                self.progress = None
            self.begin()
        if self._waiting > 0:
            self._waiting -= 1
            return RUNNING
        status = self.advance_child(run)
        if status is SUCCESS:
            self.rounds += 1
            self.set_progress(self.rounds, self.times or 0)
            if self.times is None or self.rounds < self.times:
                self._waiting = self.delay
                return RUNNING
        return self.follow(status)

    def release(self, status: Status) -> None:
        super().release(status)
        if status is not INVALID:
            self.rounds = self._waiting = 0

    def reset(self) -> None:
        super().reset()
        self.rounds = self._waiting = 0


class Retry(Wrapper[C]):
    """Gives its child `attempts` tries, `delay` idle ticks apart. An interruption starts the count again."""

    def __init__(self, name: str, child: Subtree[C], attempts: int = 3, delay: int = 0) -> None:
        super().__init__(name, child)
        self.attempts = at_least(1, attempts, "attempts", self)
        self.delay = at_least(0, delay, "delay", self)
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
        super().__init__(name, child)
        self.ticks = at_least(1, ticks, "ticks", self)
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
