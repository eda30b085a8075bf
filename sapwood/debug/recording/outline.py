"""A tree's looks without its code: enough to show it as it stood on any tick."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Parallel, Selector
from py_trees.composites import Sequence as InTurn
from py_trees.decorators import Decorator

from sapwood.trees import Reflex, caption

Family = Literal["selector", "sequence", "parallel", "reflex", "decorator", "leaf"]
Row = tuple[int, Family, str, str, Status, str]
"""A node's depth, family, class name, name, status and message. A tree is its rows, parents first."""

_FAMILIES: dict[Family, type] = {
    "selector": Selector,
    "sequence": InTurn,
    "parallel": Parallel,
    "reflex": Reflex,
    "decorator": Decorator,
    "leaf": Behaviour,
}


class OutlineChange(Struct, frozen=True, array_like=True):
    """From `tick` on the tree has `size` rows, and these differ from those before."""

    tick: int
    size: int
    rows: dict[int, Row]


def outline(root: Behaviour) -> list[Row]:
    rows: list[Row] = []

    def visit(node: Behaviour, depth: int) -> None:
        family, kind = _kind(node.__class__)
        rows.append((depth, family, kind, node.name, node.status, caption(node)))
        for child in node.children:
            visit(child, depth + 1)

    visit(root, 0)
    return rows


def changes(outlines: Sequence[tuple[int, list[Row]]], before: list[Row]) -> Iterator[OutlineChange]:
    for tick, rows in outlines:
        if rows != before:
            differing = {at: row for at, row in enumerate(rows) if at >= len(before) or row != before[at]}
            yield OutlineChange(tick, len(rows), differing)
            before = rows


def changed(rows: list[Row], change: OutlineChange) -> list[Row]:
    return [change.rows.get(at) or rows[at] for at in range(change.size)]


def look_alike(rows: Sequence[Row]) -> Behaviour:
    """A tree that `to_dot` and `to_text` draw as they drew the real one. It is not for ticking."""
    path: list[Behaviour] = []
    for depth, family, kind, name, status, message in rows:
        node = _stand_in(family, kind)(name)
        node.status, node.feedback_message = status, message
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
def _stand_in(family: Family, kind: str) -> type[Behaviour]:
    members = {"__init__": Behaviour.__init__, "update": lambda node: node.status}
    return type(kind, (_FAMILIES[family],), members)
