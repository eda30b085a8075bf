"""Holding out in the Nether, where running leads over an edge and fireballs follow.

Hurt or outnumbered, it walls itself in. It heals there, and strikes through a slit at what comes up to it.
"""

from contextlib import suppress

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.eat import best_meal, can_heal, eat, larder
from sapwood.behaviours.actions.fight.danger import DEALT_WITH, Danger
from sapwood.behaviours.actions.fight.duel import best_weapon, in_reach, parry, shoots
from sapwood.behaviours.actions.fight.stance import stance_of
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.shelter import blocks_to_spare, gaps, quickest_cover, wall_in
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.dimensions import NETHER
from sapwood.game.geometry import TICKS_PER_SECOND, shift
from sapwood.perception import Threat
from sapwood.trees import Failed, Script, until

_WALLS = 10
_HURT, _SORE, _HEALED = 10, 15, 19
_LINGERING = 4
_AT_ITS_ELBOW, _TIME_TO_BUILD, _AT_THE_WALL, _ABOUT = 2.2, 4.5, 3.3, 7.0
_TRIES = 8
_LONGEST_SIEGE, _QUIET = 90 * TICKS_PER_SECOND, 4 * TICKS_PER_SECOND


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
    health = ctx.me.health - lingering_harm(ctx)
    brawlers = [foe for foe in Danger.of(ctx).foes if _is_a_brawler(foe)]
    if brawlers:  # Where one has a way, so have those that are seen behind it.
        brawlers += [
            each
            for each in ctx.percepts.threats
            if _is_a_brawler(each) and each not in brawlers and each.entity.angry
        ]
    if brawlers and brawlers[0].distance < _TIME_TO_BUILD:
        return False
    return health <= (_SORE if brawlers else _HURT) or len(brawlers) > 1


def is_hard_pressed(ctx: Context) -> bool:
    return any(_is_a_brawler(threat) and threat.distance < _TIME_TO_BUILD for threat in ctx.percepts.threats)


def hold_out(ctx: Context) -> Script:
    """Stay behind walls until it is healed, and nothing has come up to them for a while."""
    yield from _take_cover(ctx)
    post, end = standpoint(ctx), ctx.tick + _LONGEST_SIEGE
    quiet_from = ctx.tick + _QUIET * bool(_besiegers(ctx, _ABOUT))
    while ctx.tick < end and standpoint(ctx) == post:
        ctx.percepts.settle(*DEALT_WITH)
        health, foes = ctx.me.health - lingering_harm(ctx), _besiegers(ctx, _AT_THE_WALL)
        with suppress(Failed):
            if foes and health > _HURT and (yield from _strike_out(ctx, foes)):
                quiet_from = ctx.tick + _QUIET
            elif health <= _HURT and gaps(ctx.terrain, post):
                yield from wall_in(ctx)
            elif ctx.me.health < _HEALED and (food := best_meal(larder(ctx.inventory), ctx.me)):
                yield from eat(ctx, food)
            elif ctx.tick >= quiet_from and (health >= _HEALED or not can_heal(ctx)):
                return
        yield None


def _take_cover(ctx: Context) -> Script:
    """A blow may knock it out of its walls, or a foe stand in their place, so it tries several times."""
    for _ in range(_TRIES):
        ctx.percepts.settle(*DEALT_WITH)
        if not gaps(ctx.terrain, feet := standpoint(ctx)):
            return
        cover = None if _besiegers(ctx, _ABOUT) and _has_walls_to_spare(ctx) else quickest_cover(ctx)
        with suppress(Failed):
            work = cover[1] if cover else wall_in(ctx)
            yield from until(work, lambda place=feet[::2]: standpoint(ctx)[::2] != place)
        if _besiegers(ctx, _AT_ITS_ELBOW) and gaps(ctx.terrain, standpoint(ctx)):
            break
        yield None
    raise Failed("I cannot take cover here")


def _has_walls_to_spare(ctx: Context) -> bool:
    """Then it builds rather than burrows, since from a burrow nothing can be struck."""
    return blocks_to_spare(ctx.inventory) >= 2 * _WALLS


def _strike_out(ctx: Context, foes: list[Threat]) -> Script[bool]:
    """Hit one that is in reach, or open a slit at head height toward one. Says whether it could."""
    if any(in_reach(ctx, foe.entity) for foe in foes):
        yield from hold(ctx, best_weapon(ctx.inventory))
        parry(ctx)
        return True
    (x, _, z), (east, _, south) = ctx.me.position, foes[0].entity.position
    dx, dz = east - x, south - z
    step = (1 if dx > 0 else -1, 1, 0) if abs(dx) > abs(dz) else (0, 1, 1 if dz > 0 else -1)
    slit = shift(standpoint(ctx), *step)
    if not (blocks.SOLID[ctx.terrain.state(*slit)] and ctx.claims.owns(slit)):
        return False
    yield from break_block(ctx, slit)
    return True


def _besiegers(ctx: Context, within: float) -> list[Threat]:
    near = (threat for threat in ctx.percepts.around if threat.distance < within and _is_a_brawler(threat))
    return [threat for threat in near if abs(threat.entity.position[1] - ctx.me.position[1]) < _AT_ITS_ELBOW]


def _is_a_brawler(threat: Threat) -> bool:
    """One that comes to close quarters, and is big enough to matter."""
    entity = threat.entity
    return entity.kind != "player" and not shoots(entity) and entity.size in (None, 4)
