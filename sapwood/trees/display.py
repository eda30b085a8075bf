"""Pictures of a tree as it stands: each node's status and message, and the active path."""

import subprocess
import textwrap
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from py_trees.composites import Parallel, Selector, Sequence
from py_trees.decorators import Decorator

from sapwood.errors import SapwoodError
from sapwood.trees.node import FAILURE, INVALID, RUNNING, SUCCESS, Node
from sapwood.trees.reflex import Reflex

LONGEST_LABEL = 300
CAPTION_WIDTH = 40
GRAPHVIZ_SECONDS = 60

_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
_SHAPES = (
    (Selector, "octagon"),
    (Sequence, "box"),
    (Parallel, "parallelogram"),
    (Reflex, "house"),
    (Decorator, "hexagon"),
)


class StatusStyle(NamedTuple):
    mark: str
    fill: str


_WAITING = StatusStyle("◌", "#eceff4")
_LOOKS = {
    RUNNING: StatusStyle("●", "#ffe08a"),
    SUCCESS: StatusStyle("✓", "#bfe6c0"),
    FAILURE: StatusStyle("✗", "#f3d1cd"),
    INVALID: StatusStyle("○", "#ffffff"),
}


class _Folded(Behaviour):
    """Stands in a picture for idle reflexes that are next to each other."""

    def __init__(self, reflexes: list[Behaviour]) -> None:
        super().__init__(f"{len(reflexes)} idle {'reflex' if len(reflexes) == 1 else 'reflexes'}")
        self.feedback_message = ", ".join(reflex.name for reflex in reflexes)

    def update(self) -> Status:
        return self.status


def waiting(node: Behaviour) -> bool:
    """Whether a node's FAILURE only means that its moment has not come, as with an idle reflex."""
    if node.status is not FAILURE or node.feedback_message:
        return False
    if isinstance(node, Selector) and node.children:
        return all(map(waiting, node.children))
    return getattr(node, "stands_by", False)


def caption(node: Behaviour) -> str:
    """What a picture says beside the node's name: its progress and its message."""
    progress = node.progress if isinstance(node, Node) else None
    parts = (progress and f"{progress.done}/{progress.total}", node.feedback_message)
    return " ".join(str(part) for part in parts if part)


def to_text(root: Behaviour, *, fold: bool = False) -> str:
    """The tree as plain text, a node a line: ● running, ✓ succeeded, ✗ failed, ◌ waiting, ○ not ticked.

    With `fold`, each row of idle reflexes takes one line.
    """
    return "\n".join(_lines(root, "", "", fold))


def to_dot(root: Behaviour, *, fold: bool = False) -> str:
    """The tree in Graphviz's language. Nodes are numbered, so names may repeat and hold any character."""
    lines = [
        "digraph tree {",
        "  graph [rankdir=LR, ordering=out, nodesep=0.12, ranksep=0.35];",
        '  node [style=filled, fontname="Helvetica", fontsize=11, color="#555555"];',
        '  edge [arrowsize=0.6, color="#999999"];',
    ]
    to_draw: list[tuple[Behaviour, int | None]] = [(root, None)]
    number = 0
    while to_draw:
        node, parent = to_draw.pop()
        lines.append(f"  n{number} [{_dot_attributes(node)}];")
        if parent is not None:
            style = ' [color="#c77700", penwidth=2.5]' if node.status is RUNNING else ""
            lines.append(f"  n{parent} -> n{number}{style};")
        to_draw.extend((child, number) for child in reversed(_children(node, fold)))
        number += 1
    return "\n".join([*lines, "}\n"])


def render(root: Behaviour, path: str | Path, *, fold: bool = False) -> Path:
    """Write the tree to a .dot, .txt, .svg or .png file. The last two need Graphviz."""
    path = Path(path)
    match path.suffix.lower():
        case ".dot" | ".gv":
            content = to_dot(root, fold=fold).encode()
        case ".txt":
            content = f"{to_text(root, fold=fold)}\n".encode()
        case ".svg" | ".png" as suffix:
            content = _draw(to_dot(root, fold=fold), suffix[1:])
        case _:
            raise SapwoodError(f"Cannot tell the format of {path}; end its name in .svg, .png, .dot or .txt.")
    try:
        path.write_bytes(content)
    except OSError as error:
        raise SapwoodError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
    return path


def _draw(dot: str, kind: str) -> bytes:
    try:
        drawn = subprocess.run(
            ["dot", f"-T{kind}"], input=dot.encode(), capture_output=True, timeout=GRAPHVIZ_SECONDS
        )
    except FileNotFoundError:
        raise SapwoodError(
            "Graphviz is not installed (no `dot` on PATH); get it from graphviz.org, or render to .dot."
        ) from None
    except subprocess.TimeoutExpired:
        raise SapwoodError(f"Graphviz took over {GRAPHVIZ_SECONDS} s; render a smaller subtree.") from None
    if drawn.returncode:
        complaint = _printable(drawn.stderr.decode(errors="replace").strip())
        raise SapwoodError(f"Graphviz failed ({complaint}); render to .dot or .txt instead.")
    return drawn.stdout


def _children(node: Behaviour, fold: bool) -> list[Behaviour]:
    if not fold:
        return node.children
    shown: list[Behaviour] = []
    for idle, row in groupby(node.children, _is_idle_reflex):
        nodes = list(row)
        shown += [_Folded(nodes)] if idle else nodes
    return shown


def _is_idle_reflex(node: Behaviour) -> bool:
    return isinstance(node, Reflex) and (node.status is INVALID or waiting(node))


def _look(node: Behaviour) -> StatusStyle:
    return _WAITING if isinstance(node, _Folded) or waiting(node) else _LOOKS[node.status]


def _lines(node: Behaviour, lead: str, indent: str, fold: bool) -> Iterator[str]:
    message = f": {_printable(said)}" if (said := caption(node)) else ""
    kind = f" ({type(node).__name__})" if node.children else ""
    yield f"{lead}{_look(node).mark} {_printable(node.name)}{kind}{message}"
    children = _children(node, fold)
    for child in children:
        elbow, rail = ("└─ ", "   ") if child is children[-1] else ("├─ ", "│  ")
        yield from _lines(child, indent + elbow, indent + rail, fold)


def _dot_attributes(node: Behaviour) -> str:
    kind, look = type(node).__name__.lstrip("_"), _look(node)
    name = _printable(node.name) + (f" ({kind})" if node.children else "")
    rows = name, *textwrap.wrap(_printable(caption(node)), CAPTION_WIDTH)
    label = "\\n".join(row.translate(_DOT_ESCAPES) for row in rows if row)
    width = 2.5 if node.status is RUNNING else 1
    state = "waiting" if look is _WAITING else node.status.value
    return (
        f'label="{label}", shape={_shape(node)}, fillcolor="{look.fill}", penwidth={width}, '
        f'tooltip="{kind.translate(_DOT_ESCAPES)}: {state}"'
    )


def _shape(node: Behaviour) -> str:
    other = "note" if isinstance(node, _Folded) else "tab" if node.children else "ellipse"
    return next((shape for family, shape in _SHAPES if isinstance(node, family)), other)


def _printable(text: str) -> str:
    """One bounded line with no control characters, which would break an SVG or drive a terminal."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[:LONGEST_LABEL])
    return line + "…" if len(text) > LONGEST_LABEL else line
