"""Turns what was gathered on the tick into parts of the file."""

from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import astuple

from sapwood.bridge.senses import Senses
from sapwood.debug.recording import outline, senses
from sapwood.debug.recording.chunks import ChunkPacker, Sighting
from sapwood.debug.recording.format import (
    KIND,
    SIGNATURE,
    Decision,
    Header,
    Part,
    RecordingError,
    encode,
    nest,
)
from sapwood.mind.inbox import Message
from sapwood.mind.journal import Entry

_KEYFRAME_EVERY = 30
"""Parts. Showing any tick means decoding at most this many."""


@dataclass
class Gathered:
    """One part's worth of play, as it was on the tick."""

    running: tuple[Decision, ...] = ()
    senses: list[Senses] = field(default_factory=list)
    outlines: list[tuple[int, list[outline.Row]]] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    messages: list[Message] = field(default_factory=list)
    decisions: list[Decision] = field(default_factory=list)
    entries: list[Entry] = field(default_factory=list)
    views: dict[tuple[str, str], bytes] = field(default_factory=dict)


class Writer:
    """Raises `OSError` as the disk does."""

    def __init__(self, path: Path, header: Header) -> None:
        self._path = path
        self._packer = ChunkPacker()
        self._parts = 0
        self._senses: Senses | None = None
        self._rows: list[outline.Row] = []
        self._views: dict[tuple[str, str], bytes] = {}
        if path.is_file():
            with path.open("rb") as file:
                if not KIND.startswith(file.read(len(KIND))):
                    raise RecordingError(
                        f"{path} is not a recording, so it is left alone; name another file."
                    )
        path.write_bytes(SIGNATURE + encode(header))

    def write(self, gathered: Gathered) -> None:
        keyframe = self._parts % _KEYFRAME_EVERY == 0
        if keyframe:
            self._senses, self._rows = None, []
        part = Part(
            first=gathered.senses[0].tick,
            last=gathered.senses[-1].tick,
            senses=nest(senses.compact(gathered.senses, self._senses)),
            trees=nest(list(outline.changes(gathered.outlines, self._rows))),
            keyframe=keyframe,
            running=gathered.running if keyframe else (),
            chunks=tuple(map(self._packer.pack, gathered.sightings)),
            messages=tuple(gathered.messages),
            decisions=tuple(gathered.decisions),
            entries=tuple(map(astuple, gathered.entries)),
            views=tuple((*at, json) for at, json in gathered.views.items() if json != self._views.get(at)),
        )
        with self._path.open("ab") as file:
            file.write(encode(part))
        self._parts += 1
        self._senses, self._rows, self._views = gathered.senses[-1], gathered.outlines[-1][1], gathered.views
