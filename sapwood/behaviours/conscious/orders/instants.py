"""Steps that need no body, and so do not wait for it."""

from typing import TYPE_CHECKING, Any

from py_trees.behaviour import Behaviour

from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.step import Impossible, Step
from sapwood.mind.tasks import Task
from sapwood.trees import halt

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious


class Instants:
    """Carries out each `instant` step as soon as it is next in its task, whatever holds the body."""

    def __init__(self, conscious: "Conscious") -> None:
        self._conscious = conscious
        self._due = self._unsettled = False
        conscious.tasks.listeners.append(self._look_again)

    def unsettle(self) -> None:
        """Have the work in hand start again from its notes, since what it may do has changed."""
        self._unsettled = True

    def tick(self, ctx: Any, root: Behaviour) -> None:
        """Call this every tick, before the tree."""
        if self._due:
            self._due = False
            for task in list(self._conscious.tasks.open):
                while task.open and task.planned and not task.paused and self._advance(ctx, task):
                    pass
        if self._unsettled:
            self._unsettled = False
            if self._conscious.reflex is None:  # A reflex has already stopped the work, and may be vital.
                halt(root)

    def _look_again(self, _: Task) -> None:
        self._due = True

    def _advance(self, ctx: Any, task: Task) -> bool:
        conscious = self._conscious
        step = conscious.steps(task)[task.position]
        if not step.instant or step.stance:  # A stance counts at once, and for as long as its step waits.
            return False
        asker = task.behalf or task.requester
        trusted = task.trusted or conscious.is_owner(asker)
        job = Job(asker, task.notes, task.cause, trusted=trusted, task=task, skill=step)
        try:
            if not _perform(ctx, step, job):
                return False
        except Impossible as failure:
            conscious.fail(task, str(failure))
            return False
        except Exception:  # It takes its turn in the tree, which knows how to try again and to report a bug.
            return False
        conscious.journal.note("step", f"done: {step}", task.cause, task=task.id)
        task.steps = list(task.steps)  # so that a plan which is already in the tree is compiled again
        conscious.tasks.finish_step(task, job.result)
        return True


def _perform(ctx: Any, step: Step, job: Job) -> bool:
    """False if it has to wait after all, or had no effect."""
    if not step.done(ctx, job):
        for _ in step.run(ctx, job) or ():
            return False
        job.finished = True
    return step.done(ctx, job)
