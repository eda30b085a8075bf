"""The sequence."""

from collections.abc import Iterable

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Sequence

from sapwood.trees.composite import Fork
from sapwood.trees.node import (
    FAILURE,
    INVALID,
    RUNNING,
    SUCCESS,
    C,
    Lane,
    Run,
    Subtree,
    halt,
    lane_of,
    reason,
)


class Steps(Fork[C], Sequence):
    """Runs its children in order, until one fails. Only the current step costs anything in a tick.

    When interrupted, it stops the current step and keeps its place, so no finished step runs again. Its own
    success or failure, or `reset()`, clears the place. With `resume=False`, so does an interruption.
    """

    def __init__(self, name: str, children: Iterable[Subtree[C]] = (), *, resume: bool = True) -> None:
        self._current: Lane | None = None
        self._paused = False
        super().__init__(name, children)
        self.memory = True
        self.resume = resume

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.status = RUNNING
            if self.hooked or self._place_kept:
                self._begin()
        lane = self._current
        if lane is None:
            return self.finish(SUCCESS)
        while True:
            try:
                if (holds := lane.holds) is not None:
                    status = lane.node.status = SUCCESS if holds(run.context) else FAILURE
                else:
                    advance = lane.advance
                    status = advance(run)
            except run.caught as error:
                status = lane.fail(error, run)
            if run.visit is not None:
                run.visit(lane.node)
            if status is not SUCCESS or lane.next is None:
                break
            lane = self._current = lane.next
        if lane.node is not self.current_child:
            self._come_to(lane)
        if status is RUNNING:
            return status
        if self.hooked or status is INVALID:
            return self.finish(SUCCESS if status is SUCCESS else FAILURE)
        self.status = status
        self._current = self._first
        return status

    @property
    def feedback_message(self) -> str:
        """After a failure, the failed step's reason. Few failures are asked about, so it is found late."""
        if self._message or self.status is not FAILURE or self.current_child is None:
            return self._message
        return reason(self.current_child)

    @feedback_message.setter
    def feedback_message(self, message: str) -> None:
        self._message = message

    @property
    def place(self) -> int:
        """How many steps are finished."""
        return len(self.children) if self._current is None else self.children.index(self._current.node)

    @place.setter
    def place(self, place: int) -> None:
        self._current = self._lane_at(place)

    def release(self, status: Status) -> None:
        self._halt_current()
        self._paused = status is INVALID and self.resume and self._place_kept
        if not self._paused:
            self._current = self._first

    def reset(self) -> None:
        """Start from the first step next time, here and in every node beneath."""
        super().reset()
        self._current, self.current_child, self._paused = self._first, None, False

    def _begin(self) -> None:
        if self._place_kept and not self._paused:
            self.reset()
            self._place_kept = False
        for finished in self.children[: self.place] if self._paused else ():
            finished.status = SUCCESS  # the interruption cleared it
        self._paused, self._message = False, ""
        self.initialise()

    def _come_to(self, lane: Lane) -> None:
        """Make a step the current one, and clear what the last pass left on show beyond it."""
        self.current_child = lane.node
        later = lane.next
        while later is not None and later.node.status is not INVALID:
            halt(later.node)
            later = later.next

    def _keeps_a_place(self) -> bool:
        return self._current is not self._first or type(self).reset is not Steps.reset

    def _link(self, child: Behaviour, index: int) -> None:
        """A step that is put among the finished ones waits for the next pass."""
        displaces = self._lane_at(index) is self._current
        if displaces:
            self._halt_current()
        super()._link(child, index)
        if displaces:
            self._current = lane_of(child)

    def _unlink(self, child: Behaviour) -> None:
        if (lane := lane_of(child)) is self._current:
            self._current = lane.next
        super()._unlink(child)

    def _halt_current(self) -> None:
        if self._current is not None and self._current.node.status is RUNNING:
            halt(self._current.node)
