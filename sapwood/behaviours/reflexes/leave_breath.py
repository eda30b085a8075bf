"""Running out of the dragon's breath, and from where its fireball will land."""

from sapwood.behaviours.actions.endgame.breath import fumes
from sapwood.behaviours.actions.move.legs import Spot
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.context import Context
from sapwood.game.dimensions import END
from sapwood.game.geometry import standing_in
from sapwood.trees import Failed, Reflex, Routine, Script

_MARGIN, _CLEAR = 0.5, 2.5
_EFFORT = 600


class LeaveBreath(Reflex):
    """No armour helps against it."""

    def __init__(self) -> None:
        super().__init__("leave the breath", _is_caught, Routine("run clear", _run_clear), cooldown=5)
        self.why = "the dragon's breath is on it, or on its way"


def _is_caught(ctx: Context) -> bool:
    return ctx.senses.dimension == END and any(each.covers(ctx.me.position, _MARGIN) for each in fumes(ctx))


def _run_clear(ctx: Context) -> Script:
    clouds = fumes(ctx)
    clear_air = Spot(
        "clear air", lambda pos: not any(each.covers(standing_in(pos), _CLEAR) for each in clouds)
    )
    try:
        yield from travel(ctx, clear_air, sprint=True, alter=False, effort=_EFFORT)
    except Failed:  # On a ledge, one block up is enough.
        yield from travel(ctx, clear_air, effort=_EFFORT)
    ctx.percepts.settle("damage")
