"""Nodes that run their children side by side."""

from collections.abc import Iterable

from py_trees import composites
from py_trees.behaviour import Behaviour
from py_trees.common import ParallelPolicy, Status

from sapwood.errors import SapwoodError
from sapwood.trees.composite import Fork
from sapwood.trees.node import FAILURE, INVALID, RUNNING, SUCCESS, C, Run, Subtree, halt, reason


class Together(Fork[C], composites.Parallel):
    """Ticks every child each tick, whatever they return, and never ends. Interrupted, it stops them all."""

    def __init__(self, name: str, children: Iterable[Subtree[C]] = ()) -> None:
        super().__init__(name, children)
        self.policy = ParallelPolicy.Base()

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            self.status, self.feedback_message = RUNNING, ""
            self.current_child = self.children[0] if self.children else None
            self.initialise()
        lane = self._first
        while lane is not None:
            advance = lane.advance
            try:
                advance(run)
            except run.caught as error:
                lane.fail(error, run)
            if run.visit is not None:
                run.visit(lane.node)
            lane = lane.next
        return RUNNING

    def release(self, status: Status) -> None:
        for child in self.children:
            halt(child)


class Parallel(Fork[C], composites.Parallel):
    """Runs each child to its end. It succeeds once `need` of them have (by default, all), and fails once too
    few can; either way the rest are stopped. When interrupted, it remembers which have ended.
    """

    def __init__(self, name: str, children: Iterable[Subtree[C]] = (), need: int | None = None) -> None:
        super().__init__(name, children)
        if need is not None and not 1 <= need <= len(self.children):
            raise SapwoodError(
                f"Parallel {name!r} cannot need {need} of its {len(self.children)} children; "
                "give a number from 1 to that, or none for all."
            )
        self.policy = ParallelPolicy.SuccessOnOne() if need == 1 else ParallelPolicy.SuccessOnAll()
        self.need = need
        self._ended: dict[Behaviour, Status] = {}
        self._spent = False  # it has ended, and the children that it cut short may be keeping a place

    def advance(self, run: Run) -> Status:
        if self.status is not RUNNING:
            if self._spent:
                self.reset()
            self.status, self.feedback_message = RUNNING, ""
            self.initialise()
        ended, lane = self._ended, self._first
        changed = lane is None
        while lane is not None:
            if lane.node not in ended:
                status = lane.tick(run)
                if status is RUNNING:
                    self.current_child = lane.node
                else:
                    ended[lane.node], changed = status, True
            lane = lane.next
        return self._judge() if changed or len(ended) == len(self.children) else RUNNING

    def release(self, status: Status) -> None:
        self._spent = status is not INVALID
        for child in self.children:
            if child.status is RUNNING:
                halt(child)

    def reset(self) -> None:
        super().reset()
        self._ended.clear()
        self._spent = False

    def _judge(self) -> Status:
        need = len(self.children) if self.need is None else min(self.need, len(self.children))
        lost = [child for child, status in self._ended.items() if status is not SUCCESS]
        if len(self._ended) - len(lost) >= need:
            return self.finish(SUCCESS)
        if len(self.children) - len(lost) >= need:
            return RUNNING
        self.current_child, self.feedback_message = lost[-1], reason(lost[-1])
        return self.finish(FAILURE)

    def _unlink(self, child: Behaviour) -> None:
        self._ended.pop(child, None)
        super()._unlink(child)
