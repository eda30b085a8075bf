"""Holding out in the Nether, where running leads over an edge and fireballs follow.

It stands and fights behind its shield. Once hurt, it digs or walls itself in, and heals there.
"""

from contextlib import suppress

from sapwood.behaviours.actions.eat import can_heal, rest
from sapwood.behaviours.actions.fight.danger import DEALT_WITH
from sapwood.behaviours.actions.fight.duel import best_weapon, shoots
from sapwood.behaviours.actions.fight.stance import stance_of
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.shelter import blocks_to_spare, gaps, quickest_cover, wall_in
from sapwood.behaviours.context import Context
from sapwood.game.dimensions import NETHER
from sapwood.game.geometry import TICKS_PER_SECOND, Pos
from sapwood.trees import Failed, Script, until

_WALLS = 10
_HURT, _HEALED = 11, 19
_LINGERING = 4
_AT_ITS_ELBOW, _TIME_TO_BUILD = 2.2, 4.5
_TRIES = 8
_LONGEST_REST = 90 * TICKS_PER_SECOND


def holds_its_ground(ctx: Context) -> bool:
    """Whether it is in the Nether, with what it takes to do so."""
    return (
        ctx.senses.dimension == NETHER
        and best_weapon(ctx.inventory) is not None
        and blocks_to_spare(ctx.inventory) >= _WALLS
        and can_heal(ctx)
        and stance_of(ctx) != "retreat"
    )


def lingering_harm(ctx: Context) -> float:
    """The health that flames or withering will yet take, whatever it does or wears."""
    return _LINGERING * (ctx.me.burning or "wither" in ctx.me.effects)


def must_take_cover(ctx: Context) -> bool:
    """A foe at its elbow is fought first, as no wall would go up."""
    return ctx.me.health - lingering_harm(ctx) <= _HURT and not is_hard_pressed(ctx)


def is_hard_pressed(ctx: Context, within: float = _TIME_TO_BUILD) -> bool:
    """A shooter counts only at its elbow, where a spawner may put it even inside the walls."""
    return any(
        threat.visible and threat.distance < (_AT_ITS_ELBOW if shoots(threat.entity) else within)
        for threat in ctx.percepts.threats
    )


def hold_out(ctx: Context) -> Script:
    """Get behind blocks, and stay until healed. A blow may knock it out of its walls, so it tries again."""
    for _ in range(_TRIES):
        ctx.percepts.settle(*DEALT_WITH)
        if not gaps(ctx.terrain, feet := standpoint(ctx)):
            yield from until(rest(ctx, _HEALED, _LONGEST_REST), lambda: is_hard_pressed(ctx))
            return
        if is_hard_pressed(ctx, _AT_ITS_ELBOW):
            break
        with suppress(Failed):
            yield from _shut_in(ctx, feet)
        yield None
    raise Failed("I cannot take cover here")


def _shut_in(ctx: Context, feet: Pos) -> Script[object]:
    def is_upset() -> bool:
        return standpoint(ctx)[::2] != feet[::2] or is_hard_pressed(ctx, _AT_ITS_ELBOW)

    cover = quickest_cover(ctx)
    return until(cover[1] if cover else wall_in(ctx), is_upset)
