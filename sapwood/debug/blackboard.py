"""An agent's blackboards as short text, at a cost that does not grow with what they hold."""

import dataclasses
from collections import deque
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain, islice
from types import FunctionType
from typing import Any

import numpy as np
from msgspec import Struct
from pydantic import BaseModel

from sapwood.behaviours.conscious import Core

MOST_KEYS = 100
LONGEST_VALUE = 300
_MOST_ITEMS = 10
_DEPTH = 2


def blackboard(agent: Core[Any]) -> dict[str, str]:
    """`ctx.blackboard`, and then that of stock py_trees nodes, whose keys begin with a slash."""
    pairs = chain(agent.context.blackboard.items(), agent.executor.blackboard.items())
    return {str(key): brief(value) for key, value in islice(pairs, MOST_KEYS)}


def brief(value: object, depth: int = _DEPTH) -> str:
    """Like `repr`, but cut short, and without the address that tells one run from another."""
    try:
        text = _written(value, depth)
    except Exception as error:
        text = f"<{type(value).__name__} that cannot be shown: {type(error).__name__}>"
    return text if len(text) <= LONGEST_VALUE else f"{text[:LONGEST_VALUE]}…"


def _written(value: Any, depth: int) -> str:
    def some(items: Iterable[str], count: int) -> str:
        shown = list(islice(items, _MOST_ITEMS if depth else 0))
        return ", ".join(shown + [f"… {count} in all"] * (count > len(shown)))

    kind: Any = type(value)
    if names := _fields(kind):
        fields = (f"{name}={brief(getattr(value, name), depth - 1)}" for name in names)
        return f"{kind.__name__}({some(fields, len(names))})"
    match value:
        case str() | bytes():
            return repr(value[: LONGEST_VALUE + 1])
        case np.ndarray():
            return f"<array of {value.dtype}, shape {value.shape}>"
        case Mapping():
            pairs = (f"{brief(key, depth - 1)}: {brief(part, depth - 1)}" for key, part in value.items())
            return f"{{{some(pairs, len(value))}}}"
        case list() | tuple() | deque() | set() | frozenset():
            ends = "()" if isinstance(value, tuple) else "{}" if isinstance(value, set | frozenset) else "[]"
            return ends[0] + some((brief(part, depth - 1) for part in value), len(value)) + ends[1]
    return f"<{kind.__name__}>" if kind.__repr__ is object.__repr__ else repr(value)


@lru_cache(1024)
def _fields(kind: Any) -> tuple[str, ...]:
    """Those that a record's `repr` would show. None if it wrote its own, which may hide a secret."""
    written = kind.__repr__
    if dataclasses.is_dataclass(kind) and hasattr(written, "__wrapped__"):
        return tuple(field.name for field in dataclasses.fields(kind) if field.repr)
    if issubclass(kind, BaseModel) and written is BaseModel.__repr__:
        return tuple(name for name, field in kind.model_fields.items() if field.repr)
    if issubclass(kind, Struct) and not isinstance(written, FunctionType):
        return tuple(kind.__struct_fields__)
    return getattr(kind, "_fields", ()) if issubclass(kind, tuple) else ()
