"""Pictures of a tree as it stands: each node's status and message, and the active path."""

import subprocess
from collections.abc import Iterator
from pathlib import Path

from py_trees.behaviour import Behaviour
from py_trees.composites import Parallel, Selector, Sequence
from py_trees.decorators import Decorator

from sapwood.errors import SapwoodError
from sapwood.trees.node import FAILURE, INVALID, RUNNING, SUCCESS, Node

LONGEST_LABEL = 300
GRAPHVIZ_SECONDS = 60

_MARKS = {RUNNING: "●", SUCCESS: "✓", FAILURE: "✗", INVALID: "○"}
_FILLS = {RUNNING: "#ffe08a", SUCCESS: "#bfe6c0", FAILURE: "#f3d1cd", INVALID: "#ffffff"}
_SHAPES = ((Selector, "octagon"), (Sequence, "box"), (Parallel, "parallelogram"), (Decorator, "hexagon"))
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def to_text(root: Behaviour) -> str:
    """The tree as plain text, a node a line: ● running, ✓ succeeded, ✗ failed, ○ not ticked."""
    return "\n".join(_lines(root, "", ""))


def to_dot(root: Behaviour) -> str:
    """The tree in Graphviz's language. Nodes are numbered, so names may repeat and hold any character."""
    lines = [
        "digraph tree {",
        "  graph [rankdir=LR, ordering=out, nodesep=0.12, ranksep=0.35];",
        '  node [style=filled, fontname="Helvetica", fontsize=11, color="#555555"];',
        '  edge [arrowsize=0.6, color="#999999"];',
    ]
    waiting: list[tuple[Behaviour, int | None]] = [(root, None)]
    number = 0
    while waiting:
        node, parent = waiting.pop()
        lines.append(f"  n{number} [{_dot_attributes(node)}];")
        if parent is not None:
            style = ' [color="#c77700", penwidth=2.5]' if node.status is RUNNING else ""
            lines.append(f"  n{parent} -> n{number}{style};")
        waiting.extend((child, number) for child in reversed(node.children))
        number += 1
    return "\n".join([*lines, "}\n"])


def render(root: Behaviour, path: str | Path) -> Path:
    """Write the tree to a .dot, .txt, .svg or .png file. The last two need Graphviz."""
    path = Path(path)
    match path.suffix.lower():
        case ".dot" | ".gv":
            content = to_dot(root).encode()
        case ".txt":
            content = f"{to_text(root)}\n".encode()
        case ".svg" | ".png" as suffix:
            content = _draw(to_dot(root), suffix[1:])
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


def caption(node: Behaviour) -> str:
    """What a picture says beside the node's name: its progress and its message."""
    progress = node.progress if isinstance(node, Node) else None
    parts = (progress and f"{progress.done}/{progress.total}", node.feedback_message)
    return " ".join(str(part) for part in parts if part)


def _lines(node: Behaviour, lead: str, indent: str) -> Iterator[str]:
    message = f": {_printable(said)}" if (said := caption(node)) else ""
    kind = f" ({type(node).__name__})" if node.children else ""
    yield f"{lead}{_MARKS[node.status]} {_printable(node.name)}{kind}{message}"
    for child in node.children:
        elbow, rail = ("└─ ", "   ") if child is node.children[-1] else ("├─ ", "│  ")
        yield from _lines(child, indent + elbow, indent + rail)


def _dot_attributes(node: Behaviour) -> str:
    rows = (node.name, caption(node))
    label = "\\n".join(_printable(row).translate(_DOT_ESCAPES) for row in rows if row)
    shape = next((shape for kind, shape in _SHAPES if isinstance(node, kind)), "ellipse")
    width = 2.5 if node.status is RUNNING else 1
    return (
        f'label="{label}", shape={shape}, fillcolor="{_FILLS[node.status]}", penwidth={width}, '
        f'tooltip="{type(node).__name__}: {node.status.value}"'
    )


def _printable(text: str) -> str:
    """One bounded line with no control characters, which would break an SVG or drive a terminal."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[:LONGEST_LABEL])
    return line + "…" if len(text) > LONGEST_LABEL else line
