"""Spending the night out of reach.

An order comes before shelter, and brings the bot out of its hole. If the night then beats it (12 health or
less, or 15 on hard, after several mobs or flights, or with phantoms about), it digs in, says that it will go
on in the morning, and does. Any new order brings it out again.
"""

import math
from contextlib import suppress

from sapwood.behaviours.actions.fight.danger import Danger, armour_points
from sapwood.behaviours.actions.fight.duel import best_weapon
from sapwood.behaviours.actions.fight.stance import stance_of
from sapwood.behaviours.actions.move.legs import Spot
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.shelter import (
    burrow,
    burrowing_ticks,
    enclosed,
    gaps,
    note_hideout,
    quickest_cover,
    stock_up,
)
from sapwood.behaviours.actions.sleep import expects_phantoms
from sapwood.behaviours.actions.social import orders
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.routing import Open
from sapwood.trees import Failed, Reflex, Routine, Script, until

_CHECK_TICKS = 2 * TICKS_PER_SECOND
_LINGER_TICKS = 10 * TICKS_PER_SECOND  # after a task, in case another follows
_RESPITE_TICKS = 30 * TICKS_PER_SECOND  # for the new order that has brought it out
_SCARES = 4  # which tell a bad night from one unlucky meeting
_BEATEN_HEALTH, _HARD_MARGIN = 12, 3
_SITE_EFFORT, _STROLL = 4000, 200
_SOFT_GROUND_TICKS = 100


class Shelter(Reflex):
    """At night, digs in or walls in, unless it has a weapon and `armour` points and no phantoms are due.

    An order comes first. Only when the night has beaten it does it break off work, and then it says so.
    """

    def __init__(self, *, armour: int = 12) -> None:
        super().__init__("shelter", self._exposed, Routine("dig in", self._shelter), cooldown=40)
        self.why = _plight
        self.armour = armour
        self._next_check = self._linger_until = 0

    def _exposed(self, ctx: Context) -> bool:
        senses = ctx.senses
        if senses.tick < self._next_check or not senses.night:
            return False
        if not senses.has_dangerous_nights or ctx.me.sleeping:
            return False
        if orders(ctx):
            self._next_check, self._linger_until = (
                senses.tick + _CHECK_TICKS // 4,
                senses.tick + _LINGER_TICKS,
            )
            return _beaten(ctx)
        if senses.tick < self._linger_until and not ctx.percepts.threats:
            return False
        equipped = best_weapon(ctx.inventory) and armour_points(ctx.inventory) >= self.armour
        fit = equipped and ctx.me.health > _BEATEN_HEALTH and not expects_phantoms(ctx)
        if fit or enclosed(ctx.terrain, standpoint(ctx)):
            self._next_check = senses.tick + _CHECK_TICKS
            return False
        return True

    def _shelter(self, ctx: Context) -> Script:
        ctx.percepts.settle("nightfall")
        known = orders(ctx)
        if (yield from until(_take_cover(ctx), lambda: orders(ctx) != known)) and known:
            ctx.say(
                "It is too dangerous out here, so I will go on in the morning. Any new order brings me out."
            )
            while ctx.senses.night and orders(ctx) == known:
                yield None
            self._next_check = ctx.senses.tick + _RESPITE_TICKS


def _plight(ctx: Context) -> str:
    armed = "armed" if best_weapon(ctx.inventory) else "unarmed"
    armour = armour_points(ctx.inventory)
    return f"out at night, {armed}, with {armour:.0f} points of armour and health {ctx.me.health:.0f}"


def _beaten(ctx: Context) -> bool:
    health = ctx.me.health - _HARD_MARGIN * (ctx.senses.difficulty == "hard")
    scares = Danger.of(ctx).scares + _SCARES * any(t.entity.name == "phantom" for t in ctx.percepts.around)
    swarmed = health <= _BEATEN_HEALTH and scares >= _SCARES - (health <= _BEATEN_HEALTH / 2)
    return swarmed and stance_of(ctx) != "fight" and Open().reached(ctx.terrain, standpoint(ctx))


def _take_cover(ctx: Context) -> Script:
    if enclosed(ctx.terrain, standpoint(ctx)):
        return
    if not ctx.percepts.threats:  # With time to choose, a burrow: nothing is left standing if it dies.
        soft = Spot("soft ground", lambda pos: (burrowing_ticks(ctx, pos) or math.inf) <= _SOFT_GROUND_TICKS)
        with suppress(Failed):
            yield from travel(ctx, soft, alter=False, effort=_STROLL, until=lambda: ctx.percepts.threats)
        if soft.reached(ctx.terrain, standpoint(ctx)) and not ctx.percepts.threats:
            note_hideout(ctx)
            return (yield from burrow(ctx))
    if quickest_cover(ctx) is None and not (yield from _find_a_site(ctx)):
        yield from stock_up(ctx, 1)  # In sand, all that it lacks is a lid.
        if quickest_cover(ctx) is None and not (yield from _find_a_site(ctx)):
            yield from stock_up(ctx, len(gaps(ctx.terrain, standpoint(ctx))))
    if (cover := quickest_cover(ctx)) is None:
        raise Failed("There is nowhere to shelter")
    note_hideout(ctx)
    yield from cover[1]


def _find_a_site(ctx: Context) -> Script[bool]:
    site = Spot("a place to dig in", lambda pos: burrowing_ticks(ctx, pos) is not None)
    try:
        yield from travel(ctx, site, alter=False, effort=_SITE_EFFORT)
    except Failed:
        return False
    return True
