"""Standing jobs: orders that are kept, and carried out whenever their condition comes to hold."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from py_trees.behaviour import Behaviour

from sapwood.behaviours.conscious.orders.clauses import Unclear
from sapwood.behaviours.conscious.plans.do import Do
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.report import outcome, sentence
from sapwood.behaviours.conscious.plans.resuming import STANDING, is_a_job
from sapwood.behaviours.conscious.plans.step import Impossible, Step
from sapwood.behaviours.conscious.plans.trigger import Trigger
from sapwood.mind.privacy import EVERYONE, confidant_of
from sapwood.mind.tasks import State, Task, Urgency
from sapwood.trees import Condition, Priority, Steps

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious
    from sapwood.behaviours.conscious.context import CoreContext

MOST_JOBS = 32

# All in ticks.
_GLANCE = 40
_AFTER_BEING_SET = 20
_BETWEEN_RUNS = 200  # so that a condition which flickers is no nuisance
_AFTER_AN_ORDER = 200  # before a chore, in case another order follows
_AFTER_A_STOP, _AFTER_BEING_STOPPED = 600, 6000
_FIRST_REST, _LONGEST_REST = 1200, 12_000
_OVERTIME = 160  # for which an endless step outlasts its condition

_LOOKING, _OWNED_UP = "looking", "said that a job waits"

Manner = Literal["when", "every", "steady"]
"""A job runs once if its condition holds; or once for each time, even late; or for as long as it holds."""


class StandingJob(Struct, frozen=True):
    """A job as it is stored. Times are the memory's `age`."""

    version: Literal[1]
    number: int
    text: str
    manner: Manner
    trigger: dict[str, Any]
    steps: list[dict[str, Any]]
    requester: str
    by_program: bool  # so that it is no owner's, and stays whoever they are
    confidant: str
    memo: dict[str, Any]  # of the task that set it, which knows what "here" was

    spent: bool = False  # it has run since its condition came to hold
    owed: bool = False
    failures: int = 0
    trouble: str = ""
    rests_until: int = 0
    broken_off: tuple[list[dict[str, Any]], int] | None = None  # the plan that failed, and at which step


@dataclass(slots=True)
class _Watch:
    """A job, and what is known of it in this run of the program. With no `trigger` it cannot run."""

    job: StandingJob
    trigger: Trigger | None
    steps: Sequence[Step] = ()
    task: Task | None = None
    degree: float = 0  # by how much its condition held as its run began
    seen: float = math.inf  # and when it was last asked
    looked: float = -math.inf
    held: int = 0  # when its condition last did


def owner_of(conscious: "Conscious", requester: str) -> str | None:
    """An owner's name as it is now spelt, which may have changed since they asked."""
    return next((name for name in conscious.owners if name.casefold() == requester.casefold()), None)


def check_owner(job: Job) -> None:
    if not job.trusted or (job.task is not None and job.task.priority is Urgency.GOAL):
        raise Impossible("only an owner can ask for that")


class StandingJobs:
    """An agent's `standing`. Each run of a job is a quiet task in the background, and so outlasts a crash."""

    def __init__(self, ctx: "CoreContext[Any]") -> None:
        self.due: float = math.inf
        """The tick on which `look_over` is next to be called."""
        self.on_change: list[Callable[[], None]] = []
        self._ctx, self._conscious, self._tasks = ctx, ctx.conscious, ctx.mind.tasks
        self._memory = ctx.mind.memory
        self._shelf = self._memory.shelf("standing jobs", StandingJob, 4 * MOST_JOBS)
        self._watches: dict[int, _Watch] = {}
        self._changed = False
        self._still_until = self._chores_from = 0
        self._memory.on_restored.insert(0, self._restore)
        self._tasks.listeners.append(self._follow)
        self._conscious.on_control.append(self._controlled)
        self._stopped: int | None = None

    def __iter__(self) -> Iterator[StandingJob]:
        return iter([watch.job for watch in self._watches.values()])

    def __len__(self) -> int:
        return len(self._watches)

    def steps(self, manner: Manner) -> list[Step]:
        """What all the jobs of a manner do."""
        return [step for each in self._watches.values() if each.job.manner == manner for step in each.steps]

    def add(
        self, job: Job, text: str, manner: Manner, trigger: Trigger, steps: Sequence[Step]
    ) -> StandingJob:
        """Set a job for whoever a skill serves. If there is the very same one, that starts afresh."""
        check_owner(job)
        data, plan = trigger.dump(), [step.dump() for step in steps]
        same = next(
            (each for each in self if (each.manner, each.trigger, each.steps) == (manner, data, plan)), None
        )
        if same is None and len(self) >= MOST_JOBS:
            raise Impossible(f'I have {MOST_JOBS} jobs, which is the most; say "jobs", and cancel one')
        number = same.number if same else max(self._watches, default=0) + 1
        by_program = owner_of(self._conscious, job.requester) is None
        memo = dict(job.task.memo) if job.task else {}
        spent = (manner == "every" or trigger.is_news) and bool(trigger.holds(self._ctx))
        whose = job.requester, by_program, confidant_of(job.task)
        added = StandingJob(1, number, text, manner, data, plan, *whose, memo, spent)
        watch = self._watches.setdefault(number, _Watch(added, trigger, steps))
        self._shelf[str(number)] = watch.job = added
        watch.seen = trigger.holds(self._ctx) if spent else 0
        self._still_until = self._chores_from = self._memory.age + _AFTER_BEING_SET
        self._touch()
        return added

    def cancel(self, number: int, why: str = "its job was cancelled") -> None:
        watch = self._watches.pop(number)
        del self._shelf[str(number)]
        self._touch()
        if watch.task is not None:
            self._tasks.end(watch.task, State.DROPPED, why)

    def state_of(self, job: StandingJob) -> str:
        """What a list should add about a job; nothing if it is only waiting."""
        watch = self._watches[job.number]
        if watch.trigger is None:
            return "I no longer know its condition or its skills"
        return f"it last failed: {job.trouble}" if job.trouble else ""

    def subtree(self) -> Behaviour | None:
        """Each job as its condition and then its steps."""
        branches = []
        for watch in self._watches.values():
            job, trigger = watch.job, watch.trigger
            nodes: list[Behaviour] = [Condition(str(trigger), trigger.holds)] if trigger else []
            branches.append(Steps[Any](_title(job), [*nodes, *map(Do[Any], watch.steps)]))
            branches[-1].feedback_message = self.state_of(job)
        return Priority[Any]("standing jobs", branches) if branches else None

    def look_over(self) -> None:
        """Ask every condition, and start the first job that is due if nothing else waits."""
        ctx, now = self._ctx, self._memory.age
        self.due = ctx.tick + _GLANCE if self._watches else math.inf
        due, chores = [], []
        for watch in list(self._watches.values()):
            if watch.trigger is None:
                continue
            job, degree = watch.job, self._ask(watch, watch.trigger)
            if watch.trigger.is_news and degree > watch.seen:
                job = self._note(watch, spent=False)
            watch.seen = degree
            if degree:
                watch.held = now
                if job.manner == "every" and not (job.spent or job.owed):
                    job = self._note(watch, owed=True)
            elif job.spent or job.broken_off:
                job = self._note(watch, spent=False, broken_off=None)
            if watch.task is not None:
                self._oversee(watch, watch.trigger, watch.task, now)
            elif now >= job.rests_until:
                if job.manner != "steady" and (job.owed or (degree and not job.spent)):
                    due.append((watch, degree))
                elif (degree and job.manner == "steady") or watch.trigger.look(ctx, now - watch.looked):
                    chores.append((watch, degree))
        if (due or chores) and now >= self._still_until and not self._tasks.paused:
            self._start_one(due, chores, now)
        if self._changed:
            self._changed = False
            for listener in self.on_change:
                listener()

    def _ask(self, watch: _Watch, trigger: Trigger) -> float:
        try:
            return trigger.holds(self._ctx)
        except Exception as error:  # It may be a user's, and must not stop the agent for good.
            if self._memory.age >= watch.job.rests_until:
                self._fail(watch, f"I couldn't tell whether it is time: {error!r}")
            return 0

    def _start_one(
        self, due: list[tuple[_Watch, float]], chores: list[tuple[_Watch, float]], now: int
    ) -> None:
        """An order comes before any job, and a job whose moment has come before a chore.

        A "when" is an errand like any other to an order that `resumes`, such as following.
        """
        ahead = [task for task in self._tasks.pressing if task.physical and not self._can_wait(task)]
        orders = [task for task in ahead if not self._is_a_chore(task)]
        if due and not orders:
            return self._run(*due[0])
        if orders and all(task.background and not is_a_job(task) for task in orders):
            for watch, degree in due:
                if watch.job.manner == "when" and not any(step.endless for step in watch.steps):
                    return self._run(watch, degree, max(task.priority for task in orders))
        if len(orders) == 1 and orders[0] is self._tasks.primary and self._conscious.gives_way():
            self._own_up(orders[0], [watch.job for watch, degree in due + chores if degree or watch.job.owed])
        if ahead or now < self._chores_from:
            return None
        for watch, degree in sorted(chores, key=lambda chore: chore[0].looked):
            if watch.trigger is not None and watch.trigger.suits_chores(self._ctx):
                if degree and watch.job.manner == "steady":
                    return self._run(watch, degree)
                if look := watch.trigger.look(self._ctx, now - watch.looked):
                    return self._begin(watch, [look.dump()], tags={_LOOKING: ""})
        return None

    def _own_up(self, order: Task, waiting: Sequence[StandingJob]) -> None:
        """Say once that an order with no end keeps a job waiting."""
        if waiting and _OWNED_UP not in order.memo:
            order.memo[_OWNED_UP] = True
            news = f'Job {waiting[0].number} is due, and waits until you say "stop".'
            self._conscious.voice.say(news, waiting[0].confidant or confidant_of(order) or None)

    def _run(self, watch: _Watch, degree: float, priority: Urgency = Urgency.LOW) -> None:
        job, watch.degree = watch.job, degree
        self._note(watch, spent=bool(degree) and job.manner != "steady", owed=False, broken_off=None)
        if degree or not any(step.endless for step in watch.steps):  # It is too late for those.
            self._begin(watch, *(job.broken_off or (job.steps, 0)), tags={}, priority=priority)

    def _begin(
        self,
        watch: _Watch,
        steps: list[dict[str, Any]],
        at: int = 0,
        *,
        tags: dict[str, str],
        priority: Urgency = Urgency.LOW,
    ) -> None:
        job = watch.job
        requester = owner_of(self._conscious, job.requester) or job.requester
        task = Task(_title(job), requester, priority, quiet=True, background=True, trusted=job.by_program)
        task.steps, task.position, task.memo = list(steps), at, dict(job.memo)
        task.whisper, task.tags = job.confidant != EVERYONE, {STANDING: str(job.number), **tags}
        try:
            self._conscious.steps(task)
        except Unclear:
            self._fail(watch, "I no longer have the skill for it")
        else:
            self._tasks.add(task)

    def _oversee(self, watch: _Watch, trigger: Trigger, task: Task, now: int) -> None:
        if self._is_a_chore(task) and not trigger.suits_chores(self._ctx):
            self._tasks.end(task, State.DROPPED, "it can wait")
        elif now - watch.held > _OVERTIME and self._can_wait(task):
            task.steps = list(task.steps)  # so that the plan is compiled again
            self._tasks.finish_step(task)

    def _can_wait(self, task: Task) -> bool:
        if STANDING in task.tags and task.planned and not task.paused:
            return self._conscious.steps(task)[task.position].endless
        return task.priority is Urgency.GOAL

    def _is_a_chore(self, task: Task) -> bool:
        watch = self._watch_of(task)
        return (
            watch is not None and not task.paused and (_LOOKING in task.tags or watch.job.manner == "steady")
        )

    def _watch_of(self, task: Task) -> _Watch | None:
        number = task.tags.get(STANDING, "")
        return self._watches.get(int(number)) if number.isdecimal() else None

    def _follow(self, task: Task) -> None:
        watch, now = self._watch_of(task), self._memory.age
        if watch is None:
            if STANDING in task.tags and task.open:
                self._tasks.end(task, State.DROPPED, "its job is gone")
            elif self._watches and not task.open and not all(s.instant for s in self._conscious.steps(task)):
                self._chores_from = now + _AFTER_AN_ORDER
        elif task.open:
            watch.task, watch.held = task, watch.held or now
        else:
            watch.task, watch.looked = None, now
            self._ended(watch, task, now)
            self.due = min(self.due, self._ctx.tick + 1)

    def _ended(self, watch: _Watch, task: Task, now: int) -> None:
        job, ran = watch.job, _LOOKING not in task.tags
        if task.state is State.BLOCKED:
            self._fail(watch, outcome(task, self._conscious.steps(task)))
            if ran and job.manner != "steady":
                self._note(
                    watch, spent=False, broken_off=(task.steps, task.position) if task.planned else None
                )
        elif task.state is not State.DONE:
            self._stopped = job.number if task.reason.endswith("said stop") else None
        elif watch.trigger is not None:
            degree = self._ask(watch, watch.trigger)
            if ran or not degree:
                self._note(watch, failures=0, trouble="")
            if ran:
                again = 0 < degree < watch.degree
                self._note(watch, spent=job.spent and not again, rests_until=now + _BETWEEN_RUNS)

    def _fail(self, watch: _Watch, report: str) -> None:
        job = watch.job
        rest = min(_FIRST_REST * 2 ** min(job.failures, 8), _LONGEST_REST)
        trouble = report.rstrip(".")
        self._note(watch, failures=job.failures + 1, trouble=trouble, rests_until=self._memory.age + rest)
        if not job.failures:
            news = (
                f"{sentence(f'{trouble} (job {job.number})')} I will try again now and then, without a word."
            )
            self._conscious.voice.say(news, job.confidant or None)
            self._ctx.mind.experience("failure", f"For {job.requester}: {report}", confidant=job.confidant)

    def _controlled(self, word: str) -> None:
        now, number, self._stopped = self._memory.age, self._stopped, None
        if word == "resume":
            self._still_until = 0
        elif word == "stop" and number is None:
            self._still_until = max(self._still_until, now + _AFTER_A_STOP)
        elif word == "stop":
            self._still_until = now + _AFTER_BEING_STOPPED
            self._conscious.voice.say(
                f'My jobs go on in five minutes, or on "resume". "cancel job {number}" ends that one.'
            )

    def _note(self, watch: _Watch, **changes: Any) -> StandingJob:
        job = replace(watch.job, **changes)
        self._changed |= job.trouble != watch.job.trouble
        self._shelf[str(job.number)] = watch.job = job
        return job

    def _touch(self) -> None:
        self._changed, self.due = True, 0
        self._memory.save_within(1)

    def dismiss(self) -> None:
        """Cancel the jobs of anyone who is no longer an owner."""
        for job in self:
            if not job.by_program and owner_of(self._conscious, job.requester) is None:
                self.cancel(job.number, f"{job.requester} is no longer my owner")

    def _restore(self) -> None:
        repertoire = self._conscious.repertoire
        kinds = {each.__name__: each for skill in repertoire for each in getattr(skill, "triggers", ())}
        for key, job in sorted(self._shelf.items(), key=lambda entry: entry[1].number):
            if key != str(job.number):
                del self._shelf[key]
                self._memory.lose(f"standing job {key}")
                continue
            try:
                trigger = kinds[job.trigger["kind"]].model_validate(job.trigger["fields"])
                self._watches[job.number] = _Watch(job, trigger, [*map(repertoire.load, job.steps)])
            except (KeyError, TypeError, ValueError):  # It is kept, for a run that has the skill again.
                self._watches[job.number] = _Watch(job, None)
                self._conscious.voice.say(f"I cannot do job {job.number}: {self.state_of(job)}.")
        if self._watches:
            self._changed, self.due = True, 0
            self.dismiss()


def _title(job: StandingJob) -> str:
    return f"job {job.number}: {job.text}"
