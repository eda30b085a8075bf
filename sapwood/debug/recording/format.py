"""The file: a line that gives its version, a header, and then a part for each second of play.

Each is MessagePack, deflated, after its length. So a file that was cut off is whole up to its last part.
"""

import re
import zlib
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, Struct

from sapwood.bridge.commands import Command, Handle
from sapwood.errors import SapwoodError
from sapwood.game.terrain import ChunkKey
from sapwood.mind.inbox import Message

T = TypeVar("T")
Numbering = dict[str, dict[str, tuple[str, ...]]]
"""Every block in the order of its states, with the values of its properties."""

VERSION = 2
KIND = b"sapwood recording "
SIGNATURE = KIND + f"{VERSION}\n".encode()
MAX_PART = 64 << 20
"""Bytes, once inflated."""

_LENGTH_BYTES = 4
_SIGNED = re.compile(KIND + rb"(\d{1,9})\n")


class RecordingError(SapwoodError):
    """A recording cannot be written, or read."""


class Header(Struct, frozen=True):
    """Who played, and where. `settings` are what a replay needs to make the same agent."""

    name: str
    world_id: str
    simulated: bool
    settings: dict[str, Any]
    blocks: Numbering | None = None


class Decision(Struct, frozen=True, array_like=True):
    """A command begun on a tick, or with no command the cancelling of an earlier one."""

    tick: int
    handle: Handle
    command: Command | None


class ChunkChange(Struct, frozen=True, array_like=True):
    """A chunk as it is from `tick` on: as `packed` holds it, or else as it was, with `edits` by flat index.

    `fresh` says that it is a new `Column`. With no `version`, the chunk is no longer known.
    """

    tick: int
    key: ChunkKey
    version: int | None = None
    fresh: bool = False
    packed: bytes | None = None
    edits: dict[int, int] = {}


class Part(Struct, frozen=True, omit_defaults=True):
    """The ticks from `first` to `last`. The bulky members stay encoded until they are wanted.

    The senses and trees of a `keyframe` do not build on those of the part before, and it lists the
    commands still `running` as it starts. `views` are the fields that changed: view, field and JSON.
    """

    first: int
    last: int
    senses: Raw
    trees: Raw
    keyframe: bool = False
    running: tuple[Decision, ...] = ()
    chunks: tuple[ChunkChange, ...] = ()
    messages: tuple[Message, ...] = ()
    decisions: tuple[Decision, ...] = ()
    entries: tuple[tuple[int, int, str, str, int | None, dict[str, Any] | None], ...] = ()
    views: tuple[tuple[str, str, bytes], ...] = ()


def encode(record: Header | Part) -> bytes:
    deflated = zlib.compress(nest(record))
    return len(deflated).to_bytes(_LENGTH_BYTES, "little") + deflated


def nest(value: object) -> Raw:
    """Encode a member of a part."""
    return Raw(msgspec.msgpack.encode(value, enc_hook=lambda numpy_scalar: numpy_scalar.item()))


def unnest(encoded: Raw | bytes, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(encoded, type=kind, strict=False)
    except (msgspec.DecodeError, RecursionError) as error:
        raise RecordingError(f"The recording is damaged ({error}); record it again.") from error


def inflate(deflated: bytes, limit: int) -> bytes | None:
    """None if the data is damaged, cut off, or holds more than `limit` bytes."""
    stream = zlib.decompressobj()
    try:
        inflated = stream.decompress(deflated, limit + 1)
    except zlib.error:
        return None
    return inflated if stream.eof and len(inflated) <= limit else None


def split(data: bytes, name: str) -> Iterator[bytes | None]:
    """The header and the parts of a file, still encoded, and lastly None if the file does not end cleanly."""
    signed = _SIGNED.match(data)
    if not signed:
        raise RecordingError(f"{name} is not a Sapwood recording; make one with --record FILE.")
    if (version := int(signed[1])) > VERSION:
        raise RecordingError(
            f"{name} is a version {version} recording, and this Sapwood reads up to {VERSION}; upgrade it."
        )
    start = signed.end()
    while start < len(data):
        body = start + _LENGTH_BYTES
        start = body + int.from_bytes(data[start:body], "little")
        record = inflate(data[body:start], MAX_PART)
        yield record
        if record is None:
            return
