"""From a task's steps to a subtree, and the node that runs it."""

from collections.abc import Callable
from functools import partial

from py_trees.behaviour import Behaviour

from sapwood.behaviours.conscious.conscious import Conscious, Situation
from sapwood.behaviours.conscious.step import Impossible, Job, Step
from sapwood.mind.tasks import Task
from sapwood.trees import Failed, Routine, Run, Script, Status, Steps, reason, until
from sapwood.trees.composite import Fork
from sapwood.trees.node import FAILURE, RUNNING, SUCCESS, advancer, halt
from sapwood.trees.reflex import make_way

RETRY_DELAY = 10  # ticks, for the world to settle


class Work(Fork):
    """Runs the primary task's plan, which is its child. With nothing to do it fails, so that idling runs.

    When interrupted, it stops the current step, which later starts again from its notes.
    """

    def __init__(self, name: str = "conscious") -> None:
        super().__init__(name)
        self._steps: object = None  # the list that the child was compiled from
        self._advance_plan: Callable[[Run], Status] | None = None

    def advance(self, run: Run) -> Status:
        conscious: Conscious = run.context.conscious
        task = conscious.tasks.primary
        if task is None or not task.planned:
            if self.status is RUNNING:
                self.finish(FAILURE)
            self.status = FAILURE
            return FAILURE
        if self.status is not RUNNING:
            make_way(self)
            self.status = RUNNING
        if task.steps is not self._steps or self._advance_plan is None:
            self.remove_all_children()
            self._steps, self.current_child = task.steps, compile_plan(task, conscious)
            self.add_child(self.current_child)
            self._advance_plan = advancer(self.current_child)
        status = self._advance_plan(run)
        if run.trail is not None:
            run.trail.append(self.children[0])
        if status is not RUNNING and task.steps is self._steps:
            self._steps = None
            if status is FAILURE:
                conscious.fail(task, reason(self.children[0]))
            elif task.later:
                conscious.pursue(task, task.later)
        return RUNNING

    def release(self, status: Status) -> None:
        for plan in self.children:
            if plan.status is RUNNING:
                halt(plan)


def compile_plan(task: Task, conscious: Conscious) -> Steps:
    """A node for each of the task's steps, set to go on from the first unfinished one."""
    plan = Steps(task.text, [_compile(step, task, conscious) for step in conscious.steps(task)])
    plan.place = task.position
    for finished in plan.children[: task.position]:
        finished.status = SUCCESS
    return plan


def _compile(step: Step, task: Task, conscious: Conscious) -> Behaviour:
    def script(ctx: Situation) -> Script:
        # As the last step ended, another task may have cut in, or this one's plan may have been replaced.
        while conscious.tasks.primary is not task or task.steps is not steps:
            yield
        yield from _perform(step, task, ctx)

    steps = task.steps
    return Routine(str(step), script)


def _perform(step: Step, task: Task, ctx: Situation) -> Script:
    """Run a step until its postcondition holds or its attempts are spent."""
    tasks = ctx.conscious.tasks
    note = partial(tasks.journal.note, "step", task=task.id)
    job = Job(
        task.behalf or task.requester,
        task.notes,
        note(str(step), task.cause),
        on_progress=partial(tasks.report, task),
    )
    steps = task.steps
    while not step.done(ctx, job):
        try:
            script = step.run(ctx, job)  # None if it has no `yield`, and so has already run
            if script and not step.endless:
                yield from script
            elif script and not (yield from until(script, lambda: tasks.superseded(task))):
                break
            job.finished = True
            failure = Failed("I tried, but it had no effect")
        except Failed as error:
            failure = error
        if step.done(ctx, job):
            break
        job.finished = False
        task.failures += 1
        if isinstance(failure, Impossible) or task.failures >= step.attempts:
            raise failure
        note(f"trying again: {failure}", job.cause)
        for _ in range(RETRY_DELAY):
            yield
    note(f"done: {step}", job.cause)
    if task.open and task.steps is steps:
        tasks.finish_step(task, job.result)
