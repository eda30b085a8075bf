"""The node that runs a skill, wherever it stands: in a plan, in your own tree, or inside another skill."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from py_trees.behaviour import Behaviour
from pydantic import ValidationError

from sapwood.behaviours.conscious.orders.clauses import Unclear, complaint
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.neighbours import neighbours
from sapwood.behaviours.conscious.plans.saving import save_notes
from sapwood.behaviours.conscious.plans.step import Impossible, Step
from sapwood.behaviours.conscious.team.part import Part
from sapwood.errors import SapwoodError
from sapwood.mind.checkpoints import Calls, Checkpoint, Progress, SkillCall
from sapwood.mind.tasks import State, Task
from sapwood.trees import Failed, Reflex, Routine, Script, branch, context_of, forgotten, script, until
from sapwood.trees.node import C, ancestors

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious

RETRY_DELAY = 10  # ticks, for the world to settle

Orders: TypeAlias = Step | str | Sequence[Step]
"""A skill, a direct order such as "get 8 torches then come", or several skills."""


class Do(Routine[C]):
    """Runs a skill, an order, or whichever of those `what(ctx)` makes, until its postcondition holds.

    A failure is tried again, up to the skill's `attempts`. After an interruption or a restart the node goes
    on from the skill's notes, and a function is not asked again until what it made has ended.
    """

    def __init__(self, what: Orders | Callable[[C], Orders], name: str | None = None) -> None:
        super().__init__(name or _name_of(what), self._start)
        self.what = what
        self.result = ""
        """The skill's line for a report, once it has succeeded."""
        self.task: Task | None = None
        """The task whose current step this is, if it was compiled from a plan."""
        self._job = Job()
        self._latest: Sequence[Step] = ()  # the skills that it last ran
        self._calls = Calls(Checkpoint())
        self._key = f"{self.name} {what.model_dump_json()}" if isinstance(what, Step) else self.name

    def reset(self) -> None:
        """Forget what an interrupted run had done, so that the next starts afresh."""
        super().reset()
        if self.task is None and self._caller() is None and (ctx := context_of(self)):
            ctx.conscious.tasks.unfinished.pop(self._path(), None)

    def _start(self, ctx: Any) -> Script:
        self.result = ""
        if self.task is not None:
            return self._for_a_task(ctx, self.task)
        caller = self._caller()
        return self._for_a_skill(ctx, caller) if caller else self._for_the_tree(ctx)

    def _for_a_task(self, ctx: Any, task: Task) -> Script:
        conscious: Conscious = ctx.conscious
        tasks, steps = conscious.tasks, task.steps
        while tasks.primary is not task:  # Another cut in as the last step ended.
            yield
        trusted = task.trusted or conscious.is_owner(task.behalf or task.requester)
        job = conscious.job = Job(task.behalf or task.requester, cause=task.cause, trusted=trusted, task=task)
        plan = conscious.steps(task)
        job.before, job.after = plan[: task.position], plan[task.position + 1 :]
        yield from self._perform(ctx, job, task, partial(tasks.report, task))
        if task.open and task.steps is steps:
            tasks.finish_step(task, self.result)
        while task.open and task.steps is not steps:  # Its plan was replaced, and so this node will be.
            yield

    def _for_the_tree(self, ctx: Any) -> Script:
        conscious: Conscious = ctx.conscious
        tasks, path = conscious.tasks, self._path()
        saved = tasks.unfinished.setdefault(path, SkillCall(self._key))
        job = Job(next(iter(conscious.owners), ""), trusted=True)
        job.before, job.after = (
            [skill for node in nodes if isinstance(node, Do) for skill in node._foreseen(ctx)]
            for nodes in neighbours(self)
        )
        job.ahead = job.after
        if not any(isinstance(node, Reflex) for node in ancestors(self)):
            conscious.job = job
        interrupted = False
        try:
            yield from self._perform(ctx, job, saved, lambda _: tasks.save_soon())
        except GeneratorExit:
            interrupted = True
            raise
        except Failed as failure:
            conscious.journal.note("step", f"failed: {job.skill or self.name} ({failure})", job.cause)
            raise
        finally:
            if not interrupted:
                tasks.unfinished.pop(path, None)
                tasks.save_now()
                conscious.job = None if conscious.job is job else conscious.job

    def _for_a_skill(self, ctx: Any, caller: "Do[Any]") -> Script:
        """A call that ended before its caller was interrupted ends the same way at once."""
        outer, saved = caller._job, caller._calls.next(self._key)
        if not saved.ended:
            job = outer.inner = Job(
                outer.requester, cause=outer.cause, trusted=outer.trusted, task=outer.task
            )
            job.before, job.after = outer.before, outer.after

            def tell_the_caller(progress: Progress) -> None:
                outer.progress(note=", ".join(filter(None, (str(job.skill or ""), str(progress)))))

            try:
                yield from self._perform(ctx, job, saved, tell_the_caller)
            except Failed as failure:
                saved.fail(str(failure), for_good=isinstance(failure, Impossible))
                raise
            else:
                saved.succeed(self.result)
            finally:
                if saved.ended:
                    outer.inner = None
                    ctx.conscious.tasks.save_now()
        if saved.failure is not None:
            raise (Impossible if saved.for_good else Failed)(saved.failure)
        self.result = saved.result

    def _perform(self, ctx: Any, job: Job, saved: Checkpoint, report: Callable[[Progress], None]) -> Script:
        def show(progress: Progress) -> None:
            self.set_progress(progress.done, progress.total)
            report(progress)
            saved.progress = progress

        self._job, self._calls = job, Calls(saved)
        job.notes, job.shown, job.on_progress, job.call = saved.notes, saved.progress, show, call
        job.on_save = lambda: save_notes(ctx.mind)
        self.set_progress(job.shown.done, job.shown.total)
        skills = self._latest = self._skills(ctx, saved)
        if len(skills) == 1 and not callable(self.what):
            skill = job.skill = skills[0]
            if (
                self.task
                and ctx.conscious.sharing.is_shared(self.task)
                and (skill.stance or not skill.instant)
            ):
                return self._take_part(ctx, skill, job, self.task)
            return self._attempt(ctx, skill, job, saved)
        return self._in_turn(skills, job)

    def _take_part(self, ctx: Any, skill: Step, job: Job, task: Task) -> Script:
        def attempt(piece: Step, its_job: Job) -> Script:
            return self._attempt(ctx, piece, its_job, task if its_job is job else Checkpoint())

        yield from Part(ctx.conscious, skill, job, task, attempt).take(ctx)
        self.result = job.result

    def _attempt(self, ctx: Any, skill: Step, job: Job, saved: Checkpoint) -> Script:
        """Run a skill until its postcondition holds or its attempts are spent."""
        tasks, task = ctx.conscious.tasks, job.task
        note = partial(tasks.journal.note, "step", **({"task": task.id} if task else {}))
        job.cause = note(str(skill), job.cause)
        while not skill.done(ctx, job):
            self._calls = Calls(saved, keep=not (skill.endless or skill.replans))
            gave_way = False
            try:
                running = skill.run(ctx, job)  # None if it has no `yield`, and so has already run
                if running:
                    forgotten.check(running)
                if running and skill.endless and task:
                    gave_way = not (yield from until(running, lambda: tasks.superseded(task)))
                elif running:
                    yield from running
                job.finished = True
                failure = Failed("I tried, but it had no effect")
            except Failed as error:
                failure = error
            if skill.done(ctx, job):
                if not job.finished:
                    note(f"its `done` holds, although {failure}", job.cause)
                break
            if gave_way and task:
                tasks.end(task, State.DROPPED, "it gave way to the next order")
            job.finished = False
            saved.failures += 1
            if gave_way or isinstance(failure, Impossible) or saved.failures >= skill.attempts:
                raise failure
            note(f"trying again: {failure}", job.cause)
            saved.retry()
            for _ in range(RETRY_DELAY):
                yield
        note(f"done: {skill}", job.cause)
        self.set_progress(job.shown.total, job.shown.total)
        self.result = job.result

    def _in_turn(self, skills: Sequence[Step], job: Job) -> Script:
        results = []
        before, after, ahead = job.before, job.after, job.ahead
        for index, skill in enumerate(skills):
            rest = skills[index + 1 :]
            job.before, job.after, job.ahead = [*before, *skills[:index]], [*rest, *after], [*rest, *ahead]
            job.progress(index, len(skills) if len(skills) > 1 else 0)
            results.append((yield from call(skill)))
        self.set_progress(job.shown.total, job.shown.total)
        self.result = "; ".join(filter(None, results))

    def _skills(self, ctx: Any, saved: Checkpoint) -> Sequence[Step]:
        repertoire = ctx.conscious.repertoire
        if not callable(self.what):
            return _read(self.what, repertoire.parse)
        assert isinstance(saved, SkillCall)
        if saved.steps and all(map(repertoire.can_load, saved.steps)):
            return [repertoire.load(data) for data in saved.steps]
        try:  # What it makes may rest on a model's answer, so a bad argument is a failure and not a bug.
            skills = _read(self.what(ctx), repertoire.parse)
        except ValidationError as error:
            raise Impossible(complaint(error)) from None
        except Unclear as unclear:
            raise Impossible(str(unclear)) from None
        if all(repertoire.admit(type(skill)) for skill in skills):
            saved.steps = [skill.dump() for skill in skills]
        return skills

    def _foreseen(self, ctx: Any) -> Sequence[Step]:
        """The skills that it runs. A function is taken to make what it made the last time."""
        if not (self._latest or callable(self.what)):
            with suppress(SapwoodError):  # It says so when its own turn comes.
                self._latest = _read(self.what, ctx.conscious.repertoire.parse)
        return self._latest

    def _caller(self) -> "Do[Any] | None":
        return next((node for node in ancestors(self) if isinstance(node, Do)), None)

    def _path(self) -> str:
        """What tells this node from every other in its tree, in this run and the next."""
        return "/".join([*(_numbered(node) for node in [self, *ancestors(self)][::-1]), self._key])


@script
def call(skill: Orders) -> Script[str]:
    """Run a skill from a script, as a child node with notes of its own. Returns its line for a report."""
    node: Do = Do(skill)
    yield from branch(node)
    return node.result


def _numbered(node: Behaviour) -> str:
    """A routine's children come and go, so they have no lasting number."""
    siblings = [node] if node.parent is None or isinstance(node.parent, Routine) else node.parent.children
    return f"{node.name}#{[each for each in siblings if each.name == node.name].index(node)}"


def _read(what: object, parse: Callable[[str], list[Step]]) -> Sequence[Step]:
    if isinstance(what, str):
        return parse(what)
    skills: list[Any] = list(what) if isinstance(what, list | tuple) else [what]
    for skill in skills:
        if not isinstance(skill, Step):
            fix = (
                f"make one, as in {skill.__name__}(...)" if isinstance(skill, type) else "give a Step or text"
            )
            raise SapwoodError(f"Do runs a skill or an order, and {skill!r} is neither; {fix}.")
    return skills


def _name_of(what: Orders | Callable[[Any], Orders]) -> str:
    if isinstance(what, str):
        return what
    if callable(what) and not isinstance(what, type):
        return getattr(what, "__name__", "<lambda>").replace("<lambda>", "do").replace("_", " ")
    return ", then ".join(map(str, _read(what, lambda _: [])))
