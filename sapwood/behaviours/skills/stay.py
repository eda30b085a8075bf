"""Standing still."""

import math
from contextlib import suppress

from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.notes import note_position
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND, standing_in
from sapwood.game.routing import Near
from sapwood.trees import Failed, Script

_LEEWAY = 2.0


class Stay(Step):
    """Stay here until told otherwise."""

    orders = ("stay [right] [here|there|put|still]", "wait|stand|remain [right] here|there|still")
    endless = True

    def run(self, ctx: Context, job: Job) -> Script:
        post = standing_in(note_position(ctx, job, "post", standpoint(ctx)))
        while True:
            if math.dist(ctx.me.position, post) > _LEEWAY:  # A reflex has taken it away.
                with suppress(Failed):
                    yield from travel(ctx, Near(post, 1), effort=2000)
            yield from ctx.wait(TICKS_PER_SECOND)

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and "post" in job.notes
