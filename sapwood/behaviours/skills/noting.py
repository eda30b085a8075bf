"""Skills that take no work: remember a place, protect a region, and say."""

from typing import Annotated

from pydantic import Field

from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition, PlaceName, written
from sapwood.behaviours.skills.travel import standpoint
from sapwood.game.geometry import feet_cell, shift
from sapwood.trees import Script

_PLOT = 16  # blocks each way that "protect here" covers


class Remember(Step):
    """Name this place, or a position."""

    orders = (
        "remember|mark [this|here] [place|spot] as {name}",
        "remember|mark {at} as {name}",
        "remember|mark {name} at {at}",
        "remember|mark {name} here",
    )
    name: PlaceName
    at: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> Script:
        pos = self.at or standpoint(ctx)
        ctx.mind.places.mark(self.name, pos, ctx.senses.dimension)
        job.result = f"{self.name} is at {written(pos)}"
        yield from ()


class Protect(Step):
    """Never dig or build between two corners, or around here."""

    orders = ("protect [from] {corner} [to] {opposite}", "protect here|this [area|place]")
    corner: MaybePosition = None
    opposite: MaybePosition = None

    def run(self, ctx: Context, job: Job) -> Script:
        if not ctx.conscious.is_owner(job.requester):
            raise Impossible("only an owner can protect a region")
        corner, opposite = self.corner, self.opposite
        if corner is None or opposite is None:
            asker = ctx.senses.player(job.requester) or ctx.me
            middle = corner or opposite or feet_cell(asker.position)
            corner, opposite = shift(middle, -_PLOT, -_PLOT, -_PLOT), shift(middle, _PLOT, _PLOT, _PLOT)
        ctx.claims.protect(corner, opposite)
        job.result = f"I will leave {written(corner)} to {written(opposite)} as it is"
        yield from ()


class Say(Step):
    """Say something in chat."""

    verbatim = True
    silent = True
    text: Annotated[str, Field(min_length=1, max_length=1000)]

    def run(self, ctx: Context, job: Job) -> Script:
        ctx.say(self.text)
        yield from ()
