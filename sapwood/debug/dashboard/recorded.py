"""A recording as a source of frames."""

from bisect import bisect_left, bisect_right
from functools import cached_property
from itertools import chain, pairwise
from operator import attrgetter, itemgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from sapwood.debug.breakpoints import Standing, StatusChange, caught, standing, status_changes
from sapwood.debug.dashboard.frames import Hit, Snapshot, frame
from sapwood.debug.dashboard.history import History, mark
from sapwood.debug.dashboard.sources import Asked, Subject
from sapwood.debug.outline import outline
from sapwood.debug.portrait import Portrait
from sapwood.debug.profile import Profile, Share
from sapwood.debug.recording.reader import Recording
from sapwood.mind.journal import Entry

_MOST_MARKS = 200
"""Of each sort. Those too close together to be told apart on the scrubber are one."""


class Recorded(Subject):
    def __init__(self, recording: Recording) -> None:
        entries = map(_without_a_guess, recording.entries) if recording.version < 4 else recording.entries
        super().__init__(recording.header.name, History(entries, whole=True))
        self._recording = recording

    def frame(self, asked: Asked) -> dict[str, Any]:
        recording = self._recording
        tick = min(max(asked.tick or 0, recording.first), recording.last)
        hit = self._hit(asked.leaving, tick) if self.breakpoints and asked.leaving is not None else None
        tick = hit.tick if hit else tick
        moment = recording.at(tick)
        snapshot = Snapshot(
            tick,
            outline(moment.tree),
            msgspec.convert(moment.views.get("portrait", {}), Portrait),
            recording.game.look(moment.senses, moment.terrain, tuple(moment.running.values())),
        )
        later = bisect_right(recording.entries, tick, key=attrgetter("tick"))
        if asked.filter == "all" and not asked.search and later < len(recording.entries):
            asked = replace(asked, before=recording.entries[later].id)
        cut = f"This recording is cut off or damaged: nothing after tick {recording.last} could be read."
        return {
            **frame(recording.game, snapshot, asked.map),
            **self.history.page(asked, asked.since),
            "rate": recording.header.ticks_per_second,
            "replay": {"first": recording.first, "last": recording.last, "marks": self._marks},
            "hit": hit,
            "profile": self._profile if asked.profile else None,
            "notice": cut if recording.cut else None,
        }

    def _hit(self, leaving: int, arriving: int) -> Hit | None:
        """The first breakpoint on the way from one tick to another, forward or back."""
        changes, tick_of = self._changes, itemgetter(0)
        find = bisect_right if leaving <= arriving else bisect_left
        start, end = find(changes, leaving, key=tick_of), find(changes, arriving, key=tick_of)
        for tick, happened in changes[start:end] if leaving <= arriving else reversed(changes[end:start]):
            if change := caught(self.breakpoints, happened):
                return Hit(self.name, tick, change.path, str(change))
        return None

    @cached_property
    def _changes(self) -> list[tuple[int, list[StatusChange]]]:
        """Each tick on which some node's status changed, with those changes."""
        empty: Standing = {}
        standings = chain([(0, empty)], ((tick, standing(rows)) for tick, rows in self._recording.outlines()))
        return [
            (tick, list(status_changes(before, after)))
            for (_, before), (tick, after) in pairwise(standings)
            if after != before
        ]

    @cached_property
    def _profile(self) -> Profile:
        end = self._recording.last + 1
        profile = Profile(end - self._recording.first)
        for tick, happened in self._changes:
            for path, name, was, now in happened:
                if began := (now == "RUNNING") - (was == "RUNNING"):
                    profile.shares.setdefault(path, Share(name)).ticks += began * (end - tick)
        return profile

    @cached_property
    def _marks(self) -> list[dict[str, Any]]:
        recording, marks = self._recording, dict[tuple[str, int], dict[str, Any]]()
        for entry in recording.entries:
            if sort := mark(entry):
                slot = _MOST_MARKS * (entry.tick - recording.first) // (recording.last - recording.first + 1)
                marks.setdefault(
                    (sort, slot), {"sort": sort, "tick": entry.tick, "id": entry.id, "text": entry.text}
                )
        return list(marks.values())


def _without_a_guess(entry: Entry) -> Entry:
    """Before format 4, the cause of a reflex was taken to be the latest percept."""
    guessed = entry.kind == "reflex" and (entry.detail or {}).get("state") == "started"
    return replace(entry, cause=None) if guessed else entry
