"""Several agents that take one request and share it."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, Self, TypeVar

from msgspec.structs import replace

from sapwood.behaviours.conscious import Core, Prose, Step
from sapwood.behaviours.conscious.team.mates import LETTER, ROSTER, Letter, Roster
from sapwood.behaviours.conscious.team.sharing import SHARED
from sapwood.errors import SapwoodError
from sapwood.mind.tasks import MOST_REMEMBERED, State, Task
from sapwood.mind.watchers import Watchers

A = TypeVar("A", bound=Core[Any])

MOST_MEMBERS = 32
_MISSED_TICKS = 40  # after which a member that is no longer ticked has dropped out
_MIRRORED = "state", "reason", "paused", "started", "steps", "position", "results", "progress", "tags"


@dataclass(eq=False)
class _Request:
    """The task that the caller holds, and the members' own tasks for it."""

    task: Task
    copies: dict[Core[Any], Task]
    resubmit: Callable[[Core[Any]], Task] | None


class Team(Generic[A]):
    """Agents in one world that share their orders, their claims and what they know.

    Tick the agents as ever, or tick the team, which ticks them all. The team only carries letters from one
    member's inbox to another's, so each member decides for itself and its recording replays alone.
    """

    def __init__(self, members: Iterable[A]) -> None:
        self.members: tuple[A, ...] = tuple(members)
        _check(self.members)
        self.tasks: list[Task] = []
        """One for each `submit`, oldest first."""
        self._lock = threading.RLock()
        self._requests: list[_Request] = []
        self._watchers = Watchers()
        self._round, self._last_id = 0, 0
        self._seen = dict.fromkeys(self.members, 0)  # the round in which each last ticked
        self._closed: set[A] = set()
        self._present: list[A] = []
        for member in self.members:
            member.team = self
            member.context.team.post = self._deliver
            member.after_tick.append(partial(self._ticked, member))
            member.on_close.append(partial(self._left, member))
            member.mind.tasks.listeners.append(partial(self._follow, member))
            member.mind.tasks.progress_listeners.append(partial(self._follow, member))
        self._call_the_roll()

    @property
    def present(self) -> list[A]:
        """The members that are in the game, and are being ticked."""
        return list(self._present)

    @property
    def lead(self) -> A:
        """The member that takes the team's orders: the first that is present."""
        return next(iter(self._present or [m for m in self.members if m not in self._closed] or self.members))

    @property
    def busy(self) -> bool:
        return any(member.busy for member in self._present)

    @property
    def thinking(self) -> bool:
        return any(member.thinking for member in self.members)

    def __iter__(self) -> Iterator[A]:
        return iter(self.members)

    def __len__(self) -> int:
        return len(self.members)

    def submit(self, what: str | Prose | Step | Sequence[Step], **options: Any) -> Task:
        """Ask the team for work, as `Agent.submit` asks one agent, and return the one task that is shared.

        Words that open or end with a member's name are for that member alone. Any thread may call this.
        """
        if self._closed.issuperset(self.members):
            raise SapwoodError("Every member of this team is closed; make a new one.")
        given = what if isinstance(what, list | tuple) else [what]
        for kind in {type(each) for each in given if isinstance(each, Step)}:
            for member in self.members:
                member.conscious.repertoire.admit(kind)

        def ask(member: Core[Any], *, shared: bool = True) -> Task:
            return member.submit(what, shared=shared, **options)

        with self._lock:
            called = self.called(what) if isinstance(what, str) else []
            if len(called) > 1:
                raise SapwoodError("A task is for one member or for the team; submit one for each name.")
            member = called[0] if called else self.lead
            own = ask(member, shared=not called)
            self._last_id += 1
            task = replace(own, id=self._last_id)
            self.tasks = [*self.tasks[1 - MOST_REMEMBERED :], task]
            self._requests = [*self._requests, _Request(task, {member: own}, None if called else ask)]
            self._mirror(self._requests[-1])
        return task

    def order(self, text: str, sender: str | None = None) -> bool:
        """Hand over a line as if the first owner, or `sender`, had said it in chat."""
        taken = [member.order(text, sender) for member in self.called(text) or [self.lead]]
        return all(taken)

    def cancel(self, task: Task, reason: str = "it was cancelled") -> None:
        """Drop one task in every member, if it is still open."""
        with self._lock:
            for request in (each for each in self._requests if each.task is task):
                request.resubmit = None
                for member, copy in request.copies.items():
                    member.cancel(copy, reason)

    def stop(self) -> None:
        """Drop every member's tasks, as "stop" in chat does."""
        self.lead.submit("stop", quiet=True, shared=True)

    def watching(self, task: Task, listener: Callable[[Task], object]) -> AbstractContextManager[None]:
        """Meanwhile, call `listener` on a tick with each change of a task's state, step or progress."""
        return self._watchers.watching(task, listener)

    def tick(self) -> None:
        """Tick each member that has not been closed."""
        for member in self.members:
            if member not in self._closed:
                member.tick()

    def close(self) -> None:
        with ExitStack() as closing:
            for member in self.members:
                closing.callback(member.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def called(self, text: str) -> list[A]:
        """The members whose names open or end a line."""
        names = [member.name for member in self.members]
        return [member for member in self.members if member.conscious.hearing.is_called(text, names)]

    def _deliver(self, letter: Letter) -> None:
        present = self._present
        if any(member.name == letter.sender for member in present):
            for member in present:
                if member.name != letter.sender:
                    member.mind.inbox.post(LETTER, letter, bounded=False)

    def _ticked(self, member: A) -> None:
        with self._lock:
            self._round += self._seen[member] == self._round
            self._seen[member] = self._round
            self._call_the_roll()

    def _left(self, member: A) -> None:
        with self._lock:
            self._closed.add(member)
            self._call_the_roll()

    def _call_the_roll(self) -> None:
        ticked = [m for m, seen in self._seen.items() if self._round - seen <= _MISSED_TICKS]
        present = [member for member in ticked if member not in self._closed and member.online]
        if present == self._present:
            return
        self._present = present
        roster = Roster(tuple(each.name for each in self.members), tuple(each.name for each in present))
        for member in self.members:
            member.mind.inbox.post(ROSTER, roster, bounded=False)
        for request in self._requests:
            if present and request.resubmit and not any(member in present for member in request.copies):
                for gone, copy in request.copies.items():  # It never reached the others.
                    gone.cancel(copy, "another member took it over")
                request.copies = {present[0]: request.resubmit(present[0])}

    def _follow(self, member: A, changed: Task) -> None:
        name = changed.tags.get(SHARED)
        with self._lock:
            for request in self._requests:
                if name and any(copy.tags.get(SHARED) == name for copy in request.copies.values()):
                    request.copies[member] = changed
                if request.copies.get(member) is changed:
                    self._mirror(request)

    def _mirror(self, request: _Request) -> None:
        """It is dropped only once no member that is present has it. Any other end is everyone's."""
        task, copies = request.task, request.copies
        ranks = {State.WORKING: 1, State.QUEUED: 2, State.DROPPED: 3}

        def rank(member: Core[Any]) -> tuple[bool, int, int]:
            copy = copies[member]
            return copy.open and member not in self._present, ranks.get(copy.state, 0), -copy.position

        copy = copies[min(copies, key=rank)]
        if all(getattr(task, field) == getattr(copy, field) for field in _MIRRORED):
            return
        for field in _MIRRORED:
            setattr(task, field, getattr(copy, field))
        if not task.open:
            self._requests = [each for each in self._requests if each is not request]
        self._watchers.tell(task)


def _check(members: Sequence[Any]) -> None:
    if not 0 < len(members) <= MOST_MEMBERS:
        raise SapwoodError(f"A team has from 1 to {MOST_MEMBERS} members, not {len(members)}.")
    for member in members:
        if not isinstance(member, Core):
            raise SapwoodError(
                f"A team is made of agents, not of a {type(member).__name__}; use Agent(body)."
            )
        if member.team is not None:
            raise SapwoodError(f"{member.name} is in a team already; an agent can be in only one.")
    names = [member.name.casefold() for member in members]
    if twice := next((member.name for member in members if names.count(member.name.casefold()) > 1), None):
        raise SapwoodError(f"Two members are called {twice}; each needs a body of its own.")
    if len({member.body.world_id for member in members}) > 1:
        raise SapwoodError("The members are in different worlds; a team plays in one.")
