"""An agent on the terminal: the journal as it is written, above a compact live view if there is a screen."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import starmap

from py_trees.behaviour import Behaviour
from py_trees.common import Status
from rich.console import Console
from rich.live import Live
from rich.text import Text

from sapwood.agent import Agent
from sapwood.game.geometry import TICKS_PER_SECOND, feet_cell
from sapwood.mind.experiences import one_line
from sapwood.mind.journal import Entry
from sapwood.trees import Reflex, caption, waiting

_STYLES = {
    "chat": "bold green",
    "say": "green",
    "reflex": "red",
    "task": "yellow",
    "step": "dim yellow",
    "model": "magenta",
    "mind": "magenta",
    "airi": "magenta",
    "link": "bold red",
    "recording": "bold red",
}
_OF_A_MATE = "say", "reflex", "model", "link", "recording"
_GLANCE = ("look took", "look done")  # It turns its head far too often to be worth a line.
_MARKS = {Status.RUNNING: ("●", "bold yellow"), Status.SUCCESS: ("✓", "green"), Status.FAILURE: ("✗", "red")}
_SIBLINGS_SHOWN = 2  # on each side of the running child
_BAR = 20
_PIPED_INDENT = 5
_VIEW_TICKS = 4


def log_line(entry: Entry, mate: str = "") -> Text | None:
    """An entry as a line, if it is of a kind worth one."""
    if entry.kind not in _STYLES or (entry.kind == "reflex" and entry.text.startswith(_GLANCE)):
        return None
    minutes, seconds = divmod(entry.tick / TICKS_PER_SECOND, 60)
    whose = f"[{mate}] " if mate else ""
    line = Text(f"{minutes:3.0f}:{seconds:05.2f} ", "dim")
    return Text.assemble(line, (f"{entry.kind:<6} {whose}{one_line(entry.text, 2000)}", _STYLES[entry.kind]))


def follow(agent: Agent, write: Callable[[Text], object]) -> None:
    """Write each line of the journal from now on, and by name what its team-mates say and do unasked."""

    def note(mate: str, entry: Entry) -> None:
        if entry.kind == "chat" and entry.text.partition(": ")[0] in agent.context.team.members:
            return  # It was shown as the team-mate said it.
        if (not mate or entry.kind in _OF_A_MATE) and (line := log_line(entry, mate)):
            write(line)

    for member in agent.team or [agent]:
        member.journal.listeners.append(partial(note, "" if member is agent else member.name))


def view(agent: Agent) -> Text:
    """How the body is, the branch that holds it, and how far the task has come."""
    me, task = agent.context.me, agent.mind.tasks.primary
    x, y, z = feet_cell(me.position)
    state = f"  health {me.health:.0f}  food {me.food}  at {x} {y} {z}  {agent.mode}"
    lines = [Text.assemble((agent.name, "bold"), state, ("  thinking" if agent.thinking else "", "magenta"))]
    lines += (_node_line(node, depth) for node, depth in _active_path(agent.root, 0))
    if task and task.progress.total:
        filled = min(_BAR * task.progress.done // task.progress.total, _BAR)
        bar = ("━" * filled, "yellow"), ("━" * (_BAR - filled), "dim")
        lines.append(Text.assemble(*bar, f" {one_line(str(task.progress))}"))
    if agent.team:
        lines.append(Text(one_line(agent.conscious.sharing.what_the_others_do(), 500), "dim"))
    return Text("\n", no_wrap=True, overflow="ellipsis").join(lines)


def _node_line(node: Behaviour, depth: int) -> Text:
    mark, style = ("◌", "dim") if waiting(node) else _MARKS.get(node.status, ("○", "dim"))
    kind = f" ({type(node).__name__})" if node.children else ""
    said = f": {one_line(text)}" if (text := caption(node)) else ""
    return Text.assemble((f"{'  ' * depth}{mark} {one_line(node.name)}", style), (kind, "dim"), said)


def _active_path(node: Behaviour, depth: int) -> Iterator[tuple[Behaviour, int]]:
    yield node, depth
    if node.status is Status.RUNNING:
        shown = [
            child for child in node.children if child.status is node.status or not isinstance(child, Reflex)
        ]
        active = next((at for at, child in enumerate(shown) if child.status is Status.RUNNING), 0)
        for child in shown[max(active - _SIBLINGS_SHOWN, 0) : active + _SIBLINGS_SHOWN + 1]:
            yield from _active_path(child, depth + 1)


@contextmanager
def showing(agent: Agent, *, trees: bool = False) -> Iterator[None]:
    """Print the journal meanwhile. With `trees`, a pipe gets the active path as a reflex comes and goes."""
    console = Console(highlight=False, soft_wrap=not sys.stdout.isatty())
    live = Live(console=console, auto_refresh=False, transient=True)
    holder: str | None = None
    named: set[str] = set()

    def redraw() -> None:
        nonlocal holder
        if console.is_terminal:
            if agent.journal.tick % _VIEW_TICKS == 0:
                live.update(view(agent), refresh=True)
        elif trees and agent.reflexes.status is Status.RUNNING:
            path = list(_active_path(agent.reflexes, _PIPED_INDENT))
            running = [node for node, _ in path if node.status is Status.RUNNING and node.name not in named]
            if holder != (holder := agent.reflex):
                console.print(*starmap(_node_line, path), sep="\n")
            elif running and agent.mind.tasks.primary:  # Otherwise it names only what is new.
                console.print(_node_line(running[-1], _PIPED_INDENT))
            named.update(node.name for node in running)

    follow(agent, console.print)
    agent.after_tick.append(redraw)
    with live:
        yield
