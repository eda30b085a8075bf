"""What the members of a team know in common. Each tells the others of every change to these shelves."""

from collections import defaultdict
from collections.abc import Callable

import msgspec
from msgspec import Struct

from sapwood.behaviours.conscious.team.mates import Mates, Roster
from sapwood.mind.memory import Memory

_COMMON = (
    *("places", "containers", "chests allowed", "chest last used", "players last seen"),
    *("protected regions", "structures", "fields", "pens", "own blocks"),
)
_OF_THE_MINE = "mouth", "foot"
TRACES = "traces"


class _Entry(Struct, frozen=True, array_like=True):
    shelf: str
    key: str
    value: str | None


class Common:
    """What a member owes the land stays its own, until it drops out and the lead takes that over.

    `is_private(shelf, value)` keeps an entry back, and `on_learnt(shelf, key, value)` is told of each that
    has come from another.
    """

    def __init__(
        self,
        memory: Memory,
        team: Mates,
        is_private: Callable[[str, str], bool],
        on_learnt: Callable[[str, str, str | None], None],
    ) -> None:
        self._memory, self._team = memory, team
        self._is_private, self._on_learnt = is_private, on_learnt
        self._learning = False
        self._owed: defaultdict[str, dict[tuple[str, str], str]] = defaultdict(dict)
        memory.on_shelved.append(self._tell)
        team.on("knows", _Entry, self._learn)
        team.on("has known", list[_Entry], self._fill_in)
        team.on("what is known", bool, lambda sender, _: self._tell_all(sender))
        team.on_roster.append(self._take_stock)

    def ask(self) -> None:
        """Call this once the shelves of another dimension have been opened."""
        self._team.send("what is known", True)

    def _is_told(self, shelf: str, key: str, value: str | None) -> bool:
        is_the_mine = shelf.startswith("landmarks") and key in _OF_THE_MINE
        is_common = is_the_mine or shelf.startswith((*_COMMON, TRACES))
        return is_common and not (value and self._is_private(shelf, value))

    def _tell(self, shelf: str, key: str, value: str | None) -> None:
        if not self._learning and self._is_told(shelf, key, value):
            self._team.send("knows", _Entry(shelf, key, value))

    def _tell_all(self, to: str | None = None) -> None:
        entries = (
            _Entry(name, key, msgspec.json.encode(value).decode())
            for name, shelf in self._memory.shelves().items()
            if name.startswith((*_COMMON, TRACES, "landmarks"))
            for key, value in shelf.items()
        )
        if told := [each for each in entries if self._is_told(each.shelf, each.key, each.value)]:
            self._team.send("has known", told, to)

    def _learn(self, sender: str, entry: _Entry) -> None:
        if not entry.shelf.startswith(TRACES):
            self._shelve(entry)
            return
        self._on_learnt(entry.shelf, entry.key, entry.value)
        if entry.value is None:
            self._owed[sender].pop((entry.shelf, entry.key), None)
        else:
            self._owed[sender][entry.shelf, entry.key] = entry.value

    def _fill_in(self, sender: str, entries: list[_Entry]) -> None:
        shelves = self._memory.shelves()
        for entry in entries:
            if entry.key not in shelves.get(entry.shelf, ()):
                self._learn(sender, entry)

    def _shelve(self, entry: _Entry) -> None:
        if (shelf := self._memory.shelves().get(entry.shelf)) is None:
            return
        self._learning = True
        try:
            shelf.copy_in(entry.key, entry.value)
            self._on_learnt(entry.shelf, entry.key, entry.value)
        finally:
            self._learning = False

    def _take_stock(self, former: Roster) -> None:
        team = self._team
        if set(team.present) - set(former.present):
            self._tell_all()
        for gone in (name for name in former.present if name not in team.present):
            owed = self._owed.pop(gone, {})
            for (shelf, key), value in owed.items() if team.name in team.present[:1] else ():
                self._shelve(entry := _Entry(shelf, key, value))
                team.send("knows", entry)
