"""What ticks a tree."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic

from py_trees.behaviour import Behaviour
from py_trees.common import Duration, Status
from py_trees.trees import BehaviourTree
from py_trees.visitors import VisitorBase
from typing_extensions import TypeVar

from sapwood.errors import SapwoodError
from sapwood.trees.blackboard import release_claims, thread
from sapwood.trees.members import Members
from sapwood.trees.node import Run, Subtree, as_node, halt, lane_of
from sapwood.trees.reflex import Reflex

C = TypeVar("C", default=Any)
_NO_CONTEXT: Any = None

Handler = Callable[[BehaviourTree], None]


class Executor(BehaviourTree, Generic[C]):
    """A py_trees tree that hands `context` to every node, those added later included.

    An exception in a node is logged with its traceback and fails that branch; with `strict`, it is raised.
    Stock visitors and tick handlers work, and cost nothing until one is added. Stock timers count a tick as
    one part in `ticks_per_second` of a second, and stock blackboard nodes work on this tree's `blackboard`.
    """

    def __init__(
        self, root: Subtree[C], context: C = _NO_CONTEXT, strict: bool = False, ticks_per_second: float = 20
    ) -> None:
        if not ticks_per_second > 0:
            raise SapwoodError(f"ticks_per_second must be above 0, not {ticks_per_second}.")
        super().__init__(as_node(root, "Executor"))
        self.run = Run(context, strict)
        self._members = self.run.members = Members(self.run, ticks_per_second)
        self._lane = lane_of(self.root)
        self.blackboard = self._members.blackboard
        self.run.attach(self.root)
        release_claims(self.root)

    @property
    def context(self) -> C:
        context: C = self.run.context
        return context

    def on_reflex(self, listener: Callable[[Reflex, Status], None]) -> None:
        """Call `listener(reflex, status)` as a reflex starts (RUNNING) and ends (INVALID: outranked)."""
        self.run.reflex_listeners.append(listener)

    def setup(
        self, timeout: float | Duration = Duration.INFINITE, visitor: VisitorBase | None = None, **kwargs: Any
    ) -> None:
        """Set every node up, and those added later with the same arguments. Else the first tick does it."""
        self.blackboard.run(partial(super().setup, visitor=visitor, **kwargs), timeout)
        self._members.arguments = kwargs
        for node in self.root.iterate():
            self._members.enrol(node)
        release_claims(self.root)

    def tick(  # type: ignore[override]
        self, pre_tick_handler: Handler | None = None, post_tick_handler: Handler | None = None
    ) -> Status:
        """Tick the tree once and return the root's status."""
        if self._members.arguments is None:
            self._members.arguments = {}
            self._members.admit(self.root)
        handled = pre_tick_handler or post_tick_handler or self.pre_tick_handlers or self.post_tick_handlers
        run, in_use = self.run, thread.in_use
        outer, in_use.values = in_use.values, self.blackboard
        try:
            if handled or self.visitors:
                return self._tick_watched(pre_tick_handler, post_tick_handler)
            self.count += 1
            advance = self._lane.advance
            return advance(run)
        except run.caught as error:
            return self._lane.fail(error, run)
        finally:
            in_use.values = outer
            run.ticks += 1

    def shutdown(self) -> None:
        """Stop whatever is running, then shut every node down."""
        halt(self.root)
        self._members.dismiss_all(self.root)

    def _tick_watched(self, first: Handler | None, last: Handler | None) -> Status:
        """A tick with handlers and visitors, which are called in py_trees' order."""
        for handler in first, *self.pre_tick_handlers:
            if handler is not None:
                handler(self)
        run, visitors = self.run, self.visitors

        def visit(node: Behaviour) -> None:
            for visitor in visitors:
                if not visitor.full:
                    node.visit(visitor)

        for visitor in visitors:
            visitor.initialise()
        run.visit = visit
        try:
            status = self._lane.tick(run)
        finally:
            run.visit = None
        for visitor in visitors:
            if visitor.full:
                for node in self.root.iterate():
                    node.visit(visitor)
        for visitor in visitors:
            visitor.finalise()
        for handler in *self.post_tick_handlers, last:
            if handler is not None:
                handler(self)
        self.count += 1
        return status
