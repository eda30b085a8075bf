"""The parallel node for a tree's root."""

from collections.abc import Iterable

from py_trees.common import ParallelPolicy, Status
from py_trees.composites import Parallel

from sapwood.trees.composite import Fork
from sapwood.trees.node import RUNNING, C, Run, Subtree, as_node, halt


class Together(Fork[C], Parallel):
    """Ticks every child each tick, whatever they return, and never ends. Interrupted, it stops them all."""

    def __init__(self, name: str, children: Iterable[Subtree[C]] = ()) -> None:
        super().__init__(name)
        self.policy = ParallelPolicy.Base()
        self.add_children([as_node(child, name) for child in children])

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.status = RUNNING
            self.current_child = self.children[0] if self.children else None
            self.initialise()
        for child, advance, _ in self._lanes:
            advance(run)
            if run.trail is not None:
                run.trail.append(child)
        return RUNNING

    def release(self, status: Status) -> None:
        for child in self.children:
            halt(child)
