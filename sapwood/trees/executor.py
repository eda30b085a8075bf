"""What ticks a tree."""

from collections.abc import Callable
from typing import Any

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.trees import BehaviourTree

from sapwood.trees.node import Run, abort, advancer, halt
from sapwood.trees.reflex import Reflex

Handler = Callable[[BehaviourTree], None]


class Executor(BehaviourTree):
    """A py_trees tree that hands `context` to every node, those added later included.

    An exception in a node is logged with its traceback and fails that branch; with `strict`, it is raised.
    Stock visitors and tick handlers work, and cost nothing until one is added.
    """

    def __init__(self, root: Behaviour, context: Any = None, strict: bool = False) -> None:
        super().__init__(root)
        self.run = Run(context, strict)
        self.run.attach(root)
        self._advance = advancer(root)

    @property
    def context(self) -> Any:
        return self.run.context

    def on_reflex(self, listener: Callable[[Reflex, Status], None]) -> None:
        """Call `listener(reflex, status)` as a reflex starts (RUNNING) and ends (INVALID: outranked)."""
        self.run.reflex_listeners.append(listener)

    def tick(  # type: ignore[override]
        self, pre_tick_handler: Handler | None = None, post_tick_handler: Handler | None = None
    ) -> Status:
        """Tick the tree once and return the root's status."""
        handled = pre_tick_handler or post_tick_handler or self.pre_tick_handlers or self.post_tick_handlers
        if not (handled or self.visitors):
            self.count += 1
            advance = self._advance
            return advance(self.run)
        try:
            super().tick(pre_tick_handler, post_tick_handler)
        except Exception as error:
            abort(self.root, error, self.run)
        return self.root.status

    def shutdown(self) -> None:
        """Stop whatever is running, then shut every node down."""
        halt(self.root)
        super().shutdown()
