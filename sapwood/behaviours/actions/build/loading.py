"""Reading a blueprint's file off the tick, a little at a time."""

from pathlib import Path

import msgspec

from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.game.blueprints import Blueprint
from sapwood.game.blueprints.loading import loading
from sapwood.game.blueprints.naming import NoSuchBlueprint, finding
from sapwood.game.gradual import Gradual, over_ticks
from sapwood.mind.jobs import Failure, Jobs
from sapwood.trees import Script


class Filed(msgspec.Struct, frozen=True):
    """A blueprint with the name of its file, or else why the folder has none."""

    blueprint: Blueprint | None = None
    file: str = ""
    absence: str = ""


class _Reading:
    """Each share of the work is a job, so a replay needs no file, and saves to memory go on in between.

    It goes on while a reflex has the body.
    """

    def __init__(self, jobs: Jobs, work: Gradual[Filed]) -> None:
        self._jobs, self._shares = jobs, over_ticks(work)
        self.outcome: list[Filed | Failure] = []
        self._go_on([])

    def _go_on(self, outcome: list[Filed] | Failure) -> None:
        self.outcome += [outcome] if isinstance(outcome, Failure) else outcome
        if not self.outcome:
            self._jobs.run(self._jobs.expect("blueprint", list[Filed], self._go_on), self._share)

    def _share(self) -> list[Filed]:
        try:
            next(self._shares)
        except StopIteration as end:
            return [end.value]
        return []


def read_blueprint(ctx: Context, name: str, wood: str, *, loosely: bool, reader: object) -> Script[Filed]:
    """What the blueprint folder holds by a name. It is read afresh for each new `reader`."""
    if ctx.conduct.blueprints is None:
        return Filed(absence="I know a house, a shelter, a wall and a tower, and I have no blueprint folder.")
    kept = ctx.blackboard.get("blueprint")
    if kept is None or kept[0] is not reader:
        work = _looking_up(Path(ctx.conduct.blueprints), name, wood, loosely)
        kept = ctx.blackboard["blueprint"] = reader, _Reading(ctx.mind.jobs, work)
    reading: _Reading = kept[1]
    while not reading.outcome:
        yield None
    if isinstance(outcome := reading.outcome[0], Failure):
        raise Impossible(outcome.reason)
    return outcome


def _looking_up(folder: Path, name: str, wood: str, loosely: bool) -> Gradual[Filed]:
    try:
        path = yield from finding(folder, name, loosely=loosely)
    except NoSuchBlueprint as absence:
        return Filed(absence=str(absence))
    return Filed((yield from loading(path, wood)), path.name)
