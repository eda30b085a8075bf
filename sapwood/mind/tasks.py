"""What an agent has been asked to do, and in which order it does it."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum, StrEnum
from typing import Any

from cachetools import FIFOCache
from msgspec import Struct

from sapwood.mind.checkpoints import Checkpoint, Progress, SkillCall
from sapwood.mind.journal import Journal

MOST_OPEN = 256
MOST_REMEMBERED = 1000
MOST_UNFINISHED = 256

_GLANCE = 40  # ticks between two looks at what a task that is put off waits for


class State(StrEnum):
    """Where a task stands. All but the first two are final."""

    QUEUED = "queued"
    WORKING = "working"
    DONE = "done"
    BLOCKED = "blocked"
    DROPPED = "dropped"
    EXPIRED = "expired"


class Urgency(IntEnum):
    """A task's priority. One that serves the agent's own GOAL runs only while no other waits."""

    GOAL = 0
    LOW = 1
    NORMAL = 2
    HIGH = 3
    CRITICAL = 4


class Interrupt(StrEnum):
    """How a task takes over from the one in hand, which resumes afterwards."""

    FORCE = "force"  # at once
    SOFT = "soft"  # at the end of the current step
    QUEUE = "queue"  # when it has ended


class Task(Checkpoint, Struct):
    """One request, with its current step's checkpoint. It is plain data; change it through `Tasks`."""

    text: str
    requester: str
    priority: Urgency = Urgency.NORMAL
    interrupt: Interrupt = Interrupt.QUEUE
    physical: bool = True  # a mental task runs at once, beside the others
    behalf: str = ""  # whom "me" means in its steps, if not the requester
    whisper: bool = False
    quiet: bool = False  # its outcome is not reported in chat
    ttl: int | None = None  # ticks until it expires
    cause: int | None = None  # a journal id; once added, that of the task's own first entry
    tags: dict[str, str] = {}  # for whoever made the task to know it again after a restart
    trusted: bool = False  # the program itself asked for it, so it has an owner's rights
    background: bool = False  # it makes way at once for any other request, and goes on afterwards

    id: int = 0
    state: State = State.QUEUED
    reason: str = ""
    paused: bool = False
    started: bool = False

    steps: list[dict[str, Any]] = []
    position: int = 0  # the steps before this are finished
    request: str = ""  # the words that are being planned, or were last; `text` unless given
    later: list[str] = []  # parts of the request that are planned once the steps are finished
    revisions: int = 0
    results: list[str] = []
    memo: dict[str, Any] = {}  # JSON like `notes`, but kept from one step to the next

    @property
    def open(self) -> bool:
        return self.state in (State.QUEUED, State.WORKING)

    @property
    def planned(self) -> bool:
        """Whether it has a step to run. An open physical task that has none is waiting for a planner."""
        return self.position < len(self.steps)

    @property
    def reply_to(self) -> str | None:
        """Whom to whisper to about it; None for open chat."""
        return self.requester if self.whisper else None


class Tasks(Sequence[Task]):
    """The open tasks and the latest ended ones, oldest first. One physical task, the primary, has the body.

    `listeners` hear of each change of state, plan or step; `progress_listeners` of progress within a step.
    """

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.primary: Task | None = None
        self.open: list[Task] = []
        self.paused = False
        self.listeners: list[Callable[[Task], None]] = []
        self.progress_listeners: list[Callable[[Task], None]] = []
        self.unfinished: FIFOCache[str, SkillCall] = FIFOCache(MOST_UNFINISHED)
        """The skills that a tree's own nodes have begun and not ended, by the path to each node."""
        self.save_now: Callable[[], None] = lambda: None
        self.save_soon: Callable[[], None] = lambda: None
        """A mind that has a file sets these two."""
        self._all: dict[int, Task] = {}
        self._ended: deque[int] = deque()
        self._last_id = 0
        self._deadlines: dict[Task, int] = {}
        self._cutting_in: list[Task] = []  # those that have yet to interrupt the primary
        self._put_off: dict[Task, Callable[[], object]] = {}

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[Task]:
        return iter(list(self._all.values()))

    def __getitem__(self, index: Any) -> Any:
        return list(self._all.values())[index]

    @property
    def waiting(self) -> list[Task]:
        """The open physical tasks other than the primary, in the order of their turns."""
        return sorted((task for task in self.open if task.physical and task is not self.primary), key=_turn)

    @property
    def pressing(self) -> list[Task]:
        """The open tasks that are not `put_off`."""
        return [task for task in self.open if task not in self._put_off] if self._put_off else self.open

    def add(self, task: Task) -> Task:
        """Take a task on. If too many are open it is dropped at once, with that reason."""
        task.request = task.request or task.text
        if self._admit(task, "queued"):
            if task.physical:
                self.paused = self.paused and task.priority is Urgency.GOAL
                self._offer(task)
            else:
                self._set(task, State.WORKING)
        return task

    def restore(self, saved: Iterable[Task]) -> None:
        """Take back tasks that were open in an earlier run. Each goes on from its step and its notes."""
        for task in saved:
            if task.open and task.physical:
                task.state, task.cause = State.QUEUED, None
                self._admit(task, "restored")
        self._schedule()

    def plan(self, task: Task, steps: Iterable[dict[str, Any]]) -> None:
        """Replace what is left of a task's plan. With no steps, it waits for a planner again.

        A mental task that is given steps turns out to need the body, and joins the queue.
        """
        if task.open:
            task.steps = [*task.steps[: task.position], *steps]
            self._begin_step(task)
            if task.planned and not task.physical:
                task.physical, self.paused = True, False
                self._set(task, State.QUEUED)
            self._tell(task)
            self._offer(task)

    def finish_step(self, task: Task, result: str = "") -> None:
        """Move past the current step. After the last, the task is done."""
        task.position += 1
        self._begin_step(task)
        if result:
            task.results.append(result)
        if task.planned or task.later:
            self._tell(task)
            self._schedule(between_steps=True)
        else:
            self.finish(task)

    def finish(self, task: Task) -> None:
        self.end(task, State.DONE, "; ".join(task.results) or "every step is done")

    def report(self, task: Task, progress: Progress) -> None:
        if progress != task.progress:
            task.progress = progress
            self.save_soon()
            for listener in self.progress_listeners:
                listener(task)

    def end(self, task: Task, state: State, reason: str) -> None:
        """Give a task its final state. One that already has one keeps it."""
        self._close(task, state, reason)
        self._schedule()

    def drop_all(self, reason: str, before: Task | None = None) -> list[Task]:
        """Drop every open task, or those older than `before`, and return them."""
        dropped = [task for task in self.open if before is None or task.id < before.id]
        for task in dropped:
            self._close(task, State.DROPPED, reason)
        self.paused = False
        self._schedule()
        return dropped

    def pause(self) -> None:
        """Hold the open physical tasks where they are. One that is added afterwards still runs."""
        self.paused, self.primary = True, None
        for task in list(self.open):
            if task.physical and not task.paused:
                task.paused = True
                self._set(task, State.QUEUED, "paused")

    def resume(self) -> None:
        self.paused = False
        for task in list(self.open):
            if task.paused:
                task.paused = False
                self._set(task, State.QUEUED)
        self._schedule()

    def put_off(self, task: Task, until: Callable[[], object], reason: str) -> None:
        """Pass a task over `until` something holds, its step changes or the program is restarted."""
        self._put_off[task] = until
        if task is self.primary:
            self.primary = None
        self._set(task, State.QUEUED, reason)
        self._schedule()

    def expire(self) -> None:
        """End the tasks whose time is up, and take up those whose wait is over. Call it every tick."""
        if self._put_off and self.journal.tick % _GLANCE == 0:
            for task in [task for task, is_over in self._put_off.items() if is_over()]:
                del self._put_off[task]
            self._schedule()
        if self._deadlines:
            overdue = [task for task, deadline in self._deadlines.items() if deadline <= self.journal.tick]
            for task in overdue:
                self._close(task, State.EXPIRED, "its time ran out")
            if overdue:
                self._schedule()

    def superseded(self, task: Task) -> bool:
        """Whether a newer task is ready to run, so that a step with no end of its own should give way."""
        newer = (
            other for other in self.pressing if other.id > task.id and other.priority is not Urgency.GOAL
        )
        return not task.background and any(_ready(other) for other in newer)

    def _admit(self, task: Task, verb: str) -> bool:
        self._last_id = task.id = self._last_id + 1
        self._all[task.id] = task
        self.open.append(task)
        task.cause = self.journal.note(
            "task", f"{verb}: {task.text}", task.cause, task=task.id, state=task.state.value
        )
        if len(self.open) > MOST_OPEN:
            self._close(task, State.DROPPED, f"{MOST_OPEN} tasks are already waiting")
            return False
        if task.ttl is not None:
            self._deadlines[task] = self.journal.tick + task.ttl
        self._tell(task)
        return task.open

    def _offer(self, task: Task) -> None:
        interrupts = task.interrupt is not Interrupt.QUEUE and not task.started
        if interrupts and _ready(task) and task not in self._cutting_in:
            self._cutting_in.append(task)
        self._schedule()

    def _schedule(self, between_steps: bool = False) -> None:
        previous, chosen = self.primary, self._choose(between_steps)
        if chosen is previous:
            return
        self.primary = chosen
        # The others now head the queue, and do not chop up each other's work. But a soft one keeps its
        # claim on the task that it was waiting for, while a forced one comes and goes.
        keeps = chosen is not None and (chosen.started or chosen.interrupt is Interrupt.FORCE)
        soft = (task for task in self._cutting_in if task.interrupt is Interrupt.SOFT and task is not chosen)
        self._cutting_in = list(soft) if keeps else []
        if previous is not None and previous.open:
            awaited = chosen and ("a private errand" if chosen.whisper else chosen.text)
            self._set(previous, State.QUEUED, f"waiting for: {awaited}" if awaited else "")
        if chosen is not None and chosen is self.primary:  # a listener may have changed things
            chosen.started = True
            self._set(chosen, State.WORKING)

    def _choose(self, between_steps: bool) -> Task | None:
        cutting_in = self._cutting_in = [t for t in self._cutting_in if _ready(t) and t not in self._put_off]
        for task in reversed(cutting_in):
            if task.interrupt is Interrupt.FORCE:
                return task
        primary = self.primary
        if primary is not None and primary.priority is not Urgency.GOAL and not primary.background:
            if primary.interrupt is Interrupt.FORCE:  # a retreat is not split up for something lesser
                cutting_in = [t for t in cutting_in if t.priority >= primary.priority and t.id > primary.id]
            at_rest = between_steps or not primary.planned
            return min(cutting_in, key=_turn) if cutting_in and at_rest else primary
        best = min(filter(_ready, self.pressing), key=_turn, default=None)
        if best is not None and best.priority is not Urgency.GOAL:
            return best
        asked = any(task.physical and task.priority is not Urgency.GOAL for task in self.open)
        return primary or (None if asked or self.paused else best)

    def _begin_step(self, task: Task) -> None:
        task.notes, task.failures, task.progress, task.calls = {}, 0, Progress(), []
        self._put_off.pop(task, None)

    def _close(self, task: Task, state: State, reason: str) -> None:
        if not task.open:
            return
        self.open.remove(task)
        self._deadlines.pop(task, None)
        self._put_off.pop(task, None)
        if task is self.primary:
            self.primary = None
        self._ended.append(task.id)
        if len(self._ended) > MOST_REMEMBERED:
            del self._all[self._ended.popleft()]
        self._set(task, state, reason)

    def _set(self, task: Task, state: State, reason: str = "") -> None:
        task.state, task.reason = state, reason
        text = f"{state}: {task.text} ({reason})" if reason else f"{state}: {task.text}"
        self.journal.note("task", text, task.cause, task=task.id, state=state.value)
        self._tell(task)

    def _tell(self, task: Task) -> None:
        self.save_now()  # or a crash would repeat a step
        for listener in self.listeners:
            listener(task)


def _ready(task: Task) -> bool:
    return task.open and task.physical and task.planned and not task.paused


def _turn(task: Task) -> tuple[int, ...]:
    """Priority first; then those that asked to interrupt, then interrupted work, then the oldest.

    Work in the background follows every request, the newest first, and the agent's own goals come last.
    """
    if task.background:
        return 1, -task.priority, -task.id
    rank = 2 if task.priority is Urgency.GOAL else 0
    return rank, -task.priority, task.interrupt is Interrupt.QUEUE, not task.started, task.id
