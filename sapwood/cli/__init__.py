"""The `sapwood` command. Each subcommand imports what it needs as it runs, so that all start quickly."""

import os
import sys
from typing import Annotated

import typer

from sapwood.cli.demo import demo
from sapwood.cli.doctor import doctor
from sapwood.cli.eval import evaluate
from sapwood.cli.mcp import mcp
from sapwood.cli.plan import plan
from sapwood.cli.render import render
from sapwood.cli.replay import replay
from sapwood.cli.run import run
from sapwood.errors import SapwoodError

app = typer.Typer(
    help="Behaviour trees for game agents, and a Minecraft companion built on them.",
    epilog="Set SAPWOOD_DEBUG=1 to see tracebacks.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Their tracebacks can show local variables, keys among them.
)
for command in demo, run, mcp, plan, render, evaluate, replay, doctor:
    app.command("eval" if command is evaluate else None)(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"sapwood {version('sapwood')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[bool, typer.Option("--version", help="Print the version.", callback=_show_version)] = False,
) -> None:
    pass


def main() -> None:
    try:
        app()
    except SapwoodError as error:
        if os.environ.get("SAPWOOD_DEBUG"):
            raise
        sys.exit(f"sapwood: {error}")
