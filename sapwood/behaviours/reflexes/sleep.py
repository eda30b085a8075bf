"""Going to bed at night."""

from sapwood.behaviours.actions.home import home_near
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.visit import foothold
from sapwood.behaviours.actions.shelter import enclosed
from sapwood.behaviours.actions.sleep import (
    HOME_RANGE,
    expects_phantoms,
    has_bed,
    is_a_bed_at_hand,
    is_a_bed_near,
    lie_down,
    pack_up_bed,
)
from sapwood.behaviours.actions.social import orders
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND, Pos
from sapwood.trees import Failed, Reflex, Routine, Script, until

_CHECK_TICKS = 10 * TICKS_PER_SECOND
_DOZING_TICKS = 10 * TICKS_PER_SECOND  # the night passes after five, if everyone sleeps
_NIGHT_TICKS = 11_000


class Sleep(Reflex):
    """With no order in hand, sleeps in a bed that is at home, is within `distance` or is carried.

    If others stay up, so that the night goes on, it keeps to a bed indoors and leaves one in the open.
    With no bed, it spends the night at home if that is near and has walls. When phantoms are due, it breaks
    off an order for a bed that is at hand.
    """

    def __init__(self, *, distance: float = 16) -> None:
        super().__init__("sleep", self._bedtime, Routine("go to bed", self._sleep), cooldown=_NIGHT_TICKS)
        self.why = _tiredness
        self.distance = distance
        self._next_check = 0

    def _bedtime(self, ctx: Context) -> bool:
        senses = ctx.senses
        if senses.tick < self._next_check or not senses.night:
            return False
        self._next_check = senses.tick + _CHECK_TICKS
        if ctx.me.sleeping or ctx.percepts.threats:
            return False
        if orders(ctx):
            return expects_phantoms(ctx) and is_a_bed_at_hand(ctx, self.distance)
        return bool(has_bed(ctx, self.distance) or _roof(ctx))

    def _sleep(self, ctx: Context) -> Script:
        ctx.percepts.settle("nightfall")
        if known := orders(ctx):
            yield from until(self._nap(ctx), lambda: orders(ctx) != known)
        else:
            yield from until(self._night(ctx), lambda: orders(ctx))

    def _night(self, ctx: Context) -> Script:
        home = home_near(ctx, HOME_RANGE) if has_bed(ctx, self.distance) else _roof(ctx)
        if home and not (is_a_bed_near(ctx, self.distance) or ctx.land.failures.shuns("home")):
            ctx.land.failures.blame("home", 0.5)  # beforehand, so that interruptions count too
            yield from travel(ctx, foothold(ctx, home), alter=False)
            ctx.land.failures.forgive("home")
        if has_bed(ctx, self.distance):
            yield from self._nap(ctx)

    def _nap(self, ctx: Context) -> Script:
        bed = yield from lie_down(ctx, self.distance)
        yield from wait_until(lambda: not ctx.senses.night, _DOZING_TICKS)
        if ctx.senses.night and enclosed(ctx.terrain, standpoint(ctx)) and not orders(ctx):
            return
        yield from pack_up_bed(ctx, bed)
        if ctx.senses.night:
            raise Failed("The others are not sleeping")


def _tiredness(ctx: Context) -> str:
    if orders(ctx):
        return "phantoms come to those who have not slept for three days"
    return "it is night, it has no orders, and a bed or its home is near"


def _roof(ctx: Context) -> Pos | None:
    """Home, if it is near and is shelter, and the body is not under cover already."""
    home = home_near(ctx, HOME_RANGE)
    if home is None or ctx.land.failures.shuns("home") or enclosed(ctx.terrain, standpoint(ctx)):
        return None
    return home if enclosed(ctx.terrain, home) else None
