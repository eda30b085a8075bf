"""The sequence that resumes."""

from collections.abc import Iterable
from uuid import UUID

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Sequence

from sapwood.trees.composite import Fork
from sapwood.trees.node import FAILURE, RUNNING, SUCCESS, C, Run, Subtree, as_node, halt, reason


class Steps(Fork[C], Sequence):
    """Runs its children in order, until one fails. Only the current step costs anything in a tick.

    When interrupted, it stops the current step and keeps its place, so no finished step runs again. Its own
    success or failure, or `reset()`, clears the place.
    """

    def __init__(self, name: str, children: Iterable[Subtree[C]] = ()) -> None:
        super().__init__(name)
        self.memory = True
        self.place = 0
        self._ended = False
        self.add_children([as_node(child, name) for child in children])

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            if self._ended:
                self.reset()
            self.status = RUNNING
            self.initialise()
        lanes = self._lanes
        while self.place < len(lanes):
            child, advance, _ = lanes[self.place]
            self.current_child = child
            status = advance(run)
            if run.trail is not None:
                run.trail.append(child)
            if status is RUNNING:
                return status
            if status is not SUCCESS:
                self.feedback_message = reason(child)
                return self.finish(FAILURE)
            self.place += 1
        return self.finish(SUCCESS)

    def release(self, status: Status) -> None:
        self._halt_current()
        if status is SUCCESS or status is FAILURE:
            self.place, self._ended = 0, True

    def reset(self) -> None:
        """Start from the first step next time, here and in every `Steps` beneath."""
        for child in self.children:
            _reset(child)
        self.place, self._ended, self.current_child, self.feedback_message = 0, False, None, ""

    def insert_child(self, child: Behaviour, index: int) -> UUID:
        """Add a step. One put among the finished steps waits for the next pass."""
        index = len(self.children[:index]) if index < 0 else index
        inserted = super().insert_child(child, index)
        if index < self.place:
            self.place += 1
        elif index == self.place:
            self._halt_current()
        return inserted

    def remove_child(self, child: Behaviour) -> int:
        index = super().remove_child(child)
        if index < self.place:
            self.place -= 1
        return index

    def _halt_current(self) -> None:
        if self.current_child is not None and self.current_child.status is RUNNING:
            halt(self.current_child)


def _reset(node: Behaviour) -> None:
    halt(node)
    if isinstance(node, Steps):
        node.reset()
    else:
        for child in node.children:
            _reset(child)
