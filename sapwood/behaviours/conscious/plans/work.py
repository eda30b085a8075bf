"""The node that runs the primary task's plan."""

from typing import TYPE_CHECKING, Any

from py_trees.behaviour import Behaviour

from sapwood.behaviours.conscious.plans.do import Do
from sapwood.mind.tasks import Task
from sapwood.trees import Run, Status, Steps, reason
from sapwood.trees.composite import Fork
from sapwood.trees.node import FAILURE, RUNNING, SUCCESS, Node, halt
from sapwood.trees.reflex import make_way

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious


class Work(Fork[Any]):
    """Runs the primary task's plan, its first child. With nothing to do it fails, so that idling runs.

    When interrupted, it stops the current step, which later starts again from its notes.
    """

    stands_by = True

    def __init__(self, name: str = "conscious") -> None:
        super().__init__(name)
        self._steps: object = None  # the list that the plan was compiled from
        self._plan: Steps[Any] | None = None
        self._unfinished: Task | None = None  # the plan's task, until the plan has run to its end
        self._standing: Behaviour | None = None

    def show(self, standing: Behaviour | None) -> None:
        """Hold the standing jobs' subtrees below the plan. Each run of one is a task, and so a plan."""
        if self._standing is not None:
            self.remove_child(self._standing)
        self._standing = standing
        if standing is not None:
            self.add_child(standing)

    def advance(self, run: Run) -> Status:
        conscious: Conscious = run.context.conscious
        task = conscious.tasks.primary
        if task is None or not task.planned:
            if self.status is RUNNING:
                self.finish(FAILURE)
            if self._unfinished and not self._unfinished.open:  # Its plan would look as if yet to start.
                self._drop_plan()
            self.status = FAILURE
            return FAILURE
        if self.status is not RUNNING:
            make_way(self)
            self.status = RUNNING
        if task.steps is not self._steps:
            self._drop_plan()
            self._steps, self._plan = task.steps, compile_plan(task, conscious)
            self.prepend_child(self._plan)
            self.current_child = self._plan
        plan = self._plan
        assert plan is not None
        status = run.tick(plan)
        plan.settled = status is not RUNNING
        self._unfinished = None if plan.settled else task
        if status is not RUNNING and task.steps is self._steps:
            self._steps = None
            if status is FAILURE:
                conscious.fail(task, reason(plan))
            elif task.later:
                conscious.pursue(task, task.later)
        return RUNNING

    def release(self, status: Status) -> None:
        for plan in self.children:
            if plan.status is RUNNING:
                for node in plan.iterate():
                    if isinstance(node, Node):
                        node.settled = node.status is SUCCESS
                halt(plan)

    def _drop_plan(self) -> None:
        if self._plan is not None:
            self.remove_child(self._plan)
        self._steps = self._plan = self._unfinished = None


def compile_plan(task: Task, conscious: "Conscious") -> Steps[Any]:
    """A `Do` for each of the task's steps, set to go on from the first unfinished one."""
    nodes = [Do[Any](step) for step in conscious.steps(task)]
    for node in nodes:
        node.task = task
    for finished in nodes[: task.position]:
        finished.status = SUCCESS
    plan = Steps[Any](task.text, nodes)
    plan.place = task.position
    return plan
