"""Finds the most salient memories without reading them all.

Salience is importance + recency + relevance. The candidates are the newest memories, the most important,
and the most important that match each word of the cue, so the cost does not grow with the file.
"""

import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence

from sapwood.mind.database import ID_BITS
from sapwood.mind.experiences import Experience, Insight, Recollection

RECENCY_WEIGHT = 0.35  # Less than the gap between a theft and a walk, so no walk is ever fresh enough.
RELEVANCE_WEIGHT = 1.0
RECENCY_HALF_LIFE = 24_000  # ticks: twenty minutes of play
CANDIDATES = 48
MOST_WORDS = 8
INSIGHTS = 3
PER_PERSON = 3

_COLUMNS = "m.kind, m.text, m.importance, m.who, m.id, m.at, m.confidant"
_FILLER = frozenset(
    """a about an and any are at be by can could did do does for from had has have how i if in is it me my
    of on or please s so some that the there this to us was we were what when where which who why will with
    would you your""".split()  # noqa: SIM905
)


class Recall:
    """One act of remembering, by an agent of this `age`. Strangers' words come up only with `hearsay`.

    For an `audience`, nothing comes up that someone else confided.
    """

    def __init__(
        self,
        db: sqlite3.Connection,
        life: int,
        age: int,
        *,
        hearsay: bool = False,
        audience: str | None = None,
    ) -> None:
        self._db = db
        self._life = life
        self._age = age
        self._allowed = "m.life = ?" if hearsay else "m.life = ? AND m.kind != 'hearsay'"
        self._allowed += " AND m.confidant IN ('', ifnull(?, m.confidant))"
        self._audience = audience
        self._relevance: defaultdict[int, float] = defaultdict(float)

    def of(self, cue: str, people: Sequence[str], limit: int) -> Recollection:
        matches = self._search(cue)
        pool = self._ranked(matches, self._select("ORDER BY id DESC"), self._weightiest())
        about = {name: self._about(name, pool) for name in people}
        memories = [memory for memory in pool if memory.kind != "insight"]
        return Recollection(tuple(memories[:limit]), self.insights(INSIGHTS, matches), about)

    def since(self, last: int, limit: int) -> Recollection:
        """The most salient memories after the one numbered `last`, in the order that they happened."""
        fresh = "AND id > ? AND kind != 'insight' ORDER BY"
        pool = self._ranked(*(self._select(f"{fresh} {by}id DESC", last) for by in ("", "importance DESC, ")))
        distinct = {memory.text: memory for memory in pool}
        chosen = sorted(list(distinct.values())[:limit], key=lambda memory: memory.id)
        return Recollection(tuple(chosen), self.insights(INSIGHTS))

    def insights(self, limit: int, matches: Iterable[Experience] = ()) -> tuple[Insight, ...]:
        newest = self._select("AND kind = 'insight' ORDER BY id DESC")
        ranked = self._ranked(newest, (memory for memory in matches if memory.kind == "insight"))
        cited = f"SELECT {_COLUMNS} FROM evidence CROSS JOIN memories m ON m.id = memory "
        cited += "WHERE insight = ? AND m.life = ?"
        return tuple(
            Insight(found.text, tuple(self._read(cited, found.id, self._life)), found.confidant)
            for found in ranked[:limit]
        )

    def _search(self, cue: str) -> list[Experience]:
        """The memories that share words with the cue. The rarer a word, the more relevance it gives."""
        words = [word for word in re.findall(r"[^\W_]+", cue[:1000].lower()) if word not in _FILLER]
        phrases = [f'"{word}"' for word in list(dict.fromkeys(words))[:MOST_WORDS]]
        hits = {phrase: found for phrase in phrases if (found := self._matching(phrase))}
        common = [phrase for phrase, found in hits.items() if len(found) == CANDIDATES]
        # A common word's list was cut short, which may have left out the memories that have them all.
        with_all = self._matching(" ".join(common)) if len(common) > 1 else []
        rarity = {phrase: math.log(1 + 2 * CANDIDATES / len(found)) for phrase, found in hits.items()}
        total = sum(rarity.values())
        for phrase, found in hits.items():
            for number in {memory.id for memory in found + (with_all if phrase in common else [])}:
                self._relevance[number] += rarity[phrase] / total
        return [memory for found in (*hits.values(), with_all) for memory in found]

    def _matching(self, query: str) -> list[Experience]:
        return self._read(
            f"SELECT {_COLUMNS} FROM search CROSS JOIN memories m ON m.id = search.rowid & {2**ID_BITS - 1} "
            f"WHERE search MATCH ? AND {self._allowed} ORDER BY search.rowid DESC LIMIT {CANDIDATES}",
            query,
            self._life,
            self._audience,
        )

    def _about(self, name: str, pool: list[Experience]) -> tuple[Experience, ...]:
        theirs = self._ranked(self._weightiest("AND who = ?", name), (m for m in pool if m.who == name))
        return tuple({memory.text: memory for memory in theirs}.values())[:PER_PERSON]

    def _weightiest(self, condition: str = "", *values: object) -> list[Experience]:
        return self._select(f"{condition} ORDER BY importance DESC, id DESC", *values)

    def _select(self, rest: str, *values: object) -> list[Experience]:
        query = f"SELECT {_COLUMNS} FROM memories m WHERE {self._allowed} {rest} LIMIT {CANDIDATES}"
        return self._read(query, self._life, self._audience, *values)

    def _read(self, query: str, *values: object) -> list[Experience]:
        return [Experience(*row) for row in self._db.execute(query, values)]

    def _ranked(self, *groups: Iterable[Experience]) -> list[Experience]:
        candidates = {memory.id: memory for group in groups for memory in group}
        return sorted(
            candidates.values(), key=lambda memory: (self._salience(memory), memory.id), reverse=True
        )

    def _salience(self, memory: Experience) -> float:
        recency: float = 0.5 ** (max(0, self._age - memory.at) / RECENCY_HALF_LIFE)
        return memory.importance + RECENCY_WEIGHT * recency + RELEVANCE_WEIGHT * self._relevance[memory.id]
