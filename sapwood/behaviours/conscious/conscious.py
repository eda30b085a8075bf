"""Where heard lines become tasks, and tasks are seen through to a report."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from cachetools import LRUCache

from sapwood.behaviours.conscious.orders.clauses import NoOrder, Unclear
from sapwood.behaviours.conscious.orders.instants import Instants
from sapwood.behaviours.conscious.orders.listener import Line, Listener
from sapwood.behaviours.conscious.orders.owners import Owners
from sapwood.behaviours.conscious.orders.phrasebook import Phrasebook
from sapwood.behaviours.conscious.orders.status import status
from sapwood.behaviours.conscious.plans import report
from sapwood.behaviours.conscious.plans.branches import Branches
from sapwood.behaviours.conscious.plans.consent import Consent
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.repertoire import Repertoire
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.behaviours.conscious.team.hearing import Hearing
from sapwood.behaviours.conscious.team.mates import Mates
from sapwood.behaviours.conscious.team.sharing import Sharing
from sapwood.behaviours.conscious.voice import Voice
from sapwood.mind.inbox import Inbox
from sapwood.mind.privacy import EVERYONE, confidant_of, may_hear_of
from sapwood.mind.tasks import MOST_OPEN, State, Task, Tasks, Urgency

__all__ = ["Conscious", "Line"]


class Conscious:
    """Takes orders from `owners` and turns them into `tasks`. A model joins in through three hooks."""

    def __init__(
        self,
        name: str,
        tasks: Tasks,
        repertoire: Repertoire,
        send: Callable[[str, str | None], object],
        owners: Iterable[str] = (),
        inbox: Inbox | None = None,
    ) -> None:
        self.name = name
        self.tasks = tasks
        self.journal = tasks.journal
        self.repertoire = repertoire
        self.voice = Voice(self._speak, self.journal)
        self.roll = Owners(owners, tasks)
        self.instants = Instants(self)
        self.consent = Consent(name, self.journal)

        self.branches = Branches()
        """The tree's own work. An agent's core points it at the tree."""
        self.reflex: str | None = None
        """The reflex that holds the body."""
        self.job: Job | None = None
        """That of the skill which last began at the top of a plan or a branch. See `in_hand`."""

        self.fallback: Callable[[Line], bool] = lambda line: False
        """Given each line that is not an owner's direct order; returns whether it will deal with it."""
        self.planner: Callable[[Task], bool] = lambda task: False
        """Returns whether it will plan `task.request`, and then `assign` the steps or end the task."""
        self.rescuers: list[Callable[[Task, str], bool]] = []
        """Given a task and why it cannot go on, in turn. One that returns True has changed its plan."""
        self.on_control: list[Callable[[str], None]] = []
        """Told of each "stop", "pause" and "resume"."""
        self.status_lines: list[Callable[[], str]] = []
        """Each adds a sentence, or nothing, to the answer to "status"."""

        self._send = send
        self._listener = Listener(self)
        self._loaded: LRUCache[Task, tuple[object, list[Step]]] = LRUCache(MOST_OPEN)
        tasks.listeners.append(self._follow)
        self.team = Mates(name, inbox or Inbox())
        self.sharing = Sharing(self, self.team)
        self.hearing = Hearing(self, self.team, self.sharing)

    def tick(self) -> None:
        """Call this every tick, after the tree."""
        self.branches.observe(reflex=self.reflex is not None)
        self.tasks.expire()
        self.roll.check()
        self.voice.tick()

    @property
    def owners(self) -> list[str]:
        return self.roll.names

    @owners.setter
    def owners(self, names: Iterable[str]) -> None:
        self.roll.names[:] = names

    @property
    def working(self) -> bool:
        """Whether a task or a branch of the tree's own has the body, or would have but for a reflex."""
        return self.tasks.primary is not None or self.branches.current is not None

    def in_hand(self) -> list[Job]:
        """The job of the skill at work, even under a reflex, and those of the skills that it is calling."""
        job, task = self.job, self.tasks.primary
        if job is None or not (task and job.notes is task.notes if job.task else self.branches.current):
            return []
        jobs = [job]
        while job := job.inner:
            jobs.append(job)
        return jobs

    def upcoming(self) -> Iterator[tuple[Step, bool]]:
        """Every skill that is yet to end, and whether it is the one whose turn has come."""
        for task in self.tasks.open:
            for index, step in enumerate(self.steps(task)[task.position :]):
                yield step, not index
        for job in self.in_hand():
            if job.skill and not (job.task and job is self.job):
                yield job.skill, True
            for step in job.ahead:
                yield step, False

    def gives_way(self) -> bool:
        """Whether the step in hand has no end of its own, so that a new order need not wait."""
        primary = self.tasks.primary
        return primary is not None and primary.planned and self.steps(primary)[primary.position].endless

    def is_owner(self, name: str) -> bool:
        return name in self.roll

    def hearer(self, text: str) -> str | None:
        """Whom the task at work must whisper a text to. A plan that came of a whisper says aloud only what
        was dictated."""
        task = self.tasks.primary
        if task is None or self.reflex or "planned" not in task.tags:
            return None
        dictated = task.priority is not Urgency.GOAL and text.casefold().strip(".!?") in task.text.casefold()
        return None if dictated else confidant_of(task) or None

    def hear(self, line: Line, *, only_listener: bool = False) -> None:
        """Act on a chat line. Only an owner's can become an action.

        In a team the line is left to another member if it is theirs, unless this is its `only_listener`.
        """
        if self.team.members:
            self.hearing.hear(line, self._listener.hear, only_listener=only_listener)
        else:
            self._listener.hear(line)

    def use_phrasebook(self, phrasebook: Phrasebook) -> None:
        """Read orders with a game's own wordings."""
        self.repertoire.grammar.phrasebook = phrasebook
        for kind in phrasebook.kinds:
            self.repertoire.admit(kind)

    def control(self, word: str, by: str, before: Task | None = None, *, audience: str = EVERYONE) -> str:
        """Carry out "stop", "pause" or "resume" for `by`, or answer "status" or "help". Returns the reply.

        A stop that is part of a request spares that request, `before`, and any later one.
        """
        if word in ("status", "help"):
            return self.status(audience) if word == "status" else self._help()
        if word == "stop":
            dropped, branch = self.tasks.drop_all(f"{by} said stop", before), self.branches.stop()
            reply = "Stopped." if dropped else "Stopped; I had no task."
            if branch is not None:
                reply = f'Stopped "{branch.name}". Say "resume" to start it again.'
        elif word == "pause":
            self.tasks.pause()
            self.branches.pause()
            reply = 'Paused. Say "resume" to go on.'
        else:
            held = self.branches.held or any(task.paused for task in self.tasks.open)
            if (task := self.tasks.primary) and self.gives_way() and self.tasks.waiting:  # as after "stay"
                held = True
                self.tasks.end(task, State.DROPPED, f"{by} said resume")
            reply = "Resuming." if held else "Nothing is paused."
            self.branches.resume()
            self.tasks.resume()
        for listener in self.on_control:
            listener(word)
        return reply

    def status(self, audience: str = EVERYONE) -> str:
        """What is being done and what waits, in words that give away no one else's whisper."""
        primary = self.tasks.primary
        steps = self.steps(primary) if primary else []
        lines = [status(self.tasks, steps, self.branches, self.in_hand(), audience)]
        if may_hear_of(audience, primary):  # These may say where the errand has led.
            lines += [line() for line in self.status_lines]
        return " ".join(filter(None, lines))

    def steps(self, task: Task) -> list[Step]:
        """A task's whole plan. Those before `task.position` are finished."""
        known = self._loaded.get(task)
        if known is None or known[0] is not task.steps:
            known = self._loaded[task] = task.steps, [self.repertoire.load(data) for data in task.steps]
        return known[1]

    def assign(self, task: Task, steps: Iterable[Step]) -> None:
        """Make `steps` the rest of a task's plan. With none, it waits for another `assign`."""
        self.tasks.plan(task, [step.dump() for step in steps])

    def pursue(self, task: Task, parts: Sequence[str]) -> None:
        """Make prose the rest of a task's plan: direct orders where a part parses, else the planner's."""
        steps: list[Step] = []
        for index, part in enumerate(parts):
            try:
                steps += self.repertoire.grammar.parse(part, task.behalf or task.requester)
            except Unclear as unclear:
                if steps:
                    task.later = list(parts[index:])
                    return self.assign(task, steps)
                task.request, task.later = part, list(parts[index + 1 :])
                self.assign(task, [])
                why = "I have no model, and it is not a direct order"
                return self._ask_planner(task, why if isinstance(unclear, NoOrder) else str(unclear))
        task.later = []
        if not steps:
            return self.tasks.finish(task)
        return self.assign(task, steps)

    def restore(self, saved: Iterable[Task]) -> None:
        """Take back the open tasks of an earlier run, dropping any whose owner or skills are gone."""
        saved = list(saved)
        self.tasks.restore(saved)
        for task in saved:
            try:
                self.steps(task)
            except Unclear as unclear:
                task.steps, task.position = [], 0
                self.tasks.end(task, State.BLOCKED, f"I no longer have the skill. {unclear}")
        self.roll.wake(saved)
        for task in saved:
            if not task.open or task.planned:
                continue
            if task.revisions:  # its words, read afresh as an order, would repeat the finished steps
                self._ask_planner(task, "I was stopped while thinking of another way")
            else:
                self.pursue(task, [task.request, *task.later])

    def fail(self, task: Task, reason: str) -> None:
        """A task cannot go on as planned: let a rescuer change the plan, or else block it."""
        if not task.open:
            return
        step = self.steps(task)[task.position] if task.planned else None
        self.journal.note("step", f"failed: {step or task.request} ({reason})", task.cause, task=task.id)
        if not any(rescue(task, reason) for rescue in self.rescuers):
            self.tasks.end(task, State.BLOCKED, reason)

    def _ask_planner(self, task: Task, or_else: str) -> None:
        if task.open and not self.planner(task):
            self.fail(task, or_else)

    def _speak(self, text: str, to: str | None) -> None:
        if to is not None and self.roll.is_impersonated(to):
            self.journal.note("mind", f"a whisper to {to} was not sent, since someone else has that name")
        else:
            self._send(text, to)

    def _help(self) -> str:
        return (
            f"I understand: {self.repertoire.help()}, stop, pause, resume, status, help ORDER. "
            'Join orders with "then".'
        )

    def _follow(self, task: Task) -> None:
        if not task.open and not task.quiet:
            self.voice.say(report.outcome(task, self.steps(task)), confidant_of(task) or None, task.cause)
