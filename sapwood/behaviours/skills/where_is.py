"""Telling which chests hold an item.

`where is the iron` names the chests in which it last saw any kind of iron. If it knows of none, it first
looks again in those that it may use.
"""

from contextlib import suppress

from pydantic import field_validator

from sapwood.behaviours.actions.containers import allowed, look_in, shut, title
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken, written
from sapwood.game.names import items_called
from sapwood.mind.privacy import confidant_of, fit_for
from sapwood.trees import Failed, Script

_MOST_NAMED = 3


class WhereIs(Step):
    """Tell which chests hold an item."""

    orders = (
        "where is|are [all] [the|my|our|your] {item}",
        "where do|did i|we|you keep|put|store|leave [the|my|our|your] {item}",
        "which|what chest has|holds [the|my|our] {item}",
    )
    instant = True
    item: str

    @field_validator("item")
    @classmethod
    def _names_some(cls, item: str) -> str:
        is_about_the_land = not {"nearest", "closest"}.isdisjoint(item.split())
        if is_about_the_land or all(name.endswith("_spawn_egg") for name in items_called(item)):
            raise ValueError(f"I know no item or place called {item[:40]!r}.")
        return item

    def run(self, ctx: Context, job: Job) -> Script:
        looked = job.notes.setdefault("looked in", [])
        for pos, _ in list(allowed(ctx)):
            if self._sightings(ctx, job):
                break
            if written(pos) not in looked and not ctx.land.chests.is_fresh(pos):
                yield None  # It needs the body after all, so it waits its turn.
                with suppress(Failed):
                    yield from look_in(ctx, pos)
                yield from shut(ctx)
                looked.append(written(pos))
        found = self._sightings(ctx, job)
        more = f"; and some in {len(found) - _MOST_NAMED} more chests" * (len(found) > _MOST_NAMED)
        job.result = f"I last saw {'; '.join(found[:_MOST_NAMED])}{more}"
        if not found:
            job.result = f"I have seen no {spoken(self.item)} in any chest"
        if carried := self._among(ctx.inventory.counts):
            job.result += f". I carry {carried}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and bool(job.result)

    def _sightings(self, ctx: Context, job: Job) -> list[str]:
        chests = fit_for(
            confidant_of(job.task), ctx.mind.containers.nearest(ctx.me.position, ctx.land.dimension)
        )
        held = ((self._among(chest.contents), chest.at) for chest in chests)
        return [f"{what} in {title(ctx, (x, y, z))}" for what, (x, y, z) in held if what]

    def _among(self, counts: dict[str, int]) -> str:
        wanted = items_called(self.item)
        found = sorted((item for item in counts if item in wanted), key=lambda item: -counts[item])
        return ", ".join(f"{counts[item]} {spoken(item)}" for item in found[:_MOST_NAMED])

    def __str__(self) -> str:
        return f"find the {spoken(self.item)}"
