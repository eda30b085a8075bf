"""A team's task is in every member's queue. Whichever member moves it on tells the rest, so none is vital."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cachetools import FIFOCache
from msgspec import Struct
from msgspec.structs import replace

from sapwood.behaviours.conscious.orders.clauses import Unclear
from sapwood.behaviours.conscious.plans.resuming import STANDING, TEAM_CHORE
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.behaviours.conscious.team.mates import Mates, Roster
from sapwood.mind.checkpoints import Progress
from sapwood.mind.privacy import confidant_of
from sapwood.mind.tasks import MOST_REMEMBERED, State, Task

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.conscious import Conscious

SHARED = "team task"
"""The tag of a shared task, which holds the name by which every member knows it."""
AT_WORK = "at work on"
"""The pin that says which step of which task a member can be counted on for."""

_FOR_ALL = "for the team"  # in a task's memo, which a standing job hands on to each of its runs
_TAKEN_BY, _REPORTED, _REVISION = "team order taken by", "team order reported", "team plan"
_OWN_TAGS = STANDING, TEAM_CHORE
_HOLDS, _DOING = "has tasks", "doing"
_TO_BEGIN, _TO_COME_BACK = 100, 300  # ticks after which the others go on without a member


class Copy(Struct, frozen=True):
    """A shared task as one member has it. Once it has ended, `teller` makes the report."""

    task: Task
    teller: str = ""


class Sharing:
    """An agent's `conscious.sharing`."""

    def __init__(self, conscious: "Conscious", team: Mates) -> None:
        self.age: Callable[[], int] = lambda: conscious.journal.tick
        """A count that does not start again with a restart, so that no two tasks get one name."""
        self.rank: Callable[[Step, str], float] = lambda skill, name: 0
        """How fit a member is to do a step alone; the lowest is the fittest. A game may set it."""
        self.taking_part = False
        """Whether the step of a shared task has the body."""
        self._conscious, self._tasks, self._team = conscious, conscious.tasks, team
        self._newer_than: int | None = None  # while it acts for all: the id of the last task before that
        self._adopting = ""  # the task that is being brought into line with another's
        self._changed: dict[Task, None] = {}
        self._told: dict[str, Task] = {}  # as each open one was last sent or received
        self._authors: dict[str, str] = {}
        self._ended: FIFOCache[str, Copy | None] = FIFOCache(MOST_REMEMBERED)  # None: it only left
        self._step, self._counts_until = "", 0
        self._tasks.listeners.insert(0, self._follow)  # before the report is made
        conscious.on_control.append(self._pass_on)
        conscious.status_lines.append(self.what_the_others_do)
        team.before_sending.append(self._tell)
        team.on_roster.append(self._catch_up)
        team.on("task", Copy, self._adopt)
        team.on("control", str, self._obey)

    def is_shared(self, task: Task | None) -> bool:
        return bool(self._team.members) and task is not None and SHARED in task.tags

    def taken_by(self, task: Task) -> str:
        """The member that was given the order."""
        return task.tags[_TAKEN_BY]

    def step_of(self, task: Task) -> str:
        """A name for a shared task's current step, which is the same in every member."""
        return f"{task.tags[SHARED]}/{task.tags[_REVISION]}.{task.position}"

    def share(self, task: Task) -> None:
        """Make a task that has yet to be added the team's."""
        task.memo[_FOR_ALL] = True

    def is_for_all(self, task: Task) -> bool:
        return _FOR_ALL in task.memo

    @contextmanager
    def for_all(self, applies: bool = True) -> Iterator[None]:
        """Meanwhile a new task is the team's, and a stop, a pause or a cancellation holds for everyone."""
        outer = self._newer_than
        if applies and self._team.members:
            self._newer_than = max((task.id for task in self._tasks), default=0)
        try:
            yield
        finally:
            self._newer_than = outer

    def _follow(self, task: Task) -> None:
        if not self._team.members or task.tags.get(SHARED) == self._adopting:
            return
        if self._newer_than is not None and task.id > self._newer_than:
            self.share(task)
        if SHARED not in task.tags and self.is_for_all(task) and task.open and task.physical:
            me = self._team.name
            task.tags |= {SHARED: f"{me} {self.age()} {task.id}", _TAKEN_BY: me, _REVISION: "0"}
            task.tags |= {} if task.quiet else {_REPORTED: ""}
        if SHARED in task.tags and task.open:
            self._changed[task] = None
        elif SHARED in task.tags:
            self._end(task)

    def _end(self, task: Task) -> None:
        """A member that is called away leaves the task to the others. Any other end is everyone's."""
        name, team = task.tags[SHARED], self._team
        steps = self._conscious.steps(task)
        is_a_post = bool(steps) and steps[min(task.position, len(steps) - 1)].endless
        leaves = is_a_post or task.state is State.DROPPED
        if leaves and self._newer_than is None and STANDING not in task.tags:
            self._ended[name] = None
            self._told.pop(name, None)
            return
        taker = self.taken_by(task)
        teller = taker if name in team.pinned(_HOLDS, list[str]).get(taker, ()) else team.name
        self._close(task, copy := Copy(_bare(task), teller))
        team.send("task", copy)

    def _close(self, task: Task, copy: Copy) -> None:
        task.quiet = _REPORTED not in task.tags or copy.teller != self._team.name
        self._forget(copy)

    def _forget(self, copy: Copy) -> None:
        name = copy.task.tags[SHARED]
        self._ended[name] = Copy(copy.task)
        self._told.pop(name, None)
        self._authors.pop(name, None)
        self._team.unpin(lambda key: key.startswith(f"{name}/"))

    def _tell(self) -> None:
        team, now, primary = self._team, self._conscious.journal.tick, self._tasks.primary
        for task in [task for task in self._changed if not self._is_done_at_once(task)]:
            del self._changed[task]
            if task.open:
                self._send(task)
        step = self.step_of(primary) if primary and primary.planned and self.is_shared(primary) else ""
        if self.taking_part or step != self._step:
            self._step, self._counts_until = step, now + (_TO_COME_BACK if self.taking_part else _TO_BEGIN)
        team.pin(AT_WORK, step if step and now < self._counts_until else None)
        team.pin(_HOLDS, list(self._told) or None)
        team.pin(
            _DOING, (primary.progress.note or "working") if primary and not confidant_of(primary) else None
        )

    def _is_done_at_once(self, task: Task) -> bool:
        """A step that needs no body is done by this member before the others hear of it."""
        step = self._conscious.steps(task)[task.position] if task.open and task.planned else None
        return step is not None and step.instant and not step.stance

    def _send(self, task: Task) -> None:
        name = task.tags[SHARED]
        told = self._told.get(name)
        replanned = told is not None and (told.steps, told.revisions) != (task.steps, task.revisions)
        if replanned:
            task.tags[_REVISION] = str(int(task.tags[_REVISION]) + 1)
        if told is None or replanned or told.position != task.position:
            self._note(task, self._team.name)
            self._team.send("task", Copy(self._told[name]))

    def _note(self, task: Task, author: str) -> None:
        name, step = task.tags[SHARED], self.step_of(task)
        self._told[name], self._authors[name] = _bare(task), author
        self._team.unpin(lambda key: key.startswith(f"{name}/") and not key.startswith(f"{step} "))

    def _adopt(self, sender: str, copy: Copy) -> None:
        theirs, name = copy.task, copy.task.tags[SHARED]
        task = next((each for each in self._tasks.open if each.tags.get(SHARED) == name), None)
        if task is None and not theirs.open:
            return self._forget(copy)
        if task is None and name in self._ended:
            if ended := self._ended[name]:  # The sender was away when it ended.
                self._team.send("task", ended, sender)
            return None
        if task is not None and theirs.open and _version(theirs) <= _version(task):
            return None
        try:
            for step in theirs.steps:
                self._conscious.repertoire.load(step)
        except Unclear as unclear:
            self._conscious.journal.note("task", f"left to the others: {theirs.text} ({unclear})")
            return self._tasks.end(task, State.DROPPED, str(unclear)) if task else None
        self._adopting = name
        try:
            return self._update(task, sender, copy) if task else self._join(sender, theirs)
        finally:
            self._adopting = ""

    def _join(self, sender: str, theirs: Task) -> None:
        task = replace(theirs, state=State.QUEUED, reason="", quiet=True, ttl=None, started=False)
        task.trusted = theirs.trusted or not self._conscious.owners
        if task.tags.pop(STANDING, None) is not None:
            task.tags[TEAM_CHORE] = ""
        self._note(task, sender)
        self._tasks.add(task)

    def _update(self, task: Task, sender: str, copy: Copy) -> None:
        theirs = copy.task
        task.steps, task.position, task.results = theirs.steps, theirs.position, theirs.results
        task.request, task.later, task.revisions = theirs.request, theirs.later, theirs.revisions
        own = {tag: value for tag, value in task.tags.items() if tag in _OWN_TAGS}
        task.tags = {tag: value for tag, value in theirs.tags.items() if tag not in _OWN_TAGS} | own
        if theirs.open:
            self._note(task, sender)
            self._tasks.plan(task, theirs.steps[theirs.position :])
        else:
            self._close(task, copy)
            self._tasks.end(task, theirs.state, theirs.reason)

    def _catch_up(self, former: Roster) -> None:
        """Tell whoever has come back, and take over the planning from whoever has gone."""
        team = self._team
        for task in [task for task in self._tasks.open if SHARED in task.tags]:
            name = task.tags[SHARED]
            author = self._authors.get(name, team.name)
            if not task.planned and author not in team.present and team.name in team.present[:1]:
                self._conscious.pursue(task, [task.request, *task.later])
            elif set(team.present) - set(former.present):
                self._told.setdefault(name, _bare(task))
                team.send("task", Copy(self._told[name]))

    def _pass_on(self, word: str) -> None:
        if self._newer_than is not None:
            self._team.send("control", word)

    def _obey(self, sender: str, word: str) -> None:
        self._conscious.control(word, next(iter(self._conscious.owners), sender))

    def what_the_others_do(self) -> str:
        team, doing = self._team, self._team.pinned(_DOING, str)
        others = (name for name in team.members if name != team.name)
        return " ".join(
            f"{name}: {doing.get(name, 'idle') if name in team.present else 'away'}." for name in others
        )


def _bare(task: Task) -> Task:
    """A copy with nothing in it of how far this member has come."""
    bare = replace(task, notes={}, failures=0, progress=Progress(), calls=[], id=0, cause=None)
    bare.tags, bare.memo, bare.results = dict(task.tags), dict(task.memo), list(task.results)
    return bare


def _version(task: Task) -> tuple[int, int]:
    return int(task.tags[_REVISION]), task.position
