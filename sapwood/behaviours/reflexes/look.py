"""Looking at whoever speaks."""

import math

from sapwood.behaviours.actions.social import face
from sapwood.behaviours.context import Context
from sapwood.perception import Percept
from sapwood.trees import Reflex, Routine, Script

_CALLS_FOR_A_LOOK = frozenset({"chat", "stare", "arrived", "gift", "punching"})


class LookAtSpeaker(Reflex):
    """Turns to a player within `distance` who speaks, arrives, stares, punches or gives."""

    def __init__(self, *, distance: float = 16) -> None:
        super().__init__("look", self._speaker, Routine("turn", self._turn))
        self.distance = distance

    def _speaker(self, ctx: Context) -> Percept | None:
        for percept in ctx.percepts.new:
            if percept.kind in _CALLS_FOR_A_LOOK and percept.who and not _is_busy(ctx):
                player = ctx.senses.player(percept.who)
                if player and math.dist(ctx.me.position, player.position) <= self.distance:
                    return percept
        return None

    def _turn(self, ctx: Context) -> Script:
        if (speaker := self._speaker(ctx)) and speaker.who:
            face(ctx, speaker.who)
        ctx.percepts.settle("stare", "arrived")
        yield from ()


def _is_busy(ctx: Context) -> bool:
    return bool(ctx.mind.tasks.pressing) or ctx.conscious.working or ctx.land.traces.tidying
