"""`sapwood eval`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from sapwood.cli.options import BaseUrl, ModelName, Skills
from sapwood.errors import SapwoodError
from sapwood.game.difficulty import Difficulty

if TYPE_CHECKING:
    from sapwood.testing.evaluation.trial import Scenario

_SEED_RANGE = re.compile(r"(-?\d{1,20})(?:\s*(?:-|\.\.)\s*(-?\d{1,20}))?")


def evaluate(
    scenario: Annotated[
        str | None,
        typer.Argument(
            help="A built-in scenario, or your own as module:attribute.", show_default="list them"
        ),
    ] = None,
    order: Annotated[str | None, typer.Option(help="Evaluate this order, in place of a scenario.")] = None,
    minutes: Annotated[float, typer.Option(min=0, help="The game time allowed for --order.")] = 30,
    seeds: Annotated[str, typer.Option(help="How many, or which: 100, 500-599, or 3,8,21.")] = "100",
    tree: Annotated[
        str | None, typer.Option(help="module:function that makes the tree.", show_default="the default tree")
    ] = None,
    against: Annotated[
        str | None, typer.Option(help='A second tree to compare on the same seeds, or "default".')
    ] = None,
    skill: Skills = None,
    game: Annotated[
        str | None, typer.Option(help="module:attribute of another Game.", show_default="Minecraft")
    ] = None,
    save: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="Play every seed on a world that the game saved. It is only read."
        ),
    ] = None,
    start: Annotated[
        str, typer.Option(metavar="WHERE", help="Where in the save: spawn, player, anywhere or X,Y,Z.")
    ] = "spawn",
    difficulty: Annotated[Difficulty, typer.Option()] = "normal",
    exposed_only: Annotated[bool, typer.Option("--exposed-only", help="Seek no buried blocks.")] = False,
    model: ModelName = None,
    base_url: BaseUrl = None,
    workers: Annotated[int | None, typer.Option(min=1, show_default="all cores")] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")
    ] = None,
    output: Annotated[
        list[Path] | None,
        typer.Option("--output", "-o", help="A .json file, or a .png, .svg or .pdf plot. May be repeated."),
    ] = None,
    failures: Annotated[Path, typer.Option(help="Where a recording of each failure goes.")] = Path(
        "failures"
    ),
    record: Annotated[bool, typer.Option(help="Keep those recordings.")] = True,
    at_least: Annotated[
        float, typer.Option(min=0, max=1, help="Exit with 1 if the success rate is below this.")
    ] = 0,
) -> None:
    """Measure a success rate over many simulated worlds."""
    from rich.console import Console

    from sapwood.cli import settings
    from sapwood.cli.references import game_from, skills_from
    from sapwood.sim.saves import read_start
    from sapwood.testing import evaluation
    from sapwood.testing.evaluation.report import check_destination
    from sapwood.testing.evaluation.running import Options

    if scenario and order:
        raise SapwoodError("Give a scenario or --order, and not both.")
    if game and not scenario:
        raise SapwoodError("Another game needs a scenario of its own; name one as module:function.")
    if not (scenario or order):
        for name, known in evaluation.SCENARIOS.items():
            typer.echo(f"{name:<18}{known}")
        return
    paths = [check_destination(path) for path in output or ()]
    played = _scenario(scenario) if scenario else evaluation.Order(str(order), minutes)
    options = Options(difficulty=difficulty, exposed_only=exposed_only, workers=workers, cluster=cluster)
    options |= {"skills": skills_from(skill or ()), "save": save, "start": read_start(start)}
    options |= {"failures": failures if record else None, "game": game_from(game) if game else None}
    if model or base_url:
        options["model"] = make_model = settings.load(model=model, base_url=base_url).language_model
        make_model()  # A wrong setting is refused now, and not once for each seed.

    result: evaluation.Report | evaluation.Comparison
    if against:
        result = evaluation.compare(played, _tree(tree), _tree(against), _seeds(seeds), **options)
    else:
        result = evaluation.evaluate(played, _seeds(seeds), tree=_tree(tree), **options)
    Console().print(result)
    for path in paths:
        result.save(path)
    if result.reports[0].rate < at_least:
        raise typer.Exit(1)


def _scenario(name: str) -> "str | Scenario":
    return _function(name) if ":" in name else re.sub(r"[\s_]+", "-", name.strip().lower())


def _tree(reference: str | None) -> Any:
    return None if reference in (None, "default") else _function(str(reference))


def _function(reference: str) -> "Scenario":
    from sapwood.cli.references import resolve

    found = resolve(reference)
    if not callable(found):
        raise SapwoodError(
            f"{reference} is a {type(found).__name__}; name a function, to call for each seed."
        )
    return found


def _seeds(text: str) -> int | Iterator[int]:
    if re.fullmatch(r"\d{1,20}", text.strip()):
        return int(text)
    ranges = []
    for part in filter(None, map(str.strip, text.split(","))):
        match = _SEED_RANGE.fullmatch(part)
        if not match or int(match[1]) > int(match[2] or match[1]):
            raise SapwoodError(f"Cannot read the seeds {part!r}; write 100, 500-599, or 3,8,21.")
        ranges.append(range(int(match[1]), int(match[2] or match[1]) + 1))
    return (seed for seeds in ranges for seed in seeds)
