"""Everything that one agent knows, feels and wants."""

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import cast

from sapwood.mind.agenda import Agenda
from sapwood.mind.emotion import Emotion
from sapwood.mind.experiences import KINDS, ORDINARY, Experience, one_line
from sapwood.mind.goals import Goal, Goals
from sapwood.mind.inbox import Inbox
from sapwood.mind.jobs import Jobs
from sapwood.mind.journal import Journal
from sapwood.mind.memory import Memory
from sapwood.mind.persona import Persona
from sapwood.mind.places import Containers, KnownContainer, Place, Places
from sapwood.mind.privacy import EVERYONE, confidant_of, fit_for
from sapwood.mind.relationships import Relationship
from sapwood.mind.store import Store
from sapwood.mind.tasks import Task, Tasks

_SAME_MOMENT = 600  # ticks within which a repeat makes no second memory
_STRANGER = Relationship()


class Mind:
    """Nothing here waits for the disk, apart from opening and closing.

    `memory` is a file, or None to remember only until `close`. `world` identifies the world that it is in.
    `lockstep` is for simulators: see `Jobs`.
    """

    def __init__(
        self,
        name: str = "Bot",
        *,
        persona: Persona | None = None,
        memory: str | PathLike[str] | None = None,
        world: str = "",
        lockstep: bool = True,
        journal: Journal | None = None,
    ) -> None:
        self.name = name
        self.persona = persona or Persona()
        self.journal = Journal() if journal is None else journal
        self.inbox = Inbox()
        self.jobs = Jobs(self.inbox, lockstep=lockstep)
        self.emotion = Emotion()
        path = None if memory is None or memory == ":memory:" else Path(memory).expanduser()
        self.memory = Memory(Store(path, name, world), self.inbox, self.jobs, self.journal)
        self.places = cast(Places, self.memory.shelf("places", Place, 1000, Places))
        self.containers = cast(Containers, self.memory.shelf("containers", KnownContainer, 1000, Containers))
        self.relationships = self.memory.shelf("relationships", Relationship, 10_000)
        self.goals = Goals(self.memory.shelf("goals", Goal, 12), self.journal)
        self.tasks = Tasks(self.journal)
        self.restore_tasks: Callable[[list[Task]], None] = self.tasks.restore
        """Is given the open tasks of the last run, on the first tick."""
        self.containers.confidant = lambda: confidant_of(self.tasks.primary)
        self._agenda = Agenda(self.memory)
        self.memory.on_restored.append(self._restore_tasks)
        self._closed = False

    def tick(self, tick: int) -> None:
        """Begin a tick: set the clock and take in whatever has arrived."""
        self.journal.tick = self.emotion.tick = tick
        if self.memory.save_due is not None and tick >= self.memory.save_due:
            self.memory.save()
        self.jobs.advance(tick)
        self.inbox.drain(tick)

    def experience(
        self,
        kind: str,
        text: str,
        *,
        who: str | None = None,
        importance: float | None = None,
        confidant: str = EVERYONE,
    ) -> None:
        """Live through something, told in the first person. It is remembered, felt, and laid to `who`.

        `kind` is one of `KINDS`, or your own. Anything that quotes a stranger must be "hearsay", and
        anything that comes of a whisper has whoever whispered as its `confidant`.
        """
        meaning = KINDS.get(kind, ORDINARY)
        for feeling, amount in meaning.feelings:
            self.emotion.stir(feeling, amount)
        if who:
            self.relationships[who] = self.relationship(who).after(kind, meaning.trust)
        text, age = one_line(text), self.memory.age
        if not _repeats(text, age, fit_for(confidant, self.memory.latest)):
            weight = meaning.importance if importance is None else min(1.0, max(0.0, importance))
            self.memory.add(Experience(kind, text, weight, who, at=age, confidant=confidant))

    def relationship(self, who: str) -> Relationship:
        return self.relationships.get(who, _STRANGER)

    def trust(self, who: str) -> float:
        """From -1 to 1, and 0 for someone unknown."""
        return self.relationship(who).trust

    @property
    def courage(self) -> float:
        """1 for a calm, ordinary agent, and from 0.4 to 1.6. Divide a threshold for fleeing by it."""
        nerve = 0.6 + 0.8 * self.persona.bravery
        return nerve + 0.2 * (self.emotion["anger"] - self.emotion["fear"])

    @property
    def sociability(self) -> float:
        """The persona's, from 0 to 1, lifted by joy and lowered by anger or sorrow."""
        mood = self.emotion["joy"] - max(self.emotion["anger"], self.emotion["sorrow"])
        return min(1.0, max(0.0, self.persona.sociability + 0.25 * mood))

    def close(self) -> None:
        """Stop the background work and save. Safe to call twice."""
        if not self._closed:
            self._closed = True
            self.jobs.close()
            self.memory.close()

    def _restore_tasks(self) -> None:
        self.restore_tasks(self._agenda.tasks())
        if not self.memory.durable:
            return
        self.tasks.unfinished.update(self._agenda.skills())
        self.tasks.save_now, self.tasks.save_soon = (
            lambda: self.memory.save_within(1),
            self.memory.save_within,
        )
        self.memory.before_save.append(lambda: self._agenda.shelve(self.tasks))


def _repeats(text: str, age: int, latest: Iterable[Experience]) -> bool:
    return any(memory.text == text and 0 <= age - memory.at < _SAME_MOMENT for memory in latest)
