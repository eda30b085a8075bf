"""Roaming, and looking for a block or a mob."""

import math
from contextlib import suppress
from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.move.visit import MOST_DEAD_ENDS
from sapwood.behaviours.actions.notes import note_position
from sapwood.behaviours.actions.roaming import check_it_lives_here, roam, searching
from sapwood.behaviours.actions.search import NotFound, easiest_source
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import on_this_server
from sapwood.behaviours.words import spoken, written
from sapwood.game.geometry import TICKS_PER_SECOND, centre, feet_cell
from sapwood.game.mobs import MOBS
from sapwood.game.names import read_blocks, read_mob, split_count
from sapwood.game.routing import Near
from sapwood.game.spelling import UnknownName
from sapwood.trees import Failed, Script

_LEAST_OUTING = 4  # blocks
_OUTING_SECONDS = 60
_OUTING_TICKS = _OUTING_SECONDS * TICKS_PER_SECOND
_LIVESTOCK = ("cow", "pig", "sheep", "chicken", "rabbit")


def _findable(text: str, *version: str) -> tuple[str, ...]:
    if split_count(text)[1].casefold() in ("animal", "animals"):
        return _LIVESTOCK
    with suppress(UnknownName):
        return (read_mob(text, *version),)
    return read_blocks(text, *version)


def _check_findable(text: str) -> str:
    _findable(text)
    return split_count(text)[1]


class Explore(Step):
    """Roam for a minute, or until a block or mob is found."""

    orders = ("explore [for {find}]", "find|locate {find}", "search|look for {find}")
    attempts = 1
    find: Annotated[str, AfterValidator(_check_findable)] | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        if self.find is None:
            yield from self._wander(ctx, job)
        else:
            yield from self._seek(ctx, job, self.find)

    def done(self, ctx: Context, job: Job) -> bool:
        if not job.finished:
            return False
        return "found" in job.notes if self.find else job.notes.get("furthest", 0) >= _LEAST_OUTING

    def _wander(self, ctx: Context, job: Job) -> Script:
        origin, dead_ends = note_position(ctx, job, "from", ctx.me.position), 0
        while job.notes.setdefault("roamed", 0) < _OUTING_TICKS:
            began = ctx.senses.tick
            try:
                yield from roam(ctx, origin)
            except Failed:
                dead_ends += 1
                if dead_ends >= MOST_DEAD_ENDS:
                    raise
            finally:
                job.notes["roamed"] += ctx.senses.tick - began + 1
                job.notes["furthest"] = max(job.notes.get("furthest", 0), math.dist(origin, ctx.me.position))
            job.progress(min(job.notes["roamed"], _OUTING_TICKS) // TICKS_PER_SECOND, _OUTING_SECONDS)
        job.result = f"explored as far as {written(feet_cell(ctx.me.position))}"

    def _seek(self, ctx: Context, job: Job, what: str) -> Script:
        names = on_this_server(ctx, _findable, what)
        if names[0] in MOBS:
            check_it_lives_here(ctx, names[0])
        try:
            yield from searching(ctx, job.notes, lambda: self._spot(ctx, job, names))
        except Impossible:  # Its own words are of what may be taken, and this is only a look.
            origin = job.notes.get("searched from", ctx.me.position)
            stuck = math.dist(origin, ctx.me.position) < _LEAST_OUTING
            how = "cannot get away from here, and see" if stuck else "searched and found"
            raise Impossible(f"I {how} no {spoken(what)}") from None

    def _spot(self, ctx: Context, job: Job, names: tuple[str, ...]) -> Script:
        mobs = [feet_cell(entity.position) for entity in ctx.senses.entities if entity.name in names]
        pos = (
            min(mobs, key=lambda mob: math.dist(mob, ctx.me.position), default=None)
            if names[0] in MOBS
            else (yield from easiest_source(ctx, names, lambda pos: True))
        )
        if pos is None:
            raise NotFound(names)
        job.notes["found"] = pos
        job.result = f"found {spoken(self.find or '')} at {written(pos)}"
        with suppress(Failed):  # what is buried is only pointed out
            yield from travel(ctx, Near(centre(pos), 4), alter=False, effort=2000)
