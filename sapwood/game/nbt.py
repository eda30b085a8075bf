"""NBT, the game's binary format for whatever it saves, read into plain values."""

import io
import struct
import zlib
from typing import Any

from pynbt import NBTFile

_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


class BadNbt(ValueError):
    """The data is cut off or damaged."""


class TooLarge(BadNbt):
    """The data unpacks to more than was allowed."""


def inflate(data: bytes, most: int) -> bytes:
    """Unpack gzip or zlib data, to at most so many bytes."""
    inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
    try:
        unpacked = inflater.decompress(data, most + 1)
    except zlib.error as error:
        raise BadNbt(error) from error
    if len(unpacked) > most:
        raise TooLarge
    if not inflater.eof:
        raise BadNbt
    return unpacked


def parse(data: bytes) -> dict[str, Any]:
    """The root compound of unpacked data, as dicts, lists, numbers and strings."""
    try:
        root: dict[str, Any] = _plain(NBTFile(io.BytesIO(data)))
    except (OSError, struct.error, IndexError, ValueError, RuntimeError) as error:
        raise BadNbt(error) from error
    return root


def _plain(tag: Any) -> Any:
    plain: object
    if isinstance(tag, dict):
        plain = {key: _plain(value) for key, value in tag.items()}
    elif isinstance(tag, list):
        # A list of mixed types, since 1.21.5, wraps each entry that is no compound in one with an empty key.
        plain = [_plain(entry.get("", entry) if isinstance(entry, dict) else entry) for entry in tag]
    else:
        return tag.value
    tag.clear()  # PyNBT's containers refer to themselves, so their contents would wait for the collector.
    return plain
