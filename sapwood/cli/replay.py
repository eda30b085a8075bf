"""`sapwood replay`."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer

from sapwood.cli.options import Skills
from sapwood.errors import SapwoodError


def replay(
    files: Annotated[
        list[Path],
        typer.Argument(help="A recording, from --record or `sapwood eval`; the dashboard can show several."),
    ],
    tick: Annotated[
        int | None, typer.Option(help="Write the tree as it stood on this tick, as dot; -1 is the last.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write that tree to a .dot, .txt, .svg or .png file."),
    ] = None,
    fold: Annotated[bool, typer.Option("--fold", help="Draw each row of idle reflexes as one node.")] = False,
    log: Annotated[bool, typer.Option("--log", help="Print the timeline.")] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Feed it to the tree, and exit with 1 if a decision differs.")
    ] = False,
    tree: Annotated[
        str | None, typer.Option(help="module:attribute, for --check.", show_default="the default tree")
    ] = None,
    game: Annotated[
        str | None, typer.Option(help="module:attribute of a Game, for --check.", show_default="Minecraft")
    ] = None,
    skill: Skills = None,
    port: Annotated[int, typer.Option("--dashboard", metavar="PORT", show_default="any free port")] = 0,
) -> None:
    """Open a recording in the dashboard, or take a tree or the timeline from it."""
    from sapwood import debug, trees
    from sapwood.cli.references import game_from, skills_from, tree_from
    from sapwood.testing.postmortem import entry_line

    drawing, checking = tick is not None or output is not None or fold, check or bool(tree or game or skill)
    if drawing + checking + log > 1:
        raise SapwoodError("Give only one of --tick, --log and --check.")
    if len(files) > 1 and (drawing or checking or log):
        raise SapwoodError("Only the dashboard shows several recordings at once; give one file.")
    recordings = [debug.Recording(file, game_from(game) if game else None) for file in files]
    for each in recordings:
        if each.cut:
            typer.echo(f"{each.path} is cut off; it holds the ticks up to {each.last}.", err=True)
    recording = recordings[0]
    if drawing:
        root = recording.at(recording.last if tick in (None, -1) else tick).tree
        if output:
            typer.echo(f"Wrote {trees.render(root, output, fold=fold)}")
        else:
            typer.echo(trees.to_dot(root, fold=fold).rstrip())
    elif log:
        typer.echo("\n".join(map(entry_line, recording.entries)))
    elif checking:
        from sapwood.spark import Liaison

        linked = any(message.topic.startswith("airi.") for message in recording.messages)
        options: dict[str, Any] = {"tree": tree_from(tree)} if tree else {}
        options |= {"skills": skills_from(skill)} if skill else {}
        difference = debug.replay(recording, attach=Liaison if linked else None, **options)
        typer.echo(difference or f"All {len(recording.decisions)} decisions are as they were.")
        raise typer.Exit(difference is not None)
    else:
        with debug.Dashboard(recordings, port) as dashboard, suppress(KeyboardInterrupt):
            typer.echo(f"Ticks {recording.first} to {recording.last}: {dashboard.url}\nCtrl-C ends it.")
            while True:
                time.sleep(60)
