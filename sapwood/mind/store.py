"""One agent's life in one world, in SQLite. It waits for the disk, so none of it is for the tick."""

import sqlite3
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec import Struct

from sapwood.mind.database import MemoryFileError, connected, refusal
from sapwood.mind.experiences import KINDS, Experience, Insight, Recollection
from sapwood.mind.recall import Recall
from sapwood.mind.repair import repair

CAPACITY_ON_DISK = 200_000
CAPACITY_IN_RAM = 2_000
BACKLOG = 10_000
FADES_BELOW = 0.5
FADES_AFTER = 72_000  # ticks: an hour of play
SHOWN = 20

_EXPENDABLE = "life = ? AND kind != 'insight' AND id NOT IN (SELECT memory FROM evidence)"

Changes = Mapping[tuple[str, str], str | None]
"""JSON by shelf and key. None deletes."""


class Past(Struct, frozen=True, omit_defaults=True):
    """What earlier runs left, as far as the tick needs it. Only what is `durable` has later runs."""

    durable: bool = False
    age: int = 0
    shelves: dict[str, dict[str, str]] = {}
    latest: tuple[Experience, ...] = ()
    insights: tuple[Insight, ...] = ()
    unreflected: tuple[int, float] = (0, 0.0)
    damaged: tuple[str, ...] = ()


class Store:
    """A file keeps each pair of agent and world apart, so nothing from one world is used in another."""

    def __init__(self, path: Path | None = None, agent: str = "", world: str = "") -> None:
        self._path = path
        self._capacity = CAPACITY_ON_DISK if path else CAPACITY_IN_RAM
        self._unsaved: deque[tuple[int, Experience]] = deque()
        self._changes: dict[tuple[str, str], str | None] = {}
        self._lost = 0
        with ExitStack() as held:
            self._db = held.enter_context(connected(path))
            with self._transaction() as db:
                db.execute("INSERT OR IGNORE INTO lives (agent, world) VALUES (?, ?)", (agent, world))
                find = "SELECT id FROM lives WHERE agent = ? AND world = ?"
                (self._life,) = db.execute(find, (agent, world)).fetchone()
                damaged = tuple(repair(db, self._life)) if path else ()
                find = "SELECT age, reflected FROM lives WHERE id = ?"
                self._age, self._reflected = db.execute(find, (self._life,)).fetchone()
                (self._count,) = db.execute(
                    "SELECT count(*) FROM memories WHERE life = ?", (self._life,)
                ).fetchone()
                self.past = self._load(damaged)
            self._held = held.pop_all()

    def save(self, age: int, experiences: Iterable[Experience] = (), changes: Changes | None = None) -> None:
        """Commit these. If the disk refuses them, they are kept for the next call and the error says so."""
        self._age = max(age, self._age)
        self._unsaved.extend((self._age, experience) for experience in experiences)
        self._changes.update(changes or {})
        try:
            with self._transaction():
                count = self._write()
        except MemoryFileError as error:
            while len(self._unsaved) > BACKLOG:
                self._unsaved.popleft()
                self._lost += 1
            lost = f", {self._lost} lost" if self._lost else ""
            raise MemoryFileError(f"{error} Memories not saved yet: {len(self._unsaved)}{lost}.") from error
        self._count = count
        self._unsaved.clear()
        self._changes.clear()

    def recall(
        self,
        cue: str = "",
        people: Sequence[str] = (),
        *,
        limit: int = 5,
        hearsay: bool = False,
        audience: str | None = None,
    ) -> Recollection:
        with self._transaction() as db:
            return Recall(db, self._life, self._age, hearsay=hearsay, audience=audience).of(
                cue, people, limit
            )

    def unreflected(self, limit: int) -> Recollection:
        """The most salient memories since the last reflection. Never hearsay, as insights lead to goals."""
        with self._transaction() as db:
            return Recall(db, self._life, self._age).since(self._reflected, limit)

    def conclude(self, insights: Iterable[Insight], upto: int) -> int:
        """Keep a reflection's insights and let old trivia fade, all or nothing. Returns how many faded."""
        with self._transaction() as db:
            added = sum(self._keep(insight) for insight in insights)
            faded = db.execute(
                f"DELETE FROM memories WHERE {_EXPENDABLE} AND importance < ? AND at < ?",
                (self._life, FADES_BELOW, self._age - FADES_AFTER),
            ).rowcount
            db.execute("UPDATE lives SET reflected = ? WHERE id = ?", (upto, self._life))
        self._reflected = upto
        self._count += added - faded
        return faded

    def close(self) -> None:
        self._held.close()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            raise refusal(self._path, error) from error

    def _load(self, damaged: tuple[str, ...]) -> Past:
        db, life = self._db, self._life
        shelves: dict[str, dict[str, str]] = {}
        saved = db.execute("SELECT shelf, key, value FROM shelves WHERE life = ? ORDER BY rowid", (life,))
        for shelf, key, value in saved:
            shelves.setdefault(shelf, {})[key] = value
        unreflected = db.execute(
            "SELECT count(*), total(importance) FROM memories "
            "WHERE life = ? AND id > ? AND kind NOT IN ('hearsay', 'insight')",
            (life, self._reflected),
        ).fetchone()
        recall = Recall(db, life, self._age)
        return Past(
            self._path is not None,
            self._age,
            shelves,
            recall.since(0, SHOWN).memories,
            recall.insights(SHOWN)[::-1],
            unreflected,
            damaged,
        )

    def _write(self) -> int:
        """Write the backlog and return how many memories there then are."""
        db, life = self._db, self._life
        for at, experience in self._unsaved:
            self._insert(at, experience)
        for (shelf, key), value in self._changes.items():
            db.execute("DELETE FROM shelves WHERE life = ? AND shelf = ? AND key = ?", (life, shelf, key))
            if value is not None:
                db.execute("INSERT INTO shelves VALUES (?, ?, ?, ?)", (life, shelf, key, value))
        db.execute("UPDATE lives SET age = ? WHERE id = ?", (self._age, life))
        count: int = self._count + len(self._unsaved)
        if count > self._capacity:  # With no model there is no reflection, and so no fading.
            least = f"SELECT id FROM memories WHERE {_EXPENDABLE} ORDER BY importance, id LIMIT ?"
            excess = count - self._capacity + self._capacity // 20
            count -= db.execute(f"DELETE FROM memories WHERE id IN ({least})", (life, excess)).rowcount
        return count

    def _keep(self, insight: Insight) -> bool:
        """Add an insight, or renew the evidence of one already held. True if it is new."""
        same = "SELECT id FROM memories WHERE life = ? AND kind = 'insight' AND text = ? AND confidant = ?"
        held = self._db.execute(same, (self._life, insight.text, insight.confidant)).fetchone()
        if held:
            self._db.execute("DELETE FROM evidence WHERE insight = ?", held)
        memory = Experience("insight", insight.text, KINDS["insight"].importance, confidant=insight.confidant)
        number = held[0] if held else self._insert(self._age, memory)
        cited = [(number, evidence.id) for evidence in insight.evidence]
        self._db.executemany("INSERT OR IGNORE INTO evidence VALUES (?, ?)", cited)
        return not held

    def _insert(self, at: int, memory: Experience) -> int | None:
        return self._db.execute(
            "INSERT INTO memories (life, at, kind, text, importance, who, confidant) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            (self._life, at, memory.kind, memory.text, memory.importance, memory.who, memory.confidant),
        ).lastrowid
