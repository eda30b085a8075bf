"""Running out of the dragon's breath, and from where its fireball will land."""

from sapwood.behaviours.actions.endgame.breath import fumes
from sapwood.behaviours.actions.fight.duel import parry
from sapwood.behaviours.actions.move.legs import Legs, Spot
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
    with Legs(ctx) as legs:
        for may_build in False, True:  # On a ledge, one block up is enough.
            legs.go(clear_air, sprint=True, alter=may_build, effort=_EFFORT)
            while legs.moving:
                legs.step()
                if not may_build and parry(ctx) and not _is_caught(ctx):
                    return
                yield None
            if not legs.stuck:
                ctx.percepts.settle("damage")
                return
    raise Failed("I can find no way out of the breath")
