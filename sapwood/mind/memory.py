"""Memory as the tick sees it: quick to write, with the disk behind background jobs."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from types import NoneType
from typing import Any, TypeVar

from sapwood.mind.database import MemoryFileError
from sapwood.mind.experiences import Experience, Insight, Recollection, one_line
from sapwood.mind.inbox import Inbox
from sapwood.mind.jobs import Failure, Jobs, Ticket
from sapwood.mind.journal import Journal
from sapwood.mind.shelf import Shelf
from sapwood.mind.store import SHOWN, Past, Store

T = TypeVar("T")
log = logging.getLogger(__name__)

SAVE_WITHIN = 20  # ticks
RETRY_AFTER = 200  # ticks
REFLECT_AFTER_COUNT = 30
REFLECT_AFTER_IMPORTANCE = 3.0
REFLECT_ON = 12
LOSSES_NAMED = 5

_SET_ASIDE = "damaged"  # the shelf that keeps what could not be read


class Memory:
    """`latest` and `insights` are a window on the store, for displays. `trouble` is why saving fails."""

    def __init__(self, store: Store, inbox: Inbox, jobs: Jobs, journal: Journal) -> None:
        self.latest: deque[Experience] = deque(maxlen=SHOWN)
        self.insights: deque[Insight] = deque(maxlen=SHOWN)
        self.trouble: str | None = None
        self.on_shelved: list[Callable[[str, str, str | None], None]] = []
        """Each is told a shelf's name, a key and its new value as JSON, or None if it was removed."""
        self.on_restored: list[Callable[[], None]] = []
        self.before_save: list[Callable[[], None]] = []
        self.on_trouble: list[Callable[[str], None]] = []
        self.save_due: int | None = None
        self.durable = True
        self._store = store
        self._jobs = jobs
        self._journal = journal
        self._birth = 0
        self._shelves: dict[str, Shelf[Any]] = {}
        self._unclaimed: dict[str, dict[str, str]] = {}
        self._fresh: list[Experience] = []
        self._changes: dict[tuple[str, str], str | None] = {}
        self._unreflected = (0, 0.0)
        self._losses: list[str] = []
        inbox.on("past", Past, self._restore)
        inbox.post("past", store.past)

    @property
    def age(self) -> int:
        """Ticks lived in this world, over all runs."""
        return self._journal.tick - self._birth

    @property
    def ripe(self) -> bool:
        """Whether enough has happened to reflect on."""
        count, importance = self._unreflected
        return count >= REFLECT_AFTER_COUNT or importance >= REFLECT_AFTER_IMPORTANCE

    def add(self, experience: Experience) -> None:
        self.latest.append(experience)
        self._fresh.append(experience)
        if experience.kind != "hearsay":
            self._count_unreflected(1, experience.importance)
        self.save_within()

    def shelf(self, name: str, kind: type[T], limit: int = 1000, form: type[Shelf[T]] = Shelf) -> Shelf[T]:
        """The lasting dictionary of this name, made on first use. Saved entries appear on the first tick."""
        if name not in self._shelves:
            self._shelves[name] = form(kind, limit, partial(self._change, name))
            self._fill(name)
            self._report_losses()
        return self._shelves[name]

    def shelves(self) -> dict[str, Shelf[Any]]:
        """Those that have been used in this run, by name."""
        return dict(self._shelves)

    def lose(self, what: str) -> None:
        """Note, while the past is being restored, that part of it is damaged and was left out."""
        self._losses.append(one_line(what, 80))

    def recall(
        self,
        cue: str,
        then: Callable[[Recollection], object],
        people: Sequence[str] = (),
        *,
        hearsay: bool = False,
        audience: str | None = None,
    ) -> Ticket:
        """Give `then` what the cue brings to mind, on a later tick. Ask for `hearsay` only to make talk.

        Name the `audience` of whatever is to be said, so that no one else's whisper comes to mind.
        """
        recall = partial(self._store.recall, cue, tuple(people), hearsay=hearsay, audience=audience)
        return self._read(recall, then)

    def review(self, then: Callable[[Recollection], object]) -> Ticket:
        """Give `then` the memories to reflect on."""
        return self._read(partial(self._store.unreflected, REFLECT_ON), then)

    def conclude(self, reviewed: Recollection, insights: Sequence[Insight], cause: int | None = None) -> None:
        """End a reflection that succeeded: keep its insights, and let old and unimportant memories fade."""
        self._unreflected = (0, 0.0)
        for insight in insights:
            if all(insight.text != held.text for held in self.insights):
                self.insights.append(insight)
            evidence = "; ".join(memory.text for memory in insight.evidence)
            self._journal.note("mind", f"insight: {insight.text}", cause, evidence=evidence)

        def concluded(faded: int | Failure) -> None:
            if isinstance(faded, Failure):
                self._complain(faded)
            elif faded:
                self._journal.note("mind", f"{faded} old memories faded", cause)

        upto = max((memory.id for memory in reviewed.memories), default=0)
        self._jobs.run(
            self._jobs.expect("conclude", int, concluded), partial(self._store.conclude, insights, upto)
        )

    def save_within(self, ticks: int = SAVE_WITHIN) -> None:
        due = self._journal.tick + (RETRY_AFTER if self.trouble else ticks)
        self.save_due = due if self.save_due is None else min(due, self.save_due)

    def save(self) -> None:
        """Start saving now. The mind calls this when `save_due` comes."""
        self._jobs.run(self._jobs.expect("save", NoneType, self._saved), self._handover())

    def close(self) -> None:
        """Save what is left, waiting for the disk. The jobs must have been closed first."""
        try:
            self._handover()()
        except MemoryFileError as error:
            self.trouble = str(error)
            log.error("%s They are lost.", error)
        finally:
            self._store.close()

    def _handover(self) -> Callable[[], None]:
        for listener in self.before_save:
            listener()
        work = partial(self._store.save, self.age, self._fresh, self._changes)
        self._fresh, self._changes, self.save_due = [], {}, None
        return work

    def _read(self, work: Callable[[], Recollection], then: Callable[[Recollection], object]) -> Ticket:
        def recalled(found: Recollection | Failure) -> None:
            if isinstance(found, Failure):
                self._complain(found)
                found = Recollection()
            then(found)

        if self._fresh:
            self.save()
        job = self._jobs.expect("recall", Recollection, recalled)
        self._jobs.run(job, work)
        return job

    def _restore(self, past: Past) -> None:
        self.durable = past.durable
        self._birth = self._journal.tick - past.age
        self.latest.extend(past.latest)
        self.insights.extend(past.insights)
        self._count_unreflected(*past.unreflected)
        self._unclaimed = past.shelves
        for what in past.damaged:
            self.lose(what)
        for name in self._shelves:
            self._fill(name)
        for listener in self.on_restored:
            listener()
        self._report_losses()

    def _fill(self, name: str) -> None:
        shelf, saved = self._shelves[name], self._unclaimed.pop(name, {})
        for key in shelf.restore(saved):
            self.lose(f"{name} {key!r}")
            self._change(_SET_ASIDE, f"{name}: {key}", saved[key])
            if key not in shelf:
                self._change(name, key, None)

    def _report_losses(self) -> None:
        losses, self._losses = self._losses, []
        if losses:
            more = f" and {len(losses) - LOSSES_NAMED} more" if len(losses) > LOSSES_NAMED else ""
            named = ", ".join(losses[:LOSSES_NAMED])
            self._tell(f"Part of my memory file was damaged: {named}{more}. I have kept the rest.")

    def _count_unreflected(self, count: int, importance: float) -> None:
        self._unreflected = (self._unreflected[0] + count, self._unreflected[1] + importance)

    def _change(self, shelf: str, key: str, value: str | None) -> None:
        for listener in self.on_shelved:
            listener(shelf, key, value)
        if self.durable:
            self._changes[shelf, key] = value
            self.save_within()

    def _saved(self, failure: Failure | None) -> None:
        if failure:
            self._complain(failure)
            self.save_within()
        elif self.trouble:
            self.trouble = None
            self._journal.note("mind", "memory is being saved again")

    def _complain(self, failure: Failure) -> None:
        is_news, self.trouble = self.trouble is None, failure.reason
        if is_news:
            self._tell(failure.reason)

    def _tell(self, trouble: str) -> None:
        log.error("%s", trouble)
        self._journal.note("mind", trouble)
        for listener in self.on_trouble:
            listener(trouble)
