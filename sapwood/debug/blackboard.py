"""An agent's blackboards as short text, at a cost that does not grow with what they hold."""

from collections import deque
from collections.abc import Iterable, Mapping
from itertools import chain, islice
from typing import Any

import numpy as np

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
    def some(items: Iterable[str]) -> str:
        shown = list(islice(items, _MOST_ITEMS if depth else 0))
        return ", ".join(shown + [f"… {len(value)} in all"] * (len(value) > len(shown)))

    match value:
        case str() | bytes():
            return repr(value[: LONGEST_VALUE + 1])
        case np.ndarray():
            return f"<array of {value.dtype}, shape {value.shape}>"
        case Mapping():
            return f"{{{some(f'{brief(key, 0)}: {brief(part, depth - 1)}' for key, part in value.items())}}}"
        case list() | tuple() | deque() | set() | frozenset() if not hasattr(value, "_fields"):
            ends = "()" if isinstance(value, tuple) else "{}" if isinstance(value, set | frozenset) else "[]"
            return ends[0] + some(brief(part, depth - 1) for part in value) + ends[1]
    kind: Any = type(value)
    return f"<{kind.__name__}>" if kind.__repr__ is object.__repr__ else repr(value)
