"""After a death: go back for what was dropped, then carry on."""

import math

from sapwood.behaviours.actions.crossing.go_to import go_to_dimension
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.sites import PORTAL_SITE
from sapwood.game import blocks
from sapwood.game.dimensions import NETHER, OVERWORLD
from sapwood.game.drops import DESPAWN_TICKS
from sapwood.game.geometry import cell
from sapwood.game.routing import Near
from sapwood.trees import Failed, Reflex, Routine, Script

_MOST_SETBACKS = 2  # further deaths after which the things are written off
_SCATTER = 10


def recover() -> Reflex:
    """The reflex that does so. It belongs just above conscious work, which then finds its tools in hand."""
    return Reflex(
        "recover",
        when=_is_due,
        do=Routine("go back", _go_back),
        why="its things lie where it died",
    )


def _is_due(ctx: Context) -> bool:
    """Things do not age where nobody is, so those deep in the Nether wait until it is there again."""
    grave = ctx.knowledge.graves.latest
    return grave is not None and (
        grave.dimension in (ctx.senses.dimension, OVERWORLD) or (grave.by_a_portal and not grave.setbacks)
    )


def _go_back(ctx: Context) -> Script:
    graves = ctx.knowledge.graves
    grave = graves.latest
    assert grave is not None

    def give_up(word: str) -> None:
        if word == "stop":
            graves.latest = None

    def too_late() -> bool:
        expired = grave.dimension != NETHER and ctx.senses.tick > grave.tick + DESPAWN_TICKS
        return graves.latest is not grave or expired

    ctx.conscious.on_control.append(give_up)
    try:
        while ctx.me.health <= 0 or ctx.senses.tick <= grave.tick + 1:
            yield None
        if grave.dimension == NETHER and ctx.land.sites.all(PORTAL_SITE) and _is_due(ctx):
            yield from go_to_dimension(ctx, Job(), NETHER)
        if grave.dimension == NETHER != ctx.senses.dimension:
            grave.by_a_portal = False
            return
        burnt = blocks.LAVA[ctx.terrain.state(*cell(grave.at))]
        if not burnt and grave.setbacks < _MOST_SETBACKS and grave.dimension == ctx.senses.dimension:
            if math.dist(ctx.me.position, grave.at) > _SCATTER / 2:
                yield from trek(ctx, Near(grave.at, 3), until=too_late)
            yield from collect_drops(ctx, within=_SCATTER, enough=too_late)
    except Failed:
        graves.latest = None
        raise
    finally:
        ctx.conscious.on_control.remove(give_up)
    if graves.latest is grave:
        graves.latest = None
