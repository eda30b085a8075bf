"""Shearing the sheep."""

import math

from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.farm.herd import leave_pen, use_on_animal
from sapwood.behaviours.actions.farm.kept import find_herd, herd_at
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.hunt import nearest_mob
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.roaming import searching
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count
from sapwood.bridge.senses import Entity
from sapwood.game.groups import members
from sapwood.trees import Script

_FALLING_TICKS = 5


class ShearSheep(Step):
    """Shear the sheep."""

    verb = "shear"
    orders = (
        "shear|sheer [all] [the|that|this|those|these|my|our|your|some|a] sheep|sheeps",
        "shear {count} sheep",
    )
    count: Count | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        notes = job.notes
        notes.setdefault("wool", held(ctx, "wool"))
        if (yield from find_herd(ctx, job, "sheep", theirs=True)) is None:
            yield from searching(ctx, notes, lambda: self._find_wild(ctx, job))
        while notes.get("shorn", 0) < (self.count or math.inf) and (woolly := self._woolly(ctx, job)):
            if "shears" not in ctx.inventory:
                yield from obtain(ctx, {"shears": 1}, job)
                yield from find_herd(ctx, job, "sheep", theirs=True)
                continue
            yield from self._shear(ctx, woolly[0])
            notes["shorn"] = notes.get("shorn", 0) + 1
            yield from ctx.wait(_FALLING_TICKS)
            yield from collect_drops(ctx, members("wool"))
        if "shorn" not in notes:
            raise Impossible("none of the sheep has wool to shear")
        yield from collect_drops(ctx, members("wool"))
        yield from leave_pen(ctx)
        job.result = f"sheared {notes['shorn']} sheep, for {held(ctx, 'wool') - notes['wool']} wool"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and held(ctx, "wool") > job.notes["wool"]

    def _find_wild(self, ctx: Context, job: Job) -> Script:
        job.notes["herd"] = list(nearest_mob(ctx, ["sheep"], woolly=True).position)
        yield None

    def _woolly(self, ctx: Context, job: Job) -> list[Entity]:
        x, y, z = job.notes["herd"]
        return [sheep for sheep in herd_at(ctx, (x, y, z), "sheep") if not (sheep.sheared or sheep.baby)]

    def _shear(self, ctx: Context, sheep: Entity) -> Script:
        yield from use_on_animal(ctx, "shears", sheep, deed := "shear the sheep")
        yield from confirm(lambda: (now := ctx.senses.entity(sheep.id)) and now.sheared, deed)

    def __str__(self) -> str:
        return f"shear {self.count or 'the'} sheep"
