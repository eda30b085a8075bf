"""Any game's senses and commands as plain data, so that a recording opens without that game's code."""

import io
from collections import deque
from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np
from msgspec.msgpack import Ext
from pydantic import BaseModel

from sapwood.mind.encoding import encoded

_TUPLE, _ARRAY = 1, 2
_ARRAY_KEY = "numpy array"


def freeze(senses: object) -> bytes:
    """A copy that later changes to the original do not reach."""
    fields = senses._asdict() if hasattr(senses, "_asdict") else senses
    data = msgspec.to_builtins(fields, builtin_types=(bytes,), enc_hook=_parts)
    return encoded(lambda data: msgspec.msgpack.encode(_marked(data)), data)


def thaw(frozen: bytes, kind: Any = Any) -> Any:
    """What was frozen, as a `kind`. Without one, a record comes back as a dict of its fields."""
    data = msgspec.msgpack.decode(frozen, ext_hook=_unmarked)
    if hasattr(kind, "_asdict") and isinstance(data, dict):
        data = list(data.values())
    return msgspec.convert(data, kind, builtin_types=(bytes,), dec_hook=_whole)


def plain(command: object) -> Any:
    """A command as data to compare. A record's goes under the name of its class, to tell like ones apart."""
    data = msgspec.to_builtins(
        command, enc_hook=lambda part: part.tolist() if isinstance(part, np.ndarray) else _parts(part)
    )
    is_record = isinstance(data, dict | tuple | list) and type(command).__module__ != "builtins"
    return {type(command).__name__: data} if is_record else data


def _parts(value: Any) -> object:
    """Take apart what msgspec cannot."""
    match value:
        case np.generic():
            return value.item()
        case np.ndarray():
            np.save(file := io.BytesIO(), value, allow_pickle=False)
            return {_ARRAY_KEY: file.getvalue()}
        case Mapping():
            return dict(value)
        case deque():
            return list(value)
    if not hasattr(value, "__dict__"):
        raise TypeError(f"a {type(value).__name__} cannot be stored")
    return {name: part for name, part in vars(value).items() if not name.startswith("_")}


def _whole(kind: Any, data: Any) -> object:
    if issubclass(kind, BaseModel):
        return kind.model_validate(data)
    if kind is np.ndarray:
        return data
    if issubclass(kind, np.generic | Mapping | deque):
        return kind(data)
    made = object.__new__(kind)
    vars(made).update(data)
    return made


def _marked(data: Any) -> Any:
    """MessagePack has neither tuples nor arrays of its own."""
    match data:
        case dict() if _ARRAY_KEY in data:
            return Ext(_ARRAY, data[_ARRAY_KEY])
        case dict():
            return {key: _marked(part) for key, part in data.items()}
        case list():
            return [_marked(part) for part in data]
        case tuple():
            return Ext(_TUPLE, msgspec.msgpack.encode([_marked(part) for part in data]))
    return data


def _unmarked(code: int, data: memoryview) -> object:
    if code == _ARRAY:
        return np.load(io.BytesIO(data), allow_pickle=False)
    return tuple(msgspec.msgpack.decode(data, ext_hook=_unmarked))
