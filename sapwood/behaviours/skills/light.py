"""Lighting an area.

"Here" is where the speaker stands. It covers the ground within its radius, indoors and out, up to 6 blocks
above and below (or the radius, to at most 16). It ends `blocked`, with a position, if a monster could still
appear there.
"""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.here import was_sent, where_asker_is
from sapwood.behaviours.actions.move.reach import Beside
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.move.visit import go_to
from sapwood.behaviours.actions.notes import note_position, noted_position, stay_in_dimension
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import coordinates
from sapwood.behaviours.words import written
from sapwood.game.geometry import Pos
from sapwood.game.lighting import plan_torches
from sapwood.trees import Failed, Script, phase

_HERE = ("here", "me", "this", "this area", "this place", "this room", "my area")
_MOST_MISSES = 8  # spots that it may fail to put a torch in, before it stops trying others
_MOST_ROUNDS = _MOST_MISSES + 4
_WALKING_EFFORT = 4000


def _where(value: object) -> object:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    if text.casefold() in _HERE:
        return "here"
    if len(numbers := coordinates(text)) != 3:
        raise ValueError(f'{text[:40]!r} is not a place to light; say "here", or give X Y Z.')
    return numbers


class Light(Step):
    """Put torches wherever it is dark within a radius, making them if need be."""

    orders = (
        "light [up] [the area] [{radius}] [at|around {at}]",
        "light [up] [{radius}] {at}",
        "light [up] around",
    )
    radius: Annotated[int, Field(ge=1, le=32)] = 8
    at: Annotated[Pos | Literal["here"], BeforeValidator(_where)] | None = Field(
        None, description="x y z or here"
    )

    def run(self, ctx: Context, job: Job) -> Script:
        centre = yield from self._centre(ctx, job)
        missed: list[list[int]] = job.notes.setdefault("missed", [])

        def usable(pos: Pos) -> bool:
            return ctx.claims.may_alter(pos) and list(pos) not in missed and len(missed) < _MOST_MISSES

        for rounds_left in reversed(range(_MOST_ROUNDS)):  # Someone may be taking the torches down.
            spots, dark = yield from plan_torches(ctx.terrain, centre, self.radius, usable)
            if not spots:
                break
            if not rounds_left:
                raise Impossible("my torches do not stay where I put them")
            yield from self._put_up(ctx, job, spots)
        lit, job.notes["dark"] = job.notes.get("lit", 0), len(dark)
        placed = f"placed {lit} torch{'es' * (lit > 1)}"
        if dark:
            raise Impossible(f"I {placed}, but " * bool(lit) + _excuse(ctx, job, dark))
        job.result = placed if lit else "no torch was needed"

    def done(self, ctx: Context, job: Job) -> bool:
        """`run` returns only once a fresh look at the ground has found it lit."""
        return job.finished and job.notes.get("dark") == 0

    def __str__(self) -> str:
        where = f" around {self.at if isinstance(self.at, str) else written(self.at)}" if self.at else ""
        return f"light {self.radius}{where}"

    def _centre(self, ctx: Context, job: Job) -> Script[Pos]:
        stay_in_dimension(ctx, job)
        if centre := noted_position(ctx, job, "around"):
            return centre
        if isinstance(self.at, tuple):
            yield from go_to(ctx, self.at)
        by_asker = self.at == "here" and not was_sent(ctx, job)
        return note_position(ctx, job, "around", where_asker_is(ctx, job) if by_asker else standpoint(ctx))

    def _put_up(self, ctx: Context, job: Job, spots: list[Pos]) -> Script:
        notes = job.notes
        while spots and len(notes["missed"]) < _MOST_MISSES:
            if "torch" not in ctx.inventory:
                yield from obtain(ctx, {"torch": len(spots)}, job)
            spots.remove(pos := min(spots, key=lambda spot: math.dist(spot, ctx.me.position)))
            try:
                yield from phase(f"put a torch at {written(pos)}", _put_a_torch(ctx, pos))
                notes["lit"] = notes.get("lit", 0) + 1
                job.progress(notes["lit"], notes["lit"] + len(spots))
            except Failed as failure:
                notes["missed"].append(list(pos))
                notes["trouble"] = str(failure)


def _put_a_torch(ctx: Context, pos: Pos) -> Script:
    """It digs or builds its way there only if it cannot walk."""
    with suppress(Failed):
        yield from travel(ctx, Beside(pos), alter=False, effort=_WALKING_EFFORT)
    yield from trek(ctx, Beside(pos))
    yield from place_block(ctx, "torch", pos, against="down", keep=True)
    yield from confirm(lambda: ctx.terrain.name(pos) == "torch", "place the torch")


def _excuse(ctx: Context, job: Job, dark: Sequence[Pos]) -> str:
    why = job.notes.get("trouble", "no torch will stand near it")
    if not ctx.claims.may_alter(dark[0]):
        why = "it is protected"
    more = f" and {len(dark) - 1} more spots" if len(dark) > 1 else ""
    return f"it is still dark at {written(dark[0])}{more} ({why})"
