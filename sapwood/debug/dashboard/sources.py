"""Where the dashboard's frames come from: a living agent, or a recording."""

import math
import time
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable
from itertools import chain
from operator import attrgetter
from typing import Any, Literal, Protocol

import msgspec
from msgspec import Struct

from sapwood.behaviours.conscious import Core
from sapwood.debug.dashboard.frames import Snapshot, frame
from sapwood.debug.minecraft.game import game_of
from sapwood.debug.outline import outline
from sapwood.debug.portrait import Portrait, portrait
from sapwood.debug.recording.reader import Recording
from sapwood.errors import SapwoodError
from sapwood.mind.journal import Entry
from sapwood.pace import Pace

ENTRIES_SENT = 500
_SNAPSHOT_SECONDS = 0.2
_WATCHED_SECONDS = 3.0
_SLOWEST, _FASTEST = 0.1, 100.0


class Asked(Struct, frozen=True):
    """What the page wants. It has the entries up to `since`, and the map with the stamp `map`."""

    since: int = 0
    map: str = ""
    tick: int | None = None


class Control(Struct, frozen=True, forbid_unknown_fields=True):
    do: Literal["order", "step", "play", "speed"]
    text: str = ""
    speed: float = 1.0


class Source(Protocol):
    def frame(self, asked: Asked) -> bytes | None:
        """None until there is something to show."""

    def entries(self) -> Iterable[Entry]: ...

    def control(self, control: Control) -> None: ...


class Live:
    """Takes a snapshot on the tick a few times a second, and only while a page is asking for them."""

    def __init__(self, agent: Core[Any], pace: Pace | None) -> None:
        self._agent = agent
        self._game = game_of(agent)
        self._pace = pace
        self._snapshot: Snapshot | None = None
        self._taken_at = self._asked_at = -math.inf
        # Actions are many, and must not push out the request that caused them.
        self._actions: deque[Entry] = deque(maxlen=1000)
        self._others: deque[Entry] = deque(agent.journal, maxlen=3000)
        agent.journal.listeners.append(self._keep)
        agent.after_tick.insert(0, self._look)  # ahead of any hook that waits

    def detach(self) -> None:
        self._agent.journal.listeners.remove(self._keep)
        self._agent.after_tick.remove(self._look)

    def frame(self, asked: Asked) -> bytes | None:
        self._asked_at = time.monotonic()
        if (snapshot := self._snapshot) is None:
            return None
        fresh = sorted((entry for entry in self.entries() if entry.id > asked.since), key=attrgetter("id"))
        pace = self._pace and {"paused": self._pace.paused, "speed": self._pace.speed}
        about = {"name": self._agent.name, "rate": self._agent.ticks_per_second, "pace": pace}
        about["orders"] = bool(self._agent.owners)
        return frame(self._game, snapshot, fresh[-ENTRIES_SENT:], asked.map, **about)

    def entries(self) -> Iterable[Entry]:
        return chain(self._others.copy(), self._actions.copy())

    def control(self, control: Control) -> None:
        if control.do == "order":
            if not self._agent.order(control.text):
                raise SapwoodError("Too many orders are waiting; try again in a moment.")
        elif self._pace is None:
            raise SapwoodError("Only a simulator's time can be changed.")
        elif control.do == "step":
            self._pace.step()
        elif control.do == "play":
            self._pace.resume()
        else:
            self._pace.speed = min(max(control.speed, _SLOWEST), _FASTEST)

    def _keep(self, entry: Entry) -> None:
        (self._actions if entry.kind == "action" else self._others).append(entry)

    def _look(self) -> None:
        now = time.monotonic()
        due = now - self._taken_at >= _SNAPSHOT_SECONDS and now - self._asked_at < _WATCHED_SECONDS
        if due or self._snapshot is None or (self._pace and self._pace.paused):
            agent, self._taken_at = self._agent, now
            look = self._game.look_at(agent)
            self._snapshot = Snapshot(agent.context.tick, outline(agent.root), portrait(agent), look)


class Replay:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording

    def frame(self, asked: Asked) -> bytes:
        recording = self._recording
        tick = min(max(asked.tick or 0, recording.first), recording.last)
        moment = recording.at(tick)
        snapshot = Snapshot(
            tick,
            outline(moment.tree),
            msgspec.convert(moment.views.get("portrait", {}), Portrait),
            recording.game.look(moment.senses, moment.terrain, tuple(moment.running.values())),
        )
        end = bisect_right(recording.entries, tick, key=attrgetter("tick"))
        entries = recording.entries[max(end - ENTRIES_SENT, 0) : end]
        span = {"first": recording.first, "last": recording.last}
        about = {"name": recording.header.name, "rate": recording.header.ticks_per_second, "replay": span}
        return frame(recording.game, snapshot, entries, asked.map, **about)

    def entries(self) -> Iterable[Entry]:
        return self._recording.entries

    def control(self, control: Control) -> None:
        raise SapwoodError("A recording takes no orders.")


def causes(entries: Iterable[Entry], entry_id: int) -> list[Entry]:
    """An entry and what led to it, the first cause first."""
    known = {entry.id: entry for entry in entries}
    found: list[Entry] = []
    link: int | None = entry_id
    while link is not None and (entry := known.pop(link, None)):
        found.append(entry)
        link = entry.cause
    return found[::-1]
