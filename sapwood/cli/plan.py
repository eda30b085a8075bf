"""`sapwood plan`: how to get an item, worked out with no world and no model."""

import re
from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from sapwood.errors import SapwoodError

if TYPE_CHECKING:
    import pydot

    from sapwood.game import Operation

_LIST_COMMA = re.compile(r"(?<!\d),|,(?!\d{3}\b)")  # not the one in 1,000


class PlanFormat(StrEnum):
    STEPS = "steps"
    MATERIALS = "materials"
    DOT = "dot"


def plan(
    item: Annotated[
        list[str], typer.Argument(metavar="ITEM [N]", help="iron_pickaxe 2, or: a stack of torches, 1 bed")
    ],
    have: Annotated[
        list[str] | None, typer.Option(help='What is held already: --have "3 sticks, iron_ingot=2".')
    ] = None,
    show: Annotated[
        PlanFormat, typer.Option("--format", help="The steps, the bill of materials, or a Graphviz tree.")
    ] = PlanFormat.STEPS,
) -> None:
    """Print how to get an item: what to gather, craft and smelt, with which tools and fuel."""
    from sapwood.game import bill_of_materials, solve
    from sapwood.game.groups import members

    goals: Counter[str] = Counter()
    for name, count in _amounts(" ".join(item)):
        goals[name] += count
    held: Counter[str] = Counter()
    for name, count in _amounts(", ".join(have or ())):
        held[members(name)[0]] += count
    if not goals:
        raise SapwoodError("Name an item, as in: sapwood plan iron_pickaxe")
    steps = solve(goals, held)
    if show is PlanFormat.DOT:
        typer.echo(_graph(steps).to_string(), nl=False)
    elif not steps:
        typer.echo("Nothing to do: that is held already.")
    elif show is PlanFormat.MATERIALS:
        bill = [f"{count:4} {name}" for name, count in bill_of_materials(steps).items()]
        typer.echo("\n".join(bill) or "Nothing to gather: what is held is enough.")
    else:
        typer.echo("\n".join(f"{number:2}. {step}" for number, step in enumerate(steps, 1)))


def _amounts(text: str) -> list[tuple[str, int]]:
    from sapwood.game.names import read_amount

    amounts = (read_amount(part) for part in _LIST_COMMA.split(text) if part.strip())
    return [(amount.name, amount.count or 1) for amount in amounts]


def _graph(steps: Sequence["Operation"]) -> "pydot.Dot":
    """The goal on top, and under each step those that it draws on. Tools and stations are dashed."""
    import pydot

    graph = pydot.Dot("plan", rankdir="BT")
    latest: dict[str, str] = {}
    for number, step in enumerate(steps):
        label = f"{number + 1}. {step.kind} {step.count} {step.item}"
        graph.add_node(pydot.Node(f"step{number}", label=label, shape="ellipse" if step.sources else "box"))
        links = {kept: {"style": "dashed"} for kept in (step.tool, step.station) if kept}
        links |= {used: {"label": str(count)} for used, count in step.uses.items()}
        for name, look in links.items():
            if name in latest:
                graph.add_edge(pydot.Edge(latest[name], f"step{number}", None, **look))
        latest[step.item] = f"step{number}"
    return graph
