"""Drinking a potion that may save its life."""

from sapwood.behaviours.actions.drink import drink
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.context import Context
from sapwood.game.potions import drinks_with
from sapwood.trees import Reflex, Routine, Script

_AGAINST_FIRE = drinks_with("fire_resistance")
_HEALING, _REGENERATION = drinks_with("instant_health")[::-1], drinks_with("regeneration")
_BURNT = 14
_ELBOW_ROOM = 6.0  # A drink takes 32 ticks, in which a mob that is nearer undoes it.


class DrinkPotion(Reflex):
    """Drinks fire resistance when flames have hurt it, and healing or regeneration at `health` and below."""

    def __init__(self, *, health: float = 8) -> None:
        super().__init__("drink", self._remedy, Routine("drink", self._drink), cooldown=20)
        self.why = lambda ctx: f"health is {ctx.me.health:.0f}{', and it is alight' * ctx.me.burning}"
        self.health = health

    def _remedy(self, ctx: Context) -> str | None:
        me = ctx.me
        if me.health > max(_BURNT, self.health):
            return None
        wanted = _AGAINST_FIRE * (me.burning and me.health <= _BURNT and "fire_resistance" not in me.effects)
        if me.health <= self.health and all(threat.distance > _ELBOW_ROOM for threat in ctx.percepts.around):
            wanted += _HEALING + _REGENERATION * ("regeneration" not in me.effects)
        return next((item for item in wanted if item in ctx.inventory and item in unpromised(ctx)), None)

    def _drink(self, ctx: Context) -> Script:
        while potion := self._remedy(ctx):
            yield from drink(ctx, potion)
