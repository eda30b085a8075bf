"""`sapwood render`."""

import tempfile
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from sapwood.errors import SapwoodError

if TYPE_CHECKING:
    from py_trees.behaviour import Behaviour


class TreeFormat(StrEnum):
    DOT = "dot"
    TEXT = "text"
    SVG = "svg"
    PNG = "png"


def render(
    tree: Annotated[
        str | None, typer.Argument(help="module:attribute", show_default="the default tree")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .dot, .txt, .svg or .png file.", show_default="stdout"),
    ] = None,
    form: Annotated[
        TreeFormat | None, typer.Option("--format", "-f", show_default="the file's ending, or else dot")
    ] = None,
    order: Annotated[
        str | None, typer.Option(help="Show the tree at work on this direct order, in a simulated world.")
    ] = None,
    fold: Annotated[bool, typer.Option("--fold", help="Draw each row of idle reflexes as one node.")] = False,
) -> None:
    """Draw a tree, with each node's status and the active path."""
    from sapwood import default_tree, trees
    from sapwood.cli.references import tree_from

    root = tree_from(tree) if tree else default_tree()
    if order:
        _set_to_work(root, order)
    suffix = {None: ".dot", TreeFormat.TEXT: ".txt"}.get(form, f".{form}")
    if output is None:
        with tempfile.TemporaryDirectory() as folder:
            typer.echo(trees.render(root, Path(folder, "tree" + suffix), fold=fold).read_bytes(), nl=False)
    elif form and output.suffix.lower() != suffix:
        raise SapwoodError(f"{output} is no name for {form}; end it in {suffix}, or leave --format out.")
    else:
        typer.echo(f"Wrote {trees.render(root, output, fold=fold)}")


def _set_to_work(root: "Behaviour", order: str) -> None:
    from sapwood import Agent
    from sapwood.cli.demo import OWNER, glade

    world = glade()
    agent = Agent(world.players["Bot"], owners=[OWNER], tree=root)
    agent.order(order)
    world.run(agent, seconds=3)
    if not agent.tasks:
        raise SapwoodError(" ".join(text for _, text in world.chat) or f"{order!r} is not an order.")
