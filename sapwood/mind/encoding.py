"""Encoding text that is not valid Unicode, as a server, a terminal or a model may hand over."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, structs


def encoded(encode: Callable[[Any], bytes], value: object) -> bytes:
    """What `encode` makes of a value, with a question mark for each lone surrogate in it."""
    try:
        return encode(value)
    except UnicodeEncodeError:
        return encode(_valid(value))


def _valid(value: Any) -> Any:
    match value:
        case str():
            return value.encode(errors="replace").decode()
        case Struct():
            return structs.replace(value, **_valid(structs.asdict(value)))
        case dict():
            return {_valid(key): _valid(part) for key, part in value.items()}
        case list():
            return list(map(_valid, value))
        case tuple():
            return tuple(map(_valid, value))
    return value
