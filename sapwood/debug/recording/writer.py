"""Turns what was gathered on the tick into parts of the file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from msgspec.structs import astuple

from sapwood.debug import outline
from sapwood.debug.format import (
    KIND,
    SIGNATURE,
    Decision,
    Header,
    Part,
    RecordingError,
    encode,
    nest,
)
from sapwood.debug.game import Track
from sapwood.mind.inbox import Message
from sapwood.mind.journal import Entry

_KEYFRAME_EVERY = 30
"""Parts. Showing any tick means decoding at most this many."""


@dataclass
class Gathered:
    """One part's worth of play, as it was on the tick."""

    running: tuple[Decision, ...] = ()
    senses: list[Any] = field(default_factory=list)
    outlines: list[tuple[int, list[outline.Row]]] = field(default_factory=list)
    glances: list[tuple[int, dict[str, Any]]] = field(default_factory=list)
    sightings: list[Any] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    views: dict[tuple[str, str], bytes] = field(default_factory=dict)


class Writer:
    """Raises `OSError` as the disk does."""

    def __init__(self, path: Path, header: Header, track: Track) -> None:
        self._path = path
        self._track = track
        self._parts = 0
        self._rows: list[outline.Row] = []
        self._glance: dict[str, Any] = {}
        self._views: dict[tuple[str, str], bytes] = {}
        self._size = path.write_bytes(SIGNATURE + encode(header))

    def write(self, gathered: Gathered) -> None:
        keyframe = self._parts % _KEYFRAME_EVERY == 0
        if keyframe:
            self._rows, self._glance = [], {}
        senses, world = self._track.pack(gathered.senses, gathered.sightings, keyframe)
        part = Part(
            first=gathered.outlines[0][0],
            last=gathered.outlines[-1][0],
            senses=senses,
            trees=nest(list(outline.changes(gathered.outlines, self._rows))),
            keyframe=keyframe,
            running=gathered.running if keyframe else (),
            world=world,
            messages=tuple(gathered.messages),
            decisions=tuple(gathered.decisions),
            entries=tuple(map(astuple, gathered.entries)),
            views=tuple((*at, json) for at, json in gathered.views.items() if json != self._views.get(at)),
            glances=nest(list(self._changes(gathered.glances))),
        )
        with self._path.open("ab") as file:
            if self._path.is_file() and file.tell() != self._size:
                raise OSError(None, "something else has moved or changed the file")
            self._size += file.write(encode(part))
        self._parts += 1
        self._rows, self._views = gathered.outlines[-1][1], gathered.views

    def _changes(self, glances: list[tuple[int, dict[str, Any]]]) -> Iterator[tuple[int, dict[str, Any]]]:
        for tick, glance in glances:
            before, self._glance = self._glance, glance
            if glance != before:
                yield tick, {name: now for name, now in glance.items() if now != before.get(name, ...)}


def set_aside(path: Path) -> Path | None:
    """Make way for a new recording: an old `run.rec` becomes `run.1.rec`, or `run.2.rec` if that is taken."""
    if not path.is_file() or not path.stat().st_size:
        return None
    with path.open("rb") as file:
        if not KIND.startswith(file.read(len(KIND))):
            raise RecordingError(f"{path} is not a recording, so it is left alone; name another file.")
    old = path.resolve()
    names = (old.with_stem(f"{old.stem}.{number}") for number in count(1))
    return old.rename(next(name for name in names if not name.exists()))
