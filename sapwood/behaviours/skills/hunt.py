"""Seeking out mobs for what they drop.

`kill the pigs` and `hunt all pigs` mean the nearest and those within 16 blocks of it, and `some pigs` three.
"""

import math

from sapwood.behaviours.actions.hunt import kill_next, loot
from sapwood.behaviours.actions.roaming import check_it_lives_here, found, searching
from sapwood.behaviours.actions.search import quarry
from sapwood.behaviours.actions.transfers import ALL
from sapwood.behaviours.conscious import Impossible, Job, Part
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.attack import HERD, Attack
from sapwood.behaviours.skills.fields import on_this_server
from sapwood.behaviours.words import spoken
from sapwood.game.mobs import MOBS
from sapwood.game.names import read_mob
from sapwood.trees import Script, phase


class Hunt(Attack):
    """Seek out and kill mobs for their drops."""

    orders = ("hunt [{count}] {mob}",)
    stance = None

    def run(self, ctx: Context, job: Job) -> Script:
        on_this_server(ctx, read_mob, self.mob)
        if MOBS[self.mob].temper == "protected":
            raise Impossible(f"I do not hunt a {spoken(self.mob)}")
        while True:
            yield from loot(ctx, self.mob)
            if (killed := self._killed(ctx, job)) >= (total := self._total(ctx, job)):
                return
            job.progress(killed, total)
            check_it_lives_here(ctx, self.mob)
            yield from searching(
                ctx, job.notes, lambda: phase(f"kill a {spoken(self.mob)}", kill_next(ctx, [self.mob]))
            )
            found(job.notes)

    def _total(self, ctx: Context, job: Job) -> int:
        """For "all", the nearest herd at large; with none in sight, it seeks out one."""
        if self.count == ALL and "total" not in job.notes:
            spots = [mob.position for mob in quarry(ctx, [self.mob])]
            job.notes["total"] = max(1, sum(math.dist(spot, spots[0]) <= HERD for spot in spots))
        return int(job.notes.get("total", self.count))

    def share(self, ctx: Context, job: Job, part: Part) -> Script:
        if self.count <= 1:
            return (yield from part.by_one())
        yield from part.divide(self.count, lambda n: self.model_copy(update={"count": n}), "killed")
        job.result = f"killed {self.count} {spoken(self.mob)}"

    def done(self, ctx: Context, job: Job) -> bool:
        return super().done(ctx, job) and job.finished
