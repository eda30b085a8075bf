"""Runs a scenario over many seeds."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

import msgspec
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from sapwood.behaviours.conscious import Step
from sapwood.debug import Game
from sapwood.debug.recording.writer import set_aside
from sapwood.errors import SapwoodError
from sapwood.extras import installed
from sapwood.game.difficulty import Difficulty
from sapwood.game.spelling import either
from sapwood.sim.saves import Start
from sapwood.testing.evaluation.report import Comparison, Outcome, Report
from sapwood.testing.evaluation.scenarios import SCENARIOS
from sapwood.testing.evaluation.trial import Conditions, Scenario, Tree, Trial, attempt
from sapwood.testing.evaluation.workers import Finished, in_processes, on_cluster

MOST_SEEDS = 100_000

_Played = tuple[Outcome, bytes | None]


class Options(TypedDict, total=False):
    """`workers` is all the cores by default, and with 1 everything runs in this process.

    `cluster` is the address of a Dask scheduler. `failures` is a folder for a recording of each failure.
    `model` is a function that makes one. The bar of `progress` shows on a terminal unless turned off.
    `skills` are added to the built-in ones. `save` and `start` go to `World.load`, for every seed.
    `game` makes the agents of a game other than Minecraft.
    """

    game: Game | None
    difficulty: Difficulty
    exposed_only: bool
    skills: Iterable[type[Step]]
    save: str | PathLike[str] | None
    start: Start
    model: Callable[[], Any] | None
    workers: int | None
    cluster: str | None
    failures: str | PathLike[str] | None
    progress: bool


def evaluate(
    scenario: str | Scenario,
    seeds: int | Iterable[int] = 100,
    *,
    tree: Tree | None = None,
    **options: Unpack[Options],
) -> Report:
    """Play a scenario once on each seed; a number means that many from 0 up. `tree` makes a root node."""
    [report] = _play_all(scenario, seeds, [tree], options)
    return report


def compare(
    scenario: str | Scenario,
    first: Tree | None,
    second: Tree | None,
    seeds: int | Iterable[int] = 100,
    **options: Unpack[Options],
) -> Comparison:
    """Play two trees on the same seeds. None is the default tree."""
    return Comparison(*_play_all(scenario, seeds, [first, second], options))


def _play_all(
    scenario: str | Scenario, wanted: int | Iterable[int], trees: Sequence[Tree | None], options: Options
) -> list[Report]:
    if isinstance(scenario, str):
        if scenario not in SCENARIOS:
            raise SapwoodError(f"There is no scenario called {scenario!r}; use {either([*SCENARIOS])}.")
        if options.get("game"):
            raise SapwoodError(f"{scenario} is played in Minecraft; give a scenario of your game's own.")
        scenario = SCENARIOS[scenario]
    seeds, conditions = _seeds(wanted), _conditions(trees, options)
    names = [_name(tree) if tree else "default" for tree in trees]
    if len(set(names)) < len(names):
        names = [f"{name} {number}" for number, name in enumerate(names, 1)]
    title = _name(scenario)
    if not conditions.game:
        title += f"; {conditions.difficulty}{'; exposed blocks only' * conditions.exposed_only}"
    if conditions.save:
        title += f"; on {conditions.save.name}, from {conditions.start}"
    folder = options.get("failures")

    runs = [(seed, name, tree) for seed in seeds for name, tree in zip(names, trees, strict=True)]
    jobs = [
        partial(attempt, scenario, seed, replace(conditions, tree=tree), bool(folder))
        for seed, _, tree in runs
    ]
    outcomes: dict[int, Outcome] = {}
    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    hidden = not options.get("progress", console.is_terminal)
    with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
        bar, failed = progress.add_task("0 failed", total=len(jobs)), 0
        for number, played in _dispatch(jobs, options):
            seed, name, _ = runs[number]
            outcome, recording = played or (
                Outcome(seed, False, reason="killed its worker each time"),
                None,
            )
            if folder and recording:
                outcome = _keep(outcome, recording, Path(folder), f"{title} {name} seed")
            outcomes[number], failed = outcome, failed + (not outcome.success)
            progress.update(bar, advance=1, description=f"{failed} failed")
    ordered = [outcomes[number] for number in range(len(jobs))]
    return [Report(title, name, tuple(ordered[place :: len(names)])) for place, name in enumerate(names)]


def _dispatch(jobs: Sequence[Callable[[], _Played]], options: Options) -> Finished[_Played]:
    _build_own_skills(Step)
    if address := options.get("cluster"):
        return on_cluster(jobs, address)
    workers = options.get("workers")
    if workers is not None and workers < 1:
        raise SapwoodError(f"Nothing can run on {workers} workers; give 1 or more.")
    if workers == 1 or (workers is None and not installed("loky")):
        return enumerate(job() for job in jobs)
    return in_processes(jobs, workers)


def _build_own_skills(base: type[Any]) -> None:
    """A script's classes are sent again with each seed, and an unbuilt one spoils the worker's built copy."""
    for skill in base.__subclasses__():
        if not skill.__module__.startswith("sapwood."):
            skill.model_rebuild(raise_errors=False)
        _build_own_skills(skill)


def _seeds(wanted: int | Iterable[int]) -> list[int]:
    seeds = list(map(index, islice(range(wanted) if isinstance(wanted, int) else wanted, MOST_SEEDS + 1)))
    if not 0 < len(seeds) <= MOST_SEEDS:
        raise SapwoodError(f"Give from 1 to {MOST_SEEDS:,} seeds.")
    if len(set(seeds)) < len(seeds):
        raise SapwoodError("A seed is given twice, which would count one world twice; give each once.")
    return seeds


def _conditions(trees: Sequence[Tree | None], options: Options) -> Conditions:
    for option in options:
        if option not in Options.__annotations__:
            raise SapwoodError(
                f"There is no option called {option!r}; use {either([*Options.__annotations__])}."
            )
    for maker in (*trees, options.get("model")):
        if maker is not None and not callable(maker):
            raise SapwoodError(
                f"Each seed needs its own {type(maker).__name__}; pass a function that makes it."
            )
    difficulty = options.get("difficulty", "normal")
    skills, start = options.get("skills", ()), options.get("start", "spawn")
    skills = tuple(skills) if isinstance(skills, Iterable) else (skills,)
    if not all(isinstance(skill, type) and issubclass(skill, Step) for skill in skills):
        raise SapwoodError("Each of the skills is a subclass of Step; pass a list of the classes.")
    # Workers may have another working folder.
    save = None if (given := options.get("save")) is None else Path(given).expanduser().resolve()
    if save is None and start != "spawn":
        raise SapwoodError("A start is a place in a save; give the save too.")
    exposed_only = options.get("exposed_only", False)
    game = options.get("game")
    conditions = Conditions(None, options.get("model"), difficulty, exposed_only, skills, save, start, game)
    if game is None:
        # A wrong difficulty or save is refused now, and not once for each seed.
        Trial(0, conditions).generate()
    elif not isinstance(game, Game):
        raise SapwoodError(f"The game is a {type(game).__name__}; pass a sapwood.debug.Game.")
    elif save or exposed_only or difficulty != "normal":
        raise SapwoodError("A save, a difficulty and exposed blocks are Minecraft's; leave them out.")
    return conditions


def _name(function: object) -> str:
    if isinstance(function, partial):
        return _name(function.func)
    described = type(function).__str__ is not object.__str__ and not isinstance(function, type)
    return str(function) if described else getattr(function, "__name__", type(function).__name__).strip("<>")


def _keep(outcome: Outcome, recording: bytes, folder: Path, label: str) -> Outcome:
    words = "-".join(re.findall(r"\w+", label))
    path = folder / f"{words[-150:]}{outcome.seed}.rec"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.read_bytes() != recording:
            set_aside(path)
        path.write_bytes(recording)
    except (OSError, SapwoodError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        Console(stderr=True).print(Text(f"Cannot keep the recording {path}: {why}"))
        return outcome
    return msgspec.structs.replace(outcome, recording=str(path))
