"""Naming a place.

It names where the bot stands, unless that is off on other work, or the speaker says "here" from more than 6
blocks away and has not just sent it somewhere. `this is home`, `set home` and `sethome` name `home`. So does
the first house or shelter that it builds, and a house takes over from a shelter.
"""

import math

from sapwood.behaviours.actions.here import where_asker_is
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.conscious.plans.step import TAG
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition, PlaceName
from sapwood.behaviours.words import written
from sapwood.game.geometry import Pos
from sapwood.mind.privacy import confidant_of

_TOGETHER = 6  # blocks


class Remember(Step):
    """Name this place, or a position."""

    orders = (
        "remember|mark [this|here] [place|spot] as {name}",
        "remember|mark {at} as {name}",
        "remember|mark {name} at {at}",
        "remember|mark {name} here",
    )
    instant = True
    name: PlaceName
    at: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> None:
        if self.name.casefold() == "me" or ctx.senses.is_online(self.name):
            raise Impossible(f'"goto {self.name}" already leads to a player; choose another name')
        pos = self.at or _this_place(ctx, job)
        ctx.mind.places.mark(self.name, pos, ctx.senses.dimension, confidant_of(job.task))
        job.result = f"{self.name} is at {written(pos)}"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and ctx.mind.places.find(self.name) is not None


def _this_place(ctx: Context, job: Job) -> Pos:
    """Where the body stands; but where the asker does, if it is off on other work or was left behind."""
    task, tasks = job.task, ctx.mind.tasks
    if task is None or task.position or task.trusted or job.notes is not task.notes:
        return standpoint(ctx)
    if tasks.primary is task:
        earlier = [each.steps[-1] for each in tasks if each.id < task.id and each.steps]
        was_sent = bool(earlier) and earlier[-1][TAG] in ("goto", "explore")
        if was_sent or "here" not in task.text.casefold():
            return standpoint(ctx)
    asker = where_asker_is(ctx, job)
    return standpoint(ctx) if math.dist(asker, ctx.me.position) <= _TOGETHER else asker
