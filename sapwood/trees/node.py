"""What all of Sapwood's nodes share, and how they meet stock py_trees nodes.

py_trees ticks through nested generators. These nodes call each other's `advance` directly, which is many
times faster, and offer the generator `tick` only to stock parents.
"""

from __future__ import annotations

import logging
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from numbers import Number
from typing import TYPE_CHECKING, Any, Final, Generic, NamedTuple, Protocol
from weakref import WeakKeyDictionary

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from typing_extensions import TypeVar

from sapwood.errors import SapwoodError
from sapwood.trees.blackboard import thread

if TYPE_CHECKING:
    from sapwood.trees.members import Members
    from sapwood.trees.reflex import Reflex

log = logging.getLogger("sapwood.trees")

# Looking a member up on an enum costs as much as ticking a condition.
RUNNING: Final = Status.RUNNING
SUCCESS: Final = Status.SUCCESS
FAILURE: Final = Status.FAILURE
INVALID: Final = Status.INVALID

_LANE_ATTRIBUTE = "_sapwood_lane"
_HOOKS = ("initialise", "terminate", "release", "finish")
_LIBRARIES = ("sapwood.trees.", "py_trees.behaviour")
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
        self.caught: tuple[type[Exception], ...] = () if strict else (Exception,)
        self.ticks = 0
        self.lull = False
        """Set by whoever ticks the tree, while nothing has changed. Reflexes that doze are then not asked."""
        self.reflex_listeners: list[Callable[[Reflex, Status], None]] = []
        self.visit: Callable[[Behaviour], None] | None = None  # shows the visitors a node that has ticked
        self.members: Members | None = None  # a stock tree sets up its nodes itself
        self._logged: WeakKeyDictionary[Behaviour, tuple[str, int | None]] = WeakKeyDictionary()

    def attach(self, root: Behaviour) -> None:
        """Serve every node that is, or later comes to be, under `root`."""
        lane_of(root).run = self

    def tick(self, child: Behaviour) -> Status:
        """Tick a child, ours or stock, and show it to the visitors."""
        return lane_of(child).tick(self)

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


class Lane:
    """How a node is ticked, worked out once, and which sibling comes after it.

    Python is quickest at code that always meets one class. A parent's children are of many, so it walks
    their lanes instead. Most of a tree's time goes on asking questions, so a plain condition leaves its
    question in `holds` and an idle reflex itself in `reflex`, and the parent asks without entering them.
    """

    __slots__ = ("advance", "dozing", "forced", "holds", "next", "node", "reflex", "run")

    def __init__(self, node: Behaviour) -> None:
        self.node = node
        self.advance = advancer(node)
        self.dozing = self.forced = False
        self.next: Lane | None = None
        self.holds: Callable[[Any], object] | None = None
        self.reflex: Reflex | None = None
        self.run: Run | None = None  # only at the root

    def tick(self, run: Run) -> Status:
        advance = self.advance
        try:
            status = advance(run)
        except run.caught as error:
            status = self.fail(error, run)
        if run.visit is not None:
            run.visit(self.node)
        return status

    def fail(self, error: Exception, run: Run) -> Status:
        """Fail a node that raised halfway through its tick, and stop whatever runs beneath it."""
        node = self.node
        run.fault(node, error)
        stock_parent = node.children and not isinstance(node, Node)
        try:
            node.stop(INVALID if stock_parent else FAILURE)  # only INVALID makes one stop its children
        except Exception as another:
            run.fault(node, another)
        node.status = FAILURE
        self.divert(self._recover)
        return FAILURE

    def divert(self, advance: Callable[[Run], Status]) -> None:
        """From now on, have every tick of the node go to this call."""
        self.advance, self.holds, self.reflex, self.dozing = advance, None, None, False
        if isinstance(self.node.parent, Node):
            self.node.parent.rouse()

    def _recover(self, run: Run) -> Status:
        self.node.feedback_message = ""  # the exception's, which the node would not know to clear
        self.advance = advancer(self.node)
        return self.advance(run)


class Node(Behaviour, Generic[C]):
    """A behaviour that is ticked by a plain call. Subclasses write `advance`, and `release` if need be."""

    progress: Progress | None = None
    stands_by = False
    """Whether FAILURE with no message only means that it has nothing to do; pictures show it waiting."""
    settled = False
    """Whether it has ended and will never run again, so that halting its parent leaves its result on show."""
    hooked = True
    """False once `setup` has found no hooks of the user's, so that starting and ending can skip the calls."""
    _place_kept = False  # by this node or one beneath it

    def advance(self, run: Run) -> Status:
        """Tick once; set and return the status."""
        raise NotImplementedError

    def release(self, status: Status) -> None:
        """Let go of whatever is running beneath, as this node ends with `status`."""

    def rouse(self) -> None:
        """A child has come, gone or been diverted, so forget which of them may be passed over in a lull."""

    def reset(self) -> None:
        """Forget any place that was kept at an interruption, here and beneath. Overrides call this too."""
        for child in self.children:
            reset(child)

    def set_progress(self, done: int, total: int) -> None:
        """Show how far the work has come. A smaller share than the one on show is ignored."""
        shown, done = self.progress, max(0, min(done, total))
        if total > 0 and (shown is None or done * shown.total >= shown.done * total):
            self.progress = Progress(done, total)

    def finish(self, status: Status) -> Status:
        """End this node's run: what is beneath it stops first, then `terminate` is called."""
        self.status = status
        try:
            self.release(status)
            if self.hooked:
                self.terminate(status)
        except Exception as error:
            run_of(self).fault(self, error)
        return status

    def stop(self, new_status: Status = INVALID) -> None:
        """End the node if it is running. Unlike a stock node, it is never terminated twice."""
        if self.status is RUNNING:
            if self._keeps_a_place():
                node: Any = self
                while node is not None:
                    node._place_kept, node = True, node.parent
            self.finish(new_status)
        elif new_status is INVALID:
            halt(self)

    def tick(self) -> Iterator[Behaviour]:
        """Tick for a stock parent, which is shown each node beneath as it stood just after its own tick."""
        run = run_of(self)
        seen: list[tuple[Behaviour, Status]] = []
        outer, run.visit = run.visit, lambda node: seen.append((node, node.status))
        try:
            lane_of(self).tick(run)
        finally:
            run.visit = outer
        for node, then in seen[:-1]:
            now, node.status = node.status, then
            try:
                yield node
            finally:
                node.status = now
        yield self

    def setup(self, *, context: C = _NOT_GIVEN, **kwargs: Any) -> None:
        """Under a stock tree, `BehaviourTree.setup(context=...)` supplies the context."""
        if context is not _NOT_GIVEN:
            run_of(self).context = context
        homes = [getattr(getattr(self, hook), "__module__", None) or "" for hook in _HOOKS]
        self.hooked = not all(home.startswith(_LIBRARIES) for home in homes)

    def update(self) -> Status:
        return self.status

    def tip(self) -> Behaviour | None:
        if self.status is INVALID:
            return None
        child = active_child(self)
        return (child and child.tip()) or self

    def _keeps_a_place(self) -> bool:
        """Whether `reset` would have anything to forget, if this node were stopped now."""
        return type(self).reset is not Node.reset


def as_node(child: object, parent: str) -> Behaviour:
    """Refuse a child that is not a node."""
    if not isinstance(child, Behaviour):
        raise TypeError(f"{parent!r} needs a node beneath it; wrap {child!r} in an Action or a Routine.")
    return child


def at_least(least: int, number: int, argument: str, node: Behaviour) -> int:
    """Refuse a count that is too small, or is no number."""
    if not (isinstance(number, Number) and number >= least):
        kind = type(node).__name__
        raise SapwoodError(f"{kind} {node.name!r} needs `{argument}` of at least {least}, not {number!r}.")
    return number


def ancestors(node: Behaviour) -> Iterator[Behaviour]:
    while node.parent is not None:
        node = node.parent
        yield node


def run_of(node: Behaviour) -> Run:
    """The run of the tree that holds `node`. A tree with no executor has no context, and raises."""
    while node.parent is not None:
        node = node.parent
    run = lane_of(node).run
    if run is None:
        run = Run()
        run.attach(node)
    return run


def context_of(node: Behaviour) -> Any:
    """The executor's context, for use in the hooks of a stock `Behaviour`."""
    return run_of(node).context


def members_of(node: Behaviour) -> Members | None:
    """Those of the executor that `node` is under, if it is under one."""
    while node.parent is not None:
        node = node.parent
    run = lane_of(node).run
    return run.members if run else None


def lane_of(node: Behaviour) -> Lane:
    lane: Lane | None = getattr(node, _LANE_ATTRIBUTE, None)
    if lane is None:
        lane = Lane(node)
        setattr(node, _LANE_ATTRIBUTE, lane)
    return lane


def advancer(node: Behaviour) -> Callable[[Run], Status]:
    """The call that ticks `node`, be it one of ours or a stock one."""
    return node.advance if isinstance(node, Node) else partial(_advance_stock, node)


def halt(node: Behaviour) -> None:
    """Stop a branch if it is running, and leave it INVALID."""
    if node.status is RUNNING:
        try:
            if thread.in_use.values is None and (members := members_of(node)):
                members.blackboard.run(node.stop, INVALID)  # outside a tick, its hooks still need that
            else:
                node.stop(INVALID)
        except Exception as error:
            run_of(node).fault(node, error)
    node.status = INVALID
    for child in node.children:
        if child.status is not INVALID and not getattr(child, "settled", False):
            halt(child)


def reset(node: Behaviour) -> None:
    """Halt a branch, and have every node in it start from its beginning next time."""
    halt(node)
    if isinstance(node, Node):
        node.reset()
    else:
        for child in node.children:
            reset(child)


def active_child(node: Behaviour) -> Behaviour | None:
    """The child that decided the node's status."""
    only = node.children[0] if len(node.children) == 1 else None
    return getattr(node, "current_child", only)


def reason(node: Behaviour) -> str:
    """Why a branch failed: the first message on the way down to the node that failed it."""
    while not (message := node.feedback_message):
        child = active_child(node)
        if child is None or child.status is not FAILURE:
            return f"{node.name} failed"
        node = child
    return message


def _advance_stock(node: Behaviour, run: Run) -> Status:
    if run.members is not None:
        run.members.admit_newcomers(node)
    for ticked in node.tick():
        if run.visit is not None and ticked is not node:
            run.visit(ticked)
    return node.status
