"""Behaviour written as a generator, so that it reads top to bottom like the thing it does."""

from collections.abc import Callable, Generator
from contextlib import closing
from types import GeneratorType
from typing import Any, TypeAlias, cast

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from typing_extensions import TypeVar

from sapwood.trees import forgotten
from sapwood.trees.node import (
    FAILURE,
    RUNNING,
    SUCCESS,
    C,
    Lane,
    Node,
    Progress,
    Run,
    active_child,
    as_node,
    halt,
    lane_of,
    members_of,
    reason,
)

T = TypeVar("T", default=None)

Script: TypeAlias = Generator[Any, None, T]
"""A generator that a `Routine` runs. Code that steps one by hand must pass on whatever it yields."""

FINISHED_SHOWN = 8


class Failed(Exception):
    """Raised in a script to fail it. The message is the reason, in words that a player understands."""


class Routine(Node[C]):
    """Runs `script(ctx)`: `yield` waits a tick, returning succeeds, and raising `Failed` fails.

    When interrupted, the script is closed at once, so its `finally` blocks run; next time it starts afresh.
    Its children are the branches and phases that the script is running, and the last few that have ended.
    """

    def __init__(self, name: str, script: Callable[[C], Script[object]]) -> None:
        super().__init__(name)
        self.script = script
        self.current_child: Behaviour | None = None
        self.error: Exception | None = None  # what the script last raised
        self._running: Script[object] | None = None
        # The current child, while the script can do nothing but wait for it and so need not be resumed.
        self._awaited: Lane | None = None

    def advance(self, run: Run) -> Status:
        try:
            lane = self._awaited
            if lane is not None and lane.node.status is RUNNING:
                advance = lane.advance
                status = advance(run)
                if run.visit is not None:
                    run.visit(lane.node)
                if status is RUNNING:
                    return status
            self._awaited = None
            script = self._running or self._begin(run)
            while (request := next(script)) is not None:
                if self._serve(request, run) is RUNNING:
                    break
        except StopIteration as end:
            return self.returned(end.value)
        except Exception as error:
            return self.raised(error, run)
        return RUNNING

    def returned(self, value: object) -> Status:
        """End the routine, whose script has returned."""
        if forgotten.is_unstarted(value):
            raise TypeError(
                f"The script of {self.name!r} returned {_named(value)}; put `yield from` before it."
            )
        return self.finish(SUCCESS)

    def raised(self, error: Exception, run: Run) -> Status:
        """End the routine, whose script has raised."""
        self.error = error
        if not isinstance(error, Failed):
            return self.finish(run.fault(self, error))
        self.feedback_message = str(error)
        return self.finish(FAILURE)

    def tip(self) -> Behaviour | None:
        """A subtree that has ended stays on show, but the script has moved on from it."""
        moved_on = self.status is RUNNING and not any(child.status is RUNNING for child in self.children)
        return self if moved_on else super().tip()

    def release(self, status: Status) -> None:
        script, self._running, self._awaited = self._running, None, None
        for child in self.children:
            if child.status is RUNNING:
                halt(child)
        if script is not None:
            script.close()

    def _begin(self, run: Run) -> Script[object]:
        self.status, self.feedback_message, self.progress, self.error = RUNNING, "", None, None
        while self.children:
            self._drop(self.children[-1])
        self.initialise()
        script = self.script(run.context)
        if not isinstance(script, Generator):
            raise TypeError(f"The script of {self.name!r} is not a generator; it needs a `yield`.")
        forgotten.check(script)
        self._running = script
        return script

    def _serve(self, request: object, run: Run) -> Status:
        """Do what the script has yielded for. Unless that is left running, the script goes on at once."""
        if isinstance(request, Progress):
            self.set_progress(*request)
            return SUCCESS
        if not isinstance(request, Behaviour):
            raise TypeError(
                f"The script of {self.name!r} yielded {_named(request)} at {_place(self._running)}; "
                "did you mean `yield from`?"
            )
        if request.parent is not self or request.status is not RUNNING:
            self._adopt(request)
        self.current_child = request
        status = run.tick(request)
        if status is RUNNING and _only_waits(self._running):
            self._awaited = lane_of(request)
        return status

    def _adopt(self, child: Behaviour) -> None:
        if child.parent is self:
            self.children.remove(child)
        elif isinstance(child.parent, Routine):
            child.parent._drop(child)
        finished = [other for other in self.children if other.status is not RUNNING]
        for old in finished[:-FINISHED_SHOWN]:
            self._drop(old)
        self.children.append(child)
        child.parent = self
        if members := members_of(self):
            members.admit(child)

    def _drop(self, child: Behaviour) -> None:
        halt(child)
        if members := members_of(self):
            members.dismiss(child)
        self.children.remove(child)
        child.parent = None
        if child is self.current_child:
            self.current_child = self._awaited = None


class Phase(Routine):
    """A part of a script that shows as a node. It keeps the outcome for the script that waits on it."""

    def __init__(self, name: str, script: Script[object]) -> None:
        super().__init__(name, lambda ctx: script)
        self.value: object = None
        self._started = False

    def initialise(self) -> None:
        if self._started:  # its script was closed, and cannot be made again
            raise Failed(f"{self.name} was stopped")
        self._started = True

    def returned(self, value: object) -> Status:
        self.value = value
        return self.finish(SUCCESS)

    def raised(self, error: Exception, run: Run) -> Status:
        self.error = error
        self.feedback_message = (
            str(error) if isinstance(error, Failed) else f"{type(error).__name__}: {error}"
        )
        return self.finish(FAILURE)


def failure(node: Behaviour) -> Failed:
    """Why a branch failed, as an exception: the very one, if a script in it raised `Failed`."""
    message = reason(node)
    cause: Behaviour | None = node
    while cause is not None and cause.status is FAILURE:
        if isinstance(cause, Routine) and isinstance(cause.error, Failed) and str(cause.error) == message:
            return cause.error
        cause = active_child(cause)
    return Failed(message)


@forgotten.script
def branch(node: Behaviour) -> Script:
    """Run a subtree as the routine's visible child. If it fails, raise its `failure`."""
    yield from _wait_for(as_node(node, "branch"))
    if node.status is not SUCCESS:
        raise failure(node)


@forgotten.script
def phase(name: str, script: Script[T]) -> Script[T]:
    """Run a script as a named child of the routine. It returns and raises just as it would with no name."""
    node = Phase(name, script)
    yield from _wait_for(node)
    if node.error is not None:
        raise node.error
    if node.status is not SUCCESS:
        raise Failed(f"{name} was stopped")
    return cast(T, node.value)


@forgotten.script
def progress(done: int, total: int) -> Script:
    """Show progress on the phase or routine that runs this script. It takes no time."""
    yield Progress(done, total)


@forgotten.script
def until(script: Script[object], stop: Callable[[], object]) -> Script[bool]:
    """Run a script, but break it off as soon as `stop()` holds. Says whether it ran to its end."""
    with closing(script):
        for waiting in script:
            yield waiting
            if stop():
                return False
    return True


def _wait_for(node: Behaviour) -> Script:
    try:
        yield node  # the routine ticks it, and resumes the script in the same tick if it has ended
        while node.status is RUNNING:
            yield node
    finally:
        if node.status is RUNNING:
            halt(node)


def _only_waits(script: object) -> bool:
    """Whether nothing but `yield from` leads down to `_wait_for`, with no loop such as `until` between."""
    return getattr(_innermost(script), "gi_code", None) is _wait_for.__code__


def _innermost(script: object) -> object:
    while isinstance(script, GeneratorType) and script.gi_yieldfrom is not None:
        script = script.gi_yieldfrom
    return script


def _place(script: object) -> str:
    frame = getattr(_innermost(script), "gi_frame", None)
    return f"{frame.f_code.co_filename}:{frame.f_lineno}" if frame else "an unknown line"


def _named(value: object) -> str:
    return f"{value.__name__}(...)" if isinstance(value, GeneratorType) else repr(value)
