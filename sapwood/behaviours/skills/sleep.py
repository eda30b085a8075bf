"""Sleeping on request."""

from sapwood.behaviours.actions.sleep import lie_down, pack_up_bed
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.bridge.senses import DUSK, SUNSET
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.trees import Failed, Script, phase


class Sleep(Step):
    """Sleep until morning, in a bed that is near or carried."""

    orders = ("sleep", "go to bed|sleep")
    endless = True  # on a server, the night lasts until everyone sleeps

    def run(self, ctx: Context, job: Job) -> Script:
        while SUNSET <= ctx.senses.time < DUSK:
            yield None
        if not ctx.senses.night and ctx.senses.has_days:
            raise Impossible("A bed can only be slept in at night")
        bed = yield from phase("go to bed", lie_down(ctx))
        job.notes["slept"] = True
        while ctx.me.sleeping and ctx.senses.night:
            yield None
        yield from ctx.wait(TICKS_PER_SECOND)  # a server's clock is sent once a second
        if ctx.senses.night:
            raise Failed("I was woken before morning")
        yield from pack_up_bed(ctx, bed)

    def done(self, ctx: Context, job: Job) -> bool:
        return "slept" in job.notes and not ctx.senses.night
