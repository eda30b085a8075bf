"""Going along with a team-mate, so as to be at hand wherever it finds the work."""

import math
from contextlib import suppress

from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.visit import go_to_player
from sapwood.behaviours.actions.search import easiest_source
from sapwood.behaviours.actions.team.mates import carried
from sapwood.behaviours.context import Context
from sapwood.game.nature import TRUNKS
from sapwood.trees import Failed, Script

_AT_HAND, _STRAYED = 8, 16  # blocks
_REST_TICKS = 100


def scout_with(ctx: Context, name: str) -> Script:
    """`keep_up_with`, but if the other goes off while the team has no wood, search for some another way."""
    sees_wood = yield from easiest_source(ctx, TRUNKS)
    if not (sees_wood or any(any(carried(ctx, wood).values()) for wood in ("log", "planks"))):
        while not _has_strayed(ctx, name):
            yield None
        with suppress(Failed):
            yield from obtain(ctx, {"log": 1})
    yield from keep_up_with(ctx, name)


def keep_up_with(ctx: Context, name: str) -> Script:
    """Catch up with a team-mate whenever it has moved off. It never ends, and never fails."""
    while True:
        if _has_strayed(ctx, name):
            try:
                yield from go_to_player(ctx, name, _AT_HAND)
            except Failed:
                yield from ctx.wait(_REST_TICKS)
        yield None


def _has_strayed(ctx: Context, name: str) -> bool:
    mate = ctx.senses.player(name)
    return mate is not None and math.dist(mate.position, ctx.me.position) > _STRAYED
