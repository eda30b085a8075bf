"""The timeline at its source: all that has happened, to be filtered, searched, folded and read in pages."""

import heapq
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, takewhile
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct, structs

from sapwood.mind.journal import Entry

Filter = Literal["all", "chat", "percepts", "reflexes", "tasks", "actions", "model", "airi", "trouble"]
Mark = Literal["death", "fight", "failure"]

PAGE_LINES = 100
_KINDS = {
    "chat": ("chat", "say"),
    "percepts": ("percept",),
    "reflexes": ("reflex", "mode"),
    "tasks": ("task", "step"),
    "actions": ("action",),
    "model": ("model",),
    "airi": ("airi",),
    "trouble": ("percept", "reflex", "task", "step", "model"),
}
_KEPT = {"action": 50_000, "model": 1000}
_KEPT_OF_OTHERS = 5000
_SHORT_DETAILS = ("why", "ticks", "tokens", "requests", "error")
_id = attrgetter("id")


class Selection(Struct, frozen=True):
    """Which entries: those that pass the filter and hold the text, with ids between `after` and `before`."""

    filter: Filter = "all"
    search: str = ""
    after: int = 0
    before: int = 2**62
    fold: bool = True


class History:
    """One thread adds, and any reads. Unless it is `whole`, it keeps the latest thousands of each sort."""

    def __init__(self, entries: Iterable[Entry], *, whole: bool = False) -> None:
        self.newest = 0
        self._whole = whole
        # Sorts are kept apart, so that no flood of one pushes out another. A list grows, or is replaced.
        self._sorts: dict[tuple[str, object], list[Entry]] = {}
        for entry in entries:
            self.add(entry)

    def __iter__(self) -> Iterator[Entry]:
        return chain.from_iterable(list(self._sorts.values()))

    def add(self, entry: Entry) -> None:
        detail = entry.detail or {}
        sort = entry.kind, detail.get("percept") or detail.get("reflex")
        entries = self._sorts.setdefault(sort, [])
        entries.append(entry)
        self.newest = entry.id
        kept = _KEPT.get(entry.kind, _KEPT_OF_OTHERS)
        if len(entries) >= 2 * kept and not self._whole:
            self._sorts[sort] = entries[kept:]

    def latest(self, kind: str) -> Entry | None:
        entries = self._sorts.get((kind, None))
        return entries[-1] if entries else None

    def page(self, selection: Selection, held: int | None = None) -> dict[str, Any]:
        """The newest lines, and whether there are older. Nothing, if the newest entry has the id `held`."""
        entries = self._select(selection)
        newest = list(islice(entries, 1))
        if held == (newest[0].id if newest else 0):
            return {}
        folding = selection.fold and selection.filter != "actions" and not selection.search

        def run_of(entry: Entry) -> int:
            """Runs end at round ids, so that each stays the same as more come, and fits a page."""
            return -1 - entry.id // PAGE_LINES if folding and _is_routine(entry) else entry.id

        runs = groupby(chain(newest, entries), run_of)
        lines = [_line(list(run)) for _, run in islice(runs, PAGE_LINES + 1)]
        return {"entries": lines[:PAGE_LINES], "older": len(lines) > PAGE_LINES}

    def _select(self, selection: Selection) -> Iterator[Entry]:
        """Newest first."""
        kinds, wanted = _KINDS.get(selection.filter), _plain(selection.search)
        sorts = [each for (kind, _), each in list(self._sorts.items()) if kinds is None or kind in kinds]
        ends = (range(bisect_left(each, selection.before, key=_id)) for each in sorts)
        backwards = (map(each.__getitem__, reversed(end)) for each, end in zip(sorts, ends, strict=True))
        found = heapq.merge(*backwards, key=_id, reverse=True)
        for entry in takewhile(lambda entry: entry.id > selection.after, found):
            if (not wanted or wanted in _plain(entry.text)) and (
                selection.filter != "trouble" or mark(entry)
            ):
                yield entry


def mark(entry: Entry) -> Mark | None:
    """What sort of trouble an entry tells of, if any."""
    detail = entry.detail or {}
    if detail.get("percept") == "death":
        return "death"
    if detail.get("reflex") in ("fight", "flee") and detail.get("state") == "started":
        return "fight"
    step_failed = entry.kind == "step" and entry.text.startswith("failed")
    call_failed = entry.kind == "model" and detail.get("error") not in (None, "superseded", "interrupted")
    return "failure" if step_failed or call_failed or detail.get("state") in ("failed", "blocked") else None


def _is_routine(entry: Entry) -> bool:
    return entry.kind == "action" or (entry.detail or {}).get("percept") == "pickup"


def _line(run: list[Entry]) -> dict[str, Any]:
    """A run's newest entry, without the long texts that the page asks for when they are wanted."""
    entry = run[0]
    detail = {key: value for key, value in (entry.detail or {}).items() if key in _SHORT_DETAILS}
    line = structs.asdict(entry) | {"detail": detail, "first": run[-1].id}
    if len(run) > 1:
        verbs = Counter(re.split(r"\W", each.text)[0] if each.kind == "action" else "pick up" for each in run)
        line["run"] = ", ".join(f"{verb} ×{times}" for verb, times in verbs.most_common())  # noqa: RUF001
    return line


def _plain(text: str) -> str:
    return text.casefold().replace("_", " ")
