"""A recording, opened."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace
from py_trees.behaviour import Behaviour

from sapwood.bridge.commands import Command, Handle
from sapwood.bridge.events import BlockChanged, Event
from sapwood.bridge.senses import Senses
from sapwood.debug.recording import numbering, outline, senses
from sapwood.debug.recording.chunks import ChunkHistory
from sapwood.debug.recording.format import Header, Part, RecordingError, split, unnest
from sapwood.game.terrain import Terrain
from sapwood.mind.journal import Entry

MAX_UNPACKED = 2 << 30
"""Bytes, which is some days of play."""


@dataclass(frozen=True)
class Moment:
    """The end of one tick. `running` are the commands under way, and `views` are at most a second old."""

    senses: Senses
    terrain: Terrain
    tree: Behaviour
    running: dict[Handle, Command]
    views: dict[str, dict[str, Any]]


class Recording:
    """The ticks from `first` to `last`. `cut` says that the file ends, or is damaged, within a part.

    `entries` are the whole journal, `messages` what the inbox delivered, and `decisions` what the agent did.
    """

    def __init__(self, path: str | PathLike[str]) -> None:
        self.path = Path(path).expanduser()
        self.cut = False
        records = self._read()
        if len(records) < 2:
            raise RecordingError(f"{self.path} ends before its first second of play; record for longer.")
        self.header = unnest(records[0], Header)
        self._parts = parts = [unnest(record, Part) for record in records[1:]]
        self.first, self.last = parts[0].first, parts[-1].last
        self.entries = [Entry(*entry) for part in parts for entry in part.entries]
        self.messages = [message for part in parts for message in part.messages]
        self.decisions = [decision for part in parts for decision in part.decisions]
        self._states = numbering.translation(self.header.blocks)
        self.chunks = ChunkHistory([change for part in parts for change in part.chunks], self._states)

    def senses(self) -> Iterator[Senses]:
        """Those of every tick, in order."""
        return self._senses(self._parts)

    def at(self, tick: int) -> Moment:
        if not self.first <= tick <= self.last:
            raise RecordingError(
                f"{self.path} has no tick {tick}; choose one from {self.first} to {self.last}."
            )
        end = bisect_right(self._parts, tick, key=lambda part: part.first)
        start = next((at for at in range(end - 1, 0, -1) if self._parts[at].keyframe), 0)
        recent = self._parts[start:end]

        running = {}
        ended = set[Handle]()
        for sensed in self._senses(recent):
            ended.update(result.handle for result in sensed.results)
            if sensed.tick >= tick:
                break
        for decision in (*recent[0].running, *(each for part in recent for each in part.decisions)):
            if decision.tick <= tick:
                running[decision.handle] = decision.command

        rows: list[outline.Row] = []
        for part in recent:
            for change in unnest(part.trees, list[outline.OutlineChange]):
                if change.tick <= tick:
                    rows = outline.changed(rows, change)

        sampled = self._parts[: max(end - (recent[-1].last > tick), 1)]
        fields = {(view, name): value for part in sampled for view, name, value in part.views}
        views: dict[str, dict[str, Any]] = {}
        for (view, name), value in fields.items():
            views.setdefault(view, {})[name] = msgspec.json.decode(value)
        return Moment(
            sensed,
            Terrain(partial(self.chunks.column, tick=tick)),
            outline.look_alike(rows),
            {handle: command for handle, command in running.items() if command and handle not in ended},
            views,
        )

    def _senses(self, parts: Sequence[Part]) -> Iterator[Senses]:
        latest = None
        for part in parts:
            run = unnest(part.senses, senses.SensesRun)
            for change in run.changes:
                change.events = tuple(map(self._renumbered, change.events))
            expanded = list(senses.expand(run, latest))
            yield from expanded
            latest = expanded[-1]

    def _renumbered(self, event: Event) -> Event:
        if not isinstance(event, BlockChanged):
            return event
        before, after = self._states.take([event.before, event.after], mode="clip").tolist()
        return replace(event, before=before, after=after)

    def _read(self) -> list[bytes]:
        records, size = [], 0
        try:
            if self.path.stat().st_size > MAX_UNPACKED:
                raise self._too_large()
            data = self.path.read_bytes()
        except OSError as error:
            raise RecordingError(f"Cannot read {self.path}: {error.strerror}. Check the path.") from error
        for record in split(data, str(self.path)):
            if record is None:
                self.cut = True
            elif (size := size + len(record)) > MAX_UNPACKED:
                raise self._too_large()
            else:
                records.append(record)
        return records

    def _too_large(self) -> RecordingError:
        return RecordingError(f"{self.path} holds over {MAX_UNPACKED >> 30} GB; open a copy of its start.")
