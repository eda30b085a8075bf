"""Naming a place."""

from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition, PlaceName
from sapwood.behaviours.words import written
from sapwood.trees import Script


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

    def run(self, ctx: Context, job: Job) -> Script:
        pos = self.at or standpoint(ctx)
        ctx.mind.places.mark(self.name, pos, ctx.senses.dimension)
        job.result = f"{self.name} is at {written(pos)}"
        yield from ()

    def done(self, ctx: Context, job: Job) -> bool:
        place = ctx.mind.places.find(self.name)
        return job.finished and place is not None and place.at == (self.at or standpoint(ctx))
