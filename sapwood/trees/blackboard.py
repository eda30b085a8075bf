"""Gives each executor its own py_trees blackboard, where py_trees has one for the whole process."""

import threading
from collections.abc import Callable, Iterator, MutableMapping
from typing import Any, TypeVar

from py_trees.behaviour import Behaviour
from py_trees.blackboard import Blackboard

A = TypeVar("A")
R = TypeVar("R")


class InUse:
    """Whose values py_trees' blackboard stands for at this moment."""

    def __init__(self) -> None:
        self.values: dict[str, Any] | None = None


class _Thread(threading.local):
    def __init__(self) -> None:
        self.in_use = InUse()  # a thread-local is slow, so a tick looks at it only once


thread = _Thread()


class OwnBlackboard(dict[str, Any]):
    """One tree's values, by absolute key such as "/door". It starts as a copy of those set so far."""

    def __init__(self) -> None:
        super().__init__(Blackboard.storage)
        if type(Blackboard.storage) is dict:
            Blackboard.storage = _Storage(Blackboard.storage)  # type: ignore[assignment]

    def run(self, function: Callable[[A], R], argument: A) -> R:
        """Call a function, in which py_trees' blackboard and all its clients read and write these values."""
        in_use = thread.in_use
        outer, in_use.values = in_use.values, self
        try:
            return function(argument)
        finally:
            in_use.values = outer


def release_claims(root: Behaviour) -> None:
    """Let another tree claim the keys that this one writes exclusively, as the two share no values."""
    for node in root.iterate():
        for client in node.blackboards:
            for key in client.exclusive:
                if claims := Blackboard.metadata.get(client.remappings[key]):
                    claims.exclusive.discard(client.id())


class _Storage(MutableMapping[str, Any]):
    """Stands in for py_trees' dict: for a tree's own values while it is at work, and else for that dict."""

    def __init__(self, process_wide: dict[str, Any]) -> None:
        self._process_wide = process_wide

    @property
    def _values(self) -> dict[str, Any]:
        own = thread.in_use.values
        return self._process_wide if own is None else own

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self._values[key] = value

    def __delitem__(self, key: str) -> None:
        del self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)
