"""A recording, opened."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from py_trees.behaviour import Behaviour

from sapwood.debug import outline
from sapwood.debug.format import NOTHING, Header, Part, RecordingError, signature, split, unnest
from sapwood.debug.game import Game
from sapwood.debug.minecraft.game import Minecraft
from sapwood.mind.journal import Entry

MAX_UNPACKED = 2 << 30
"""Bytes, which is some days of play."""
_Glances = list[tuple[int, dict[str, Any]]]


@dataclass(frozen=True)
class Moment:
    """The end of one tick. `views` are at most 20 ticks old.

    Only Minecraft has a `terrain`, and commands that are still `running`.
    """

    senses: Any
    terrain: Any
    tree: Behaviour
    running: dict[int, Any]
    views: dict[str, dict[str, Any]]


class Recording:
    """The ticks from `first` to `last`. `cut` says that the file ends, or is damaged, within a part.

    `entries` are the whole journal, `messages` what the inbox delivered, and `decisions` what the agent did.
    The senses of a game other than Minecraft come back as plain data, unless its `game` is given.
    """

    def __init__(self, path: str | PathLike[str], game: Game | None = None) -> None:
        self.path = Path(path).expanduser()
        self.cut = False
        self.version, records = self._read()
        if len(records) < 2:
            raise RecordingError(f"{self.path} ends before its first second of play; record for longer.")
        self.header = unnest(records[0], Header)
        self.game = game or (Minecraft() if self.header.game == Minecraft.name else Game())
        if self.game.name != self.header.game:
            raise RecordingError(
                f"{self.path} is a recording of {self.header.game or 'another game'}; leave out this game."
            )
        part_type: Any = Part[self.game.command]  # type: ignore[name-defined]
        parts: list[Part] = [unnest(record, part_type) for record in records[1:]]
        self._parts = parts
        self.first, self.last = parts[0].first, parts[-1].last
        self.entries = [Entry(*entry) for part in parts for entry in part.entries]
        self.messages = [message for part in parts for message in part.messages]
        self.decisions = [decision for part in parts for decision in part.decisions]
        self.playback = self.game.playback(self.game, self.header, parts)

    def senses(self) -> Iterator[Any]:
        """Those of every tick, in order."""
        return (senses for _, senses in self.playback.senses(self._parts))

    def outlines(self) -> Iterator[tuple[int, list[outline.Row]]]:
        """Each tick on which the tree's looks changed, with its rows from then on."""
        return self._outlines(self._parts)

    def at(self, tick: int) -> Moment:
        if not self.first <= tick <= self.last:
            raise RecordingError(
                f"{self.path} has no tick {tick}; choose one from {self.first} to {self.last}."
            )
        end = bisect_right(self._parts, tick, key=lambda part: part.first)
        start = next((at for at in range(end - 1, 0, -1) if self._parts[at].keyframe), 0)
        recent = self._parts[start:end]

        rows = [rows for at, rows in self._outlines(recent) if at <= tick][-1]

        sampled = self._parts[: max(end - (recent[-1].last > tick), 1)]
        fields = {(view, name): value for part in sampled for view, name, value in part.views}
        views: dict[str, dict[str, Any]] = {}
        for (view, name), value in fields.items():
            views.setdefault(view, {})[name] = msgspec.json.decode(value)
        for part in recent:
            for at, glance in unnest(part.glances, _Glances) if part.glances != NOTHING else ():
                if at <= tick:
                    views.setdefault("portrait", {}).update(glance)
        senses, terrain, running = self.playback.at(recent, tick)
        return Moment(senses, terrain, outline.look_alike(rows), running, views)

    def _outlines(self, parts: Sequence[Part]) -> Iterator[tuple[int, list[outline.Row]]]:
        rows: list[outline.Row] = []
        for part in parts:
            for change in unnest(part.trees, list[outline.OutlineChange]):
                rows = outline.changed(rows, change)
                yield change.tick, list(map(outline.upgraded, rows)) if self.version < 3 else rows

    def _read(self) -> tuple[int, list[bytes]]:
        records, size = [], 0
        try:
            if self.path.stat().st_size > MAX_UNPACKED:
                raise self._too_large()
            data = self.path.read_bytes()
        except OSError as error:
            raise RecordingError(f"Cannot read {self.path}: {error.strerror}. Check the path.") from error
        version, start = signature(data, str(self.path))
        for record in split(data, start):
            if record is None:
                self.cut = True
            elif (size := size + len(record)) > MAX_UNPACKED:
                raise self._too_large()
            else:
                records.append(record)
        return version, records

    def _too_large(self) -> RecordingError:
        return RecordingError(f"{self.path} holds over {MAX_UNPACKED >> 30} GB; open a copy of its start.")
