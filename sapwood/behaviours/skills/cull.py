"""Killing the animals that a herd can spare."""

from sapwood.behaviours.actions.farm.herd import leave_pen, put_away
from sapwood.behaviours.actions.farm.kept import find_herd, for_each_kind, herd_at, is_routine
from sapwood.behaviours.actions.fight.duel import fight
from sapwood.behaviours.actions.hunt import loot, walk_up
from sapwood.behaviours.actions.permission import was_named
from sapwood.behaviours.actions.search import surplus
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.farm_fields import FarmAnimal, plural
from sapwood.behaviours.skills.fields import Count
from sapwood.bridge.senses import Entity
from sapwood.game.husbandry import FODDER
from sapwood.trees import Script, phase

_STRIKING_DISTANCE = 2.5


class Cull(Step):
    """Kill a pen's surplus."""

    orders = (
        "cull|thin|butcher [out] [{count}] {mob}",
        "cull|thin [out] [the|our|my|your] [animals|livestock|herd|flock|surplus|pen|pens]",
    )
    mob: FarmAnimal = ""
    count: Count | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        if not self.mob:
            return (yield from for_each_kind(ctx, job, lambda mob: Cull(mob=mob, count=self.count)))
        notes = job.notes
        # Called for "the herd", or by a standing job, it keeps to its own pens.
        is_direct = job.task is None or (job.notes is job.task.notes and not is_routine(job))
        if (yield from find_herd(ctx, job, self.mob, theirs=is_direct and was_named(job, self.mob))) is None:
            raise Impossible(f"I keep no {plural(self.mob)}")
        spare = notes.setdefault("spare", len(self._spare(ctx, job)))
        notes.setdefault("left", max(0, spare - (self.count or spare)))
        yield from put_away(ctx, FODDER[self.mob])
        while len(animals := self._spare(ctx, job)) > notes["left"]:
            job.progress(spare - len(animals), spare - notes["left"])
            yield from walk_up(ctx, animals[0], _STRIKING_DISTANCE)
            yield from phase(f"kill a {self.mob}", fight(ctx, animals[0].id))
            yield from loot(ctx, self.mob)
        if killed := spare - notes["left"]:
            yield from loot(ctx, self.mob)
        yield from leave_pen(ctx)
        kept = len(self._herd(ctx, job))
        deed = f"culled {killed} {plural(self.mob, killed)}" if killed else "there is none to spare"
        job.result = f"{deed}; the pen holds {kept}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and (not self.mob or len(self._spare(ctx, job)) <= job.notes["left"])

    def _herd(self, ctx: Context, job: Job) -> list[Entity]:
        x, y, z = job.notes["herd"]
        return herd_at(ctx, (x, y, z), self.mob)

    def _spare(self, ctx: Context, job: Job) -> list[Entity]:
        return surplus(ctx, self._herd(ctx, job))

    def __str__(self) -> str:
        return f"cull {self.count or 'the'} {plural(self.mob, self.count or 2)}"
