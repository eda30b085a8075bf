"""Finding something to eat when there is nothing in the pack."""

import math

from sapwood.behaviours.actions.containers import restock
from sapwood.behaviours.actions.eat import STARVING, provisions, stored_meal
from sapwood.behaviours.actions.hunt import kill_next, loot
from sapwood.behaviours.actions.search import GAME, quarry
from sapwood.behaviours.context import Context
from sapwood.behaviours.reflexes.eat import condition
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.vitals import HEALING_FOOD
from sapwood.trees import Reflex, Routine, Script, until

_CHECK_TICKS = 2 * TICKS_PER_SECOND
_CLIMB = 4  # a block of height counts as this many of walking


class Forage(Reflex):
    """Breaks off work when starving, or hurt to `health` with no food.

    It goes to a chest that it may use, or else hunts wild game, if either is within `distance`.
    """

    def __init__(self, *, distance: float = 32, health: float = 12) -> None:
        super().__init__(
            "forage", self._in_need, Routine("find food", self._find_food), cooldown=30 * TICKS_PER_SECOND
        )
        self.why = lambda ctx: f"{condition(ctx)}, with nothing to eat"
        self.distance = distance
        self.health = health
        self._next_check = 0

    def _in_need(self, ctx: Context) -> bool:
        me = ctx.me
        if me.food >= HEALING_FOOD or (me.food > STARVING and me.health > self.health):
            return False
        if ctx.senses.tick < self._next_check or ctx.senses.night or not ctx.conscious.working:
            return False
        self._next_check = ctx.senses.tick + _CHECK_TICKS
        if provisions(ctx):
            return False
        if stored_meal(ctx, self.distance):
            return True
        if not (game := next(quarry(ctx, GAME), None)):
            return False
        x, y, z = game.position
        climb = abs(y - me.position[1])
        return math.dist((x, z), me.position[::2]) + _CLIMB * climb <= self.distance

    def _find_food(self, ctx: Context) -> Script:
        work = _work(ctx)
        ctx.percepts.settle("low_food", "low_health")
        meal = stored_meal(ctx, self.distance)
        yield from until(restock(ctx, meal) if meal else _kill_and_loot(ctx), lambda: _work(ctx) is not work)


def _work(ctx: Context) -> object:
    return ctx.mind.tasks.primary or ctx.conscious.branches.current


def _kill_and_loot(ctx: Context) -> Script:
    yield from loot(ctx, (yield from kill_next(ctx, GAME)))
