"""Who may give orders."""

import logging
from collections.abc import Iterable, MutableMapping, Sequence

from sapwood.mind.privacy import CONFIDANT
from sapwood.mind.tasks import State, Task, Tasks, Urgency

log = logging.getLogger(__name__)


class Owners:
    """A name matches in any case until its owner has been seen, and from then on only as the game spelt it.

    That is because a server with no accounts lets anyone join under an owner's name in another case.
    """

    def __init__(self, names: Iterable[str], tasks: Tasks) -> None:
        self.names = [names] if isinstance(names, str) else list(names)
        """As they were given, and once seen as the game spells them. A program may change the list."""
        self.namesakes: frozenset[str] = frozenset()
        """The players who are in the game under an owner's name in another case."""
        self.spellings: MutableMapping[str, str] = {}
        """By each name as given, how it was seen, or "". A mind keeps this between runs."""
        self._tasks = tasks
        self._given: dict[str, str] = {}  # by each name that has been seen
        self._checked = list(self.names)
        self._players: Sequence[str] | None = None
        self._present: Sequence[str] = ()

    def __contains__(self, name: str) -> bool:
        return any(name == owner if owner in self._given else _alike(name, owner) for owner in self.names)

    @property
    def players(self) -> Sequence[str]:
        """Everyone else who is in the game."""
        return self._present

    def see(self, players: Sequence[str]) -> None:
        """Call this with everyone who is in the game, before hearing what they say."""
        if players == self._players:
            return
        self._present = players
        self.check()
        for name in list(self.names):
            given = self._given.get(name, name)
            if seen := self._spelling(given, players):
                self._recognise(name, given, seen)
        namesakes = {p for p in players if p not in self and any(_alike(p, owner) for owner in self.names)}
        for player in namesakes - self.namesakes:
            log.warning("%s has an owner's name in another case, and is not obeyed.", player)
        self.namesakes, self._players = frozenset(namesakes), players

    def is_impersonated(self, name: str) -> bool:
        """Whether a whisper to this player could reach a namesake instead."""
        return name not in self.namesakes and any(_alike(name, other) for other in self.namesakes)

    def check(self) -> None:
        """Drop the tasks of whoever has been taken off the list."""
        if self.names != self._checked:
            former, self._checked, self._players = self._checked, list(self.names), None
            self._dismiss(former)

    def wake(self, saved: Iterable[Task]) -> None:
        """The same, for whoever was an owner in the last run."""
        former = [seen or given for given, seen in self.spellings.items()]
        # A file from before owners were saved: any task that came from chat was an owner's.
        self._dismiss(former or [task.requester for task in saved if _came_from_chat(task)])

    def _spelling(self, given: str, players: Sequence[str]) -> str:
        """A name that was given with capitals was given with care, so whoever has just that name owns it."""
        known, name = self.spellings.get(given, ""), given.strip()
        if name in players and not (known and name.islower()):
            return name
        return known or next((p for p in players if _alike(p, name) and p not in self.names), "")

    def _recognise(self, name: str, given: str, seen: str) -> None:
        if name not in self._given:
            for task in self._tasks.open:
                task.requester = seen if task.requester == name else task.requester
                task.behalf = seen if task.behalf == name else task.behalf
        self.names[self.names.index(name)] = self.spellings[given] = seen
        self._given[seen] = given
        self.check()

    def _dismiss(self, former: Iterable[str]) -> None:
        gone = [name for name in former if name not in self]
        for task in list(self._tasks.open):
            asker = task.behalf or task.requester
            if asker not in self and any(_alike(asker, name) for name in gone):
                self._tasks.end(task, State.DROPPED, f"{asker} is no longer my owner")
        current = [self._given.get(name, name) for name in self.names]
        for given in [given for given in self.spellings if given not in current]:
            del self.spellings[given]
        for given in current:
            self.spellings.setdefault(given, "")


def _alike(one: str, other: str) -> bool:
    return one.strip().casefold() == other.strip().casefold()


def _came_from_chat(task: Task) -> bool:
    untagged = task.tags.keys() <= {"planned", CONFIDANT}
    return untagged and not (task.trusted or task.behalf or task.priority is Urgency.GOAL)
