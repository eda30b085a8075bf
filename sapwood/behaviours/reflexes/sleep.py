"""Going to bed at night."""

from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.shelter import enclosed
from sapwood.behaviours.actions.sleep import has_bed, lie_down, pack_up
from sapwood.behaviours.actions.social import orders
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.trees import Failed, Reflex, Routine, Script, until

_CHECK_TICKS = 10 * TICKS_PER_SECOND
_DOZING_TICKS = 10 * TICKS_PER_SECOND  # the night passes after five, if everyone sleeps
_NIGHT_TICKS = 11_000


class Sleep(Reflex):
    """With no order in hand, sleeps in a bed that it carries or that is within `distance`.

    If others stay up, so that the night goes on, it keeps to a bed indoors and leaves one in the open.
    """

    def __init__(self, *, distance: float = 16) -> None:
        super().__init__("sleep", self._bedtime, Routine("go to bed", self._sleep), cooldown=_NIGHT_TICKS)
        self.distance = distance
        self._next_check = 0

    def _bedtime(self, ctx: Context) -> bool:
        senses = ctx.senses
        if senses.tick < self._next_check or not senses.night:
            return False
        self._next_check = senses.tick + _CHECK_TICKS
        busy = ctx.me.sleeping or ctx.percepts.threats or orders(ctx)
        return not busy and has_bed(ctx, self.distance)

    def _sleep(self, ctx: Context) -> Script:
        ctx.percepts.settle("nightfall")
        yield from until(self._night(ctx), lambda: orders(ctx))

    def _night(self, ctx: Context) -> Script:
        bed = yield from lie_down(ctx, self.distance)
        for _ in range(_DOZING_TICKS):
            if not ctx.senses.night:
                break
            yield None
        if ctx.senses.night and enclosed(ctx.terrain, standpoint(ctx)):
            return
        yield from pack_up(ctx, bed)
        if ctx.senses.night:
            raise Failed("The others are not sleeping")
