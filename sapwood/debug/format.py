"""The file: a line that gives its version, a header, and then a part for each 20 ticks.

Each is MessagePack, deflated, after its length. So a file that was cut off is whole up to its last part.
"""

import re
import zlib
from collections.abc import Iterator
from functools import partial
from typing import Any, Generic

import msgspec
from msgspec import Raw, Struct, field
from typing_extensions import TypeVar

from sapwood.errors import SapwoodError
from sapwood.mind.encoding import encoded
from sapwood.mind.inbox import Message

T = TypeVar("T")
C = TypeVar("C", default=Any)
"""The type of a game's commands."""

VERSION = 4
KIND = b"sapwood recording "
SIGNATURE = KIND + f"{VERSION}\n".encode()
MAX_PART = 64 << 20
"""Bytes, once inflated."""
NOTHING = Raw(b"\xc0")

_pack = partial(msgspec.msgpack.encode, enc_hook=lambda numpy_scalar: numpy_scalar.item())
_LENGTH_BYTES = 4
_SIGNED = re.compile(KIND + rb"(\d{1,9})\n")


class RecordingError(SapwoodError):
    """A recording cannot be written, or read."""


class Header(Struct, frozen=True):
    """Who played, and where. `settings` are what a replay needs to make the same agent.

    Formats 1 and 2 were only ever of Minecraft, and named the game's own members after its blocks and chunks.
    """

    name: str
    world_id: str
    simulated: bool
    settings: dict[str, Any]
    legend: Raw = field(name="blocks", default=NOTHING)
    game: str = "minecraft"
    ticks_per_second: float = 20


class Decision(Struct, Generic[C], frozen=True, array_like=True):
    """A command begun on a tick, or with no command the cancelling of an earlier one."""

    tick: int
    handle: int
    command: C | None


class Part(Struct, Generic[C], frozen=True, omit_defaults=True):
    """The ticks from `first` to `last`. The bulky members stay encoded until they are wanted.

    The senses and trees of a `keyframe` do not build on those of the part before, and it lists the
    commands still `running` as it starts. `views` are the fields that changed: view, field and JSON.
    `glances`, since format 4, are the portrait's fields that changed on each tick, and all on a keyframe.
    """

    first: int
    last: int
    senses: Raw
    trees: Raw
    keyframe: bool = False
    running: tuple[Decision[C], ...] = ()
    world: Raw = field(name="chunks", default=NOTHING)
    messages: tuple[Message, ...] = ()
    decisions: tuple[Decision[C], ...] = ()
    entries: tuple[tuple[int, int, str, str, int | None, dict[str, Any] | None], ...] = ()
    views: tuple[tuple[str, str, bytes], ...] = ()
    glances: Raw = NOTHING


def encode(record: Header | Part) -> bytes:
    deflated = zlib.compress(nest(record))
    return len(deflated).to_bytes(_LENGTH_BYTES, "little") + deflated


def nest(value: object) -> Raw:
    """Encode a member of a part."""
    return Raw(encoded(_pack, value))


def unnest(packed: Raw | bytes, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(packed, type=kind, strict=False)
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


def signature(data: bytes, name: str) -> tuple[int, int]:
    """A file's version, and where its header starts."""
    signed = _SIGNED.match(data)
    if not signed:
        raise RecordingError(f"{name} is not a Sapwood recording; make one with --record FILE.")
    if (version := int(signed[1])) > VERSION:
        raise RecordingError(
            f"{name} is a version {version} recording, and this Sapwood reads up to {VERSION}; upgrade it."
        )
    return version, signed.end()


def split(data: bytes, start: int) -> Iterator[bytes | None]:
    """The header and the parts of a file, still encoded, and lastly None if the file does not end cleanly."""
    while start < len(data):
        body = start + _LENGTH_BYTES
        start = body + int.from_bytes(data[start:body], "little")
        record = inflate(data[body:start], MAX_PART)
        yield record
        if record is None:
            return
