"""Behaviour written as a generator, so that it reads top to bottom like the thing it does."""

from collections.abc import Callable, Generator
from contextlib import closing
from typing import Any, TypeAlias

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from typing_extensions import TypeVar

from sapwood.trees.node import FAILURE, RUNNING, SUCCESS, Node, Run, advancer, halt, reason

T = TypeVar("T", default=None)

Script: TypeAlias = Generator[Any, None, T]
"""A generator that a `Routine` runs. Code that steps one by hand must pass on whatever it yields."""


class Failed(Exception):
    """Raised in a script to fail it. The message is the reason, in words that a player understands."""


class Routine(Node):
    """Runs `script(ctx)`: `yield` waits a tick, returning succeeds, and raising `Failed` fails.

    When interrupted, the script is closed at once, so its `finally` blocks run; next time it starts afresh.
    """

    def __init__(self, name: str, script: Callable[[Any], Script[object]]) -> None:
        super().__init__(name)
        self.script = script
        self._running: Script[object] | None = None
        self._advance_child: Callable[[Run], Status] | None = None

    def advance(self, run: Run) -> Status:
        try:
            script = self._running
            if script is None:
                script = self._begin(run)
            while (child := next(script)) is not None:
                if self._advance_branch(child, run) is RUNNING:
                    break
        except StopIteration:
            return self.finish(SUCCESS)
        except Failed as failure:
            self.feedback_message = str(failure)
            return self.finish(FAILURE)
        except Exception as error:
            return self.finish(run.fault(self, error))
        return RUNNING

    def tip(self) -> Behaviour | None:
        """A subtree that has ended stays on show, but the script has moved on from it."""
        moved_on = self.status is RUNNING and not any(child.status is RUNNING for child in self.children)
        return self if moved_on else super().tip()

    def release(self, status: Status) -> None:
        script, self._running = self._running, None
        for child in self.children:
            if child.status is RUNNING:
                halt(child)
        if script is not None:
            script.close()

    def _begin(self, run: Run) -> Script[object]:
        self.status, self.feedback_message = RUNNING, ""
        self._drop_child()
        self.initialise()
        script = self.script(run.context)
        if not isinstance(script, Generator):
            raise TypeError(f"The script of {self.name!r} is not a generator; it needs a `yield`.")
        self._running = script
        return script

    def _advance_branch(self, child: Behaviour, run: Run) -> Status:
        if self._advance_child is None or self.children[0] is not child:
            if not isinstance(child, Behaviour):
                raise TypeError(f"The script of {self.name!r} yielded {child!r}; did you mean `yield from`?")
            self._drop_child()
            self.children.append(child)
            child.parent = self
            self._advance_child = advancer(child)
        status = self._advance_child(run)
        if run.trail is not None:
            run.trail.append(child)
        return status

    def _drop_child(self) -> None:
        if self.children:
            halt(self.children[0])
            self.children.pop().parent = None
            self._advance_child = None


def branch(node: Behaviour) -> Script:
    """Run a subtree as the routine's visible child. If it fails, raise `Failed` with its reason."""
    try:
        yield node  # the routine ticks it, and resumes the script in the same tick if it has ended
        while node.status is RUNNING:
            yield node
    finally:
        if node.status is RUNNING:
            halt(node)
    if node.status is not SUCCESS:
        raise Failed(reason(node))


def until(script: Script[object], stop: Callable[[], object]) -> Script[bool]:
    """Run a script, but break it off as soon as `stop()` holds. Says whether it ran to its end."""
    with closing(script):
        for waiting in script:
            yield waiting
            if stop():
                return False
    return True
