"""A tree's looks without its code: enough to show it as it stood on any tick."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Parallel, Selector
from py_trees.composites import Sequence as InTurn
from py_trees.decorators import Decorator

from sapwood.trees import Node, Progress, Reflex, caption, waiting

Family = Literal["selector", "sequence", "parallel", "reflex", "decorator", "leaf"]
State = Literal["RUNNING", "SUCCESS", "FAILURE", "INVALID", "WAITING"]
Row = tuple[int, Family, str, str, State, str]
"""A node's depth, family, class name, name, state and caption. A tree is its rows, parents first."""

_FAMILIES: dict[Family, type] = {
    "selector": Selector,
    "sequence": InTurn,
    "parallel": Parallel,
    "reflex": Reflex,
    "decorator": Decorator,
    "leaf": Behaviour,
}
_STATES: dict[Status, State] = {status: status.value for status in Status}
_STOOD_BY = frozenset({"Work", "Faculty", "Thinker", "While", "Cooldown"})
"""With reflexes, the classes that could wait in formats 1 and 2, which stored waiting as failure."""


class OutlineChange(Struct, frozen=True, array_like=True):
    """From `tick` on the tree has `size` rows, and these differ from those before."""

    tick: int
    size: int
    rows: dict[int, Row]


def outline(root: Behaviour) -> list[Row]:
    rows: list[Row] = []

    def visit(node: Behaviour, depth: int) -> None:
        family, kind = _kind(node.__class__)
        state: State = "WAITING" if waiting(node) else _STATES[node.status]
        rows.append((depth, family, kind, node.name, state, caption(node)))
        for child in node.children:
            visit(child, depth + 1)

    visit(root, 0)
    return rows


def paths(rows: Sequence[Row]) -> list[str]:
    """What tells each node from the others, from tick to tick, such as "/root/body/fight".

    Namesakes under one parent are numbered, except those that a script runs, since they come and go.
    """
    found: list[str] = []
    above: list[tuple[str, Family]] = [("", "leaf")]
    seen: dict[str, int] = {}
    for depth, family, _, name, _, _ in rows:
        parent, parents_family = above[depth]
        path = f"{parent}/{name}"
        seen[path] = count = seen.get(path, 0) + 1
        found.append(path if count == 1 or parents_family == "leaf" else f"{path} #{count}")
        above[depth + 1 :] = [(found[-1], family)]
    return found


def by_path(root: Behaviour) -> Iterator[tuple[Behaviour, str]]:
    def downward(node: Behaviour) -> Iterator[Behaviour]:
        yield node
        for child in node.children:
            yield from downward(child)

    return zip(downward(root), paths(outline(root)), strict=True)


def changes(outlines: Sequence[tuple[int, list[Row]]], before: list[Row]) -> Iterator[OutlineChange]:
    for tick, rows in outlines:
        if rows != before:
            differing = {at: row for at, row in enumerate(rows) if at >= len(before) or row != before[at]}
            yield OutlineChange(tick, len(rows), differing)
            before = rows


def changed(rows: list[Row], change: OutlineChange) -> list[Row]:
    return [change.rows.get(at) or rows[at] for at in range(change.size)]


def upgraded(row: Row) -> Row:
    """A row of format 1 or 2, as it is written now."""
    depth, family, kind, name, state, message = row
    waits = state == "FAILURE" and not message and (family == "reflex" or kind in _STOOD_BY)
    return (depth, family, kind, name, "WAITING", message) if waits else row


def look_alike(rows: Sequence[Row]) -> Behaviour:
    """A tree that `to_dot` and `to_text` draw as they drew the real one. It is not for ticking."""
    path: list[Behaviour] = []
    for depth, family, kind, name, state, message in rows:
        node = _stand_in(family, kind)(name)
        node.stands_by = state == "WAITING"
        node.status = Status.FAILURE if node.stands_by else Status(state)
        if node.stands_by and (count := re.fullmatch(r"(\d+)/(\d+)", message)):
            node.progress = Progress(int(count[1]), int(count[2]))
        else:
            node.feedback_message = message
        del path[depth:]
        if path:
            node.parent = path[-1]
            path[-1].children.append(node)
        path.append(node)
    return path[0]


@lru_cache(1024)
def _kind(kind: type) -> tuple[Family, str]:
    return next(family for family, base in _FAMILIES.items() if issubclass(kind, base)), kind.__name__


@lru_cache(1024)
def _stand_in(family: Family, kind: str) -> type[Node]:
    members = {"__init__": Behaviour.__init__, "update": lambda node: node.status}
    base = _FAMILIES[family]
    return type(kind, (base,) if issubclass(base, Node) else (Node, base), members)
