"""NBT, the game's binary format for whatever it saves, read into plain values.

The libraries for it read a whole file in one call, which can take seconds. This reader can pause.
"""

import struct
import zlib
from collections.abc import Callable, Mapping
from typing import Any

from sapwood.game.gradual import Gradual, at_once

DEEPEST = 512
"""The game's own limit on nesting."""

Sieve = Callable[[Any], bool]
"""Is shown each entry of a list as soon as that is read, and says whether to keep it."""

_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
_END, _BYTES, _STRING, _LIST, _COMPOUND = 0, 7, 8, 9, 10
_NUMBERS = {kind: struct.Struct(f">{code}") for kind, code in enumerate("bhiqfd", 1)}
_ARRAYS = {11: _NUMBERS[3], 12: _NUMBERS[4]}
_LENGTH = _NUMBERS[3].unpack_from
_TAGS_AT_A_TIME, _BYTES_AT_A_TIME = 500, 250_000


class BadNbt(ValueError):
    """The data is cut off or damaged."""


class TooLarge(BadNbt):
    """The data unpacks to more than was allowed."""


class TooIntricate(BadNbt):
    """The data holds more values than was allowed, or nests them too deeply."""


def inflate(data: bytes, most: int) -> bytes:
    """Unpack gzip or zlib data, to at most so many bytes."""
    return at_once(inflating(data, most))


def parse(data: bytes) -> dict[str, Any]:
    """The root compound of unpacked data, as dicts, lists, numbers, strings, and tuples or bytes."""
    return at_once(parsing(data, len(data), {}))


def inflating(data: bytes, most: int) -> Gradual[bytes]:
    inflater, parts, size = zlib.decompressobj(_GZIP_OR_ZLIB), [], 0
    while not inflater.eof:
        try:
            part = inflater.decompress(data, _BYTES_AT_A_TIME)
        except zlib.error as error:
            raise BadNbt(error) from error
        if not (part or inflater.eof):
            raise BadNbt
        parts.append(part)
        data, size = inflater.unconsumed_tail, size + len(part)
        if size > most:
            raise TooLarge
        yield len(part) // 200
    return b"".join(parts)


def parsing(data: bytes, most: int, sieves: Mapping[str, Sieve]) -> Gradual[dict[str, Any]]:
    """`parse`, keeping at `most` so many values. A list that is named in `sieves` passes through that one."""
    try:
        if data[0] != _COMPOUND:
            raise BadNbt
        return (yield from _compound(data, _text(data, 1)[1], most, sieves))
    except (struct.error, LookupError, UnicodeError) as error:
        raise BadNbt(error) from error


def _compound(data: bytes, at: int, most: int, sieves: Mapping[str, Sieve]) -> Gradual[dict[str, Any]]:
    outer: list[tuple[Any, str, int, int, Sieve | None, int]] = []
    holder: Any = {}
    value: Any
    key, sieve = "", None
    entries = left = 0  # In a list, the type of its entries and how many are to come.
    kept = kept_before = tags = 0
    while True:
        if (tags := tags + 1) % _TAGS_AT_A_TIME == 0:
            yield _TAGS_AT_A_TIME
        if entries:
            kind, left, kept_before = entries if left else _END, left - 1, kept
        else:
            kind, at = data[at], at + 1
            if kind != _END:
                key, at = _text(data, at)

        if kind == _END:
            if not outer:
                root: dict[str, Any] = holder
                return root
            value = holder
            holder, key, entries, left, sieve, kept_before = outer.pop()
        elif number := _NUMBERS.get(kind):
            value, at = number.unpack_from(data, at)[0], at + number.size
        elif kind == _STRING:
            value, at = _text(data, at)
        elif kind == _COMPOUND:
            _descend(outer, (holder, key, entries, left, sieve, kept_before))
            holder, entries, sieve = {}, 0, None
            continue
        else:
            inner, at = (data[at], at + 1) if kind == _LIST else (kind, at)
            count, at = _LENGTH(data, at)[0], at + 4
            if not 0 <= count <= len(data) - at or (count and inner == _END):
                raise BadNbt
            if kind == _BYTES:
                value, at = data[at : at + count], at + count
            elif count > most:
                raise TooIntricate
            elif kind == _LIST and count and inner not in _NUMBERS:
                _descend(outer, (holder, key, entries, left, sieve, kept_before))
                holder, entries, left, sieve = [], inner, count, sieves.get(key)
                continue
            else:
                number = _NUMBERS.get(inner, _NUMBERS[1]) if kind == _LIST else _ARRAYS[kind]
                value = struct.unpack_from(f">{count}{number.format[1]}", data, at)
                value, at, kept = (
                    list(value) if kind == _LIST else value,
                    at + count * number.size,
                    kept + count,
                )
                if count > _TAGS_AT_A_TIME:
                    yield count // 25

        if (kept := kept + 1) > most:
            raise TooIntricate
        if not entries:
            holder[key] = value
        elif sieve and not sieve(value):
            kept = kept_before
        else:
            # Since 1.21.5, a list of mixed types wraps each plain entry in a compound with an empty key.
            holder.append(value.get("", value) if entries == _COMPOUND else value)


def _descend(outer: list[Any], place: object) -> None:
    if len(outer) >= DEEPEST:
        raise TooIntricate
    outer.append(place)


def _text(data: bytes, at: int) -> tuple[str, int]:
    end = at + 2 + (data[at] << 8 | data[at + 1])
    if end > len(data):
        raise BadNbt
    raw = data[at + 2 : end]
    if raw.isascii():
        return raw.decode(), end
    # Java writes a NUL as two bytes, and an emoji as its two surrogates.
    halves = raw.replace(b"\xc0\x80", b"\0").decode(errors="surrogatepass")
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace"), end
