"""What all of Sapwood's nodes share, and how they meet stock py_trees nodes.

py_trees ticks through nested generators. These nodes call each other's `advance` directly, which is some
fifty times faster, and offer the generator `tick` only to stock parents and visitors.
"""

from __future__ import annotations

import logging
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, Final, Generic, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from typing_extensions import TypeVar

if TYPE_CHECKING:
    from sapwood.trees.reflex import Reflex

log = logging.getLogger("sapwood.trees")

# Looking a member up on an enum costs as much as ticking a condition.
RUNNING: Final = Status.RUNNING
SUCCESS: Final = Status.SUCCESS
FAILURE: Final = Status.FAILURE
INVALID: Final = Status.INVALID

_RUN_ATTRIBUTE = "_sapwood_run"
_NOT_GIVEN: Any = object()

C = TypeVar("C", contravariant=True, default=Any)
"""The type of the context."""


class Subtree(Protocol[C]):
    """Any node, ours or stock, that can work in the context `C`.

    Type checkers infer `C` through a protocol, which they do not through `Node[C] | Behaviour`.
    """

    def setup(self, *, context: C) -> None: ...


class Progress(NamedTuple):
    done: int
    total: int


class Run:
    """What the nodes of one tree share while it ticks."""

    def __init__(self, context: Any = None, strict: bool = True) -> None:
        self.context = context
        self.strict = strict
        self.reflex_listeners: list[Callable[[Reflex, Status], None]] = []
        self.trail: list[Behaviour] | None = None  # the nodes ticked so far, kept only for visitors
        self._logged: WeakKeyDictionary[Behaviour, tuple[str, int | None]] = WeakKeyDictionary()

    def attach(self, root: Behaviour) -> None:
        """Serve every node that is, or later comes to be, under `root`."""
        setattr(root, _RUN_ATTRIBUTE, self)

    def tick(self, child: Behaviour) -> Status:
        """Tick a child, ours or stock, and show it to the visitors."""
        status = child.advance(self) if isinstance(child, Node) else _advance_stock(child, self)
        if self.trail is not None:
            self.trail.append(child)
        return status

    def fault(self, node: Behaviour, error: Exception) -> Status:
        """Raise a node's exception if strict; otherwise log it and return FAILURE."""
        if self.strict:
            raise error
        node.feedback_message = f"{type(error).__name__}: {error}"
        origin = traceback.extract_tb(error.__traceback__)[-1]
        place = (origin.filename, origin.lineno)
        if self._logged.get(node) != place:  # a broken guard would log twenty tracebacks a second
            self._logged[node] = place
            log.error("The node %r raised, so its branch fails.", node.name, exc_info=error)
        return FAILURE


class Node(Behaviour, Generic[C]):
    """A behaviour that is ticked by a plain call. Subclasses write `advance`, and `release` if need be."""

    progress: Progress | None = None

    def set_progress(self, done: int, total: int) -> None:
        """Show how far the work has come. A smaller share than the one on show is ignored."""
        shown, done = self.progress, max(0, min(done, total))
        if total > 0 and (shown is None or done * shown.total >= shown.done * total):
            self.progress = Progress(done, total)

    def advance(self, run: Run) -> Status:
        """Tick once; set and return the status."""
        raise NotImplementedError

    def release(self, status: Status) -> None:
        """Let go of whatever is running beneath, as this node ends with `status`."""

    def finish(self, status: Status) -> Status:
        """End this node's run: what is beneath it stops first, then `terminate` is called."""
        self.status = status
        try:
            self.release(status)
            self.terminate(status)
        except Exception as error:
            run_of(self).fault(self, error)
        return status

    def stop(self, new_status: Status = INVALID) -> None:
        """End the node if it is running. Unlike a stock node, it is never terminated twice."""
        if self.status is RUNNING:
            self.finish(new_status)
        elif new_status is INVALID:
            _forget(self)

    def tick(self) -> Iterator[Behaviour]:
        run = run_of(self)
        trail: list[Behaviour] = []
        outer, run.trail = run.trail, trail
        try:
            self.advance(run)
        finally:
            run.trail = outer
        yield from trail
        yield self

    def setup(self, *, context: C = _NOT_GIVEN, **kwargs: Any) -> None:
        """Under a stock tree, `BehaviourTree.setup(context=...)` supplies the context."""
        if context is not _NOT_GIVEN:
            run_of(self).context = context

    def update(self) -> Status:
        return self.status

    def tip(self) -> Behaviour | None:
        if self.status is INVALID:
            return None
        child = active_child(self)
        return (child and child.tip()) or self


def as_node(child: object, parent: str) -> Behaviour:
    """Refuse a child that is not a node."""
    if not isinstance(child, Behaviour):
        raise TypeError(f"{parent!r} needs a node beneath it; wrap {child!r} in an Action or a Routine.")
    return child


def run_of(node: Behaviour) -> Run:
    """The run of the tree that holds `node`. A tree with no executor has no context, and raises."""
    while node.parent is not None:
        node = node.parent
    run: Run | None = getattr(node, _RUN_ATTRIBUTE, None)
    if run is None:
        run = Run()
        run.attach(node)
    return run


def context_of(node: Behaviour) -> Any:
    """The executor's context, for use in the hooks of a stock `Behaviour`."""
    return run_of(node).context


def advancer(node: Behaviour) -> Callable[[Run], Status]:
    """The call that ticks `node`, be it one of ours or a stock one."""
    return node.advance if isinstance(node, Node) else partial(_advance_stock, node)


def halt(node: Behaviour) -> None:
    """Stop a branch if it is running, and leave it INVALID."""
    if node.status is RUNNING:
        _stop(node, INVALID)
    _forget(node)


def abort(node: Behaviour, error: Exception, run: Run) -> Status:
    """Fail a stock branch that raised halfway through its tick."""
    run.fault(node, error)
    _stop(node, INVALID if node.children else FAILURE)  # only INVALID makes a stock parent stop its children
    node.status = FAILURE
    return FAILURE


def active_child(node: Behaviour) -> Behaviour | None:
    """The child that decided the node's status."""
    only = node.children[0] if len(node.children) == 1 else None
    return getattr(node, "current_child", only)


def reason(node: Behaviour) -> str:
    """Why a branch failed: the first message on the way down to the node that failed it."""
    while not node.feedback_message:
        child = active_child(node)
        if child is None or child.status is not FAILURE:
            return f"{node.name} failed"
        node = child
    return node.feedback_message


def _advance_stock(node: Behaviour, run: Run) -> Status:
    try:
        for ticked in node.tick():
            if run.trail is not None and ticked is not node:
                run.trail.append(ticked)
    except Exception as error:
        return abort(node, error, run)
    return node.status


def _stop(node: Behaviour, status: Status) -> None:
    try:
        node.stop(status)
    except Exception as error:
        run_of(node).fault(node, error)


def _forget(node: Behaviour) -> None:
    """Clear old results from a branch without calling hooks, as its nodes have already ended."""
    if node.status is not INVALID:
        node.status = INVALID
        for child in node.children:
            halt(child)
