"""Going along with a team-mate, so as to be at hand wherever it finds the work."""

import math

from sapwood.behaviours.actions.move.visit import go_to_player
from sapwood.behaviours.context import Context
from sapwood.trees import Failed, Script

_AT_HAND, _STRAYED = 8, 16  # blocks
_REST_TICKS = 100


def keep_up_with(ctx: Context, name: str) -> Script:
    """Catch up with a team-mate whenever it has moved off. It never ends, and never fails."""
    while True:
        mate = ctx.senses.player(name)
        if mate and math.dist(mate.position, ctx.me.position) > _STRAYED:
            try:
                yield from go_to_player(ctx, name, _AT_HAND)
            except Failed:
                yield from ctx.wait(_REST_TICKS)
        yield None
