"""Eating when hungry, or to heal."""

from sapwood.behaviours.actions.eat import STARVING, best_meal, eat, larder
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.context import Context
from sapwood.bridge import Inventory
from sapwood.game.items import Item
from sapwood.game.vitals import HEALING_FOOD, MAX_FOOD, MAX_HEALTH
from sapwood.trees import Reflex, Routine, Script

_FLAMES = 3  # Only a full stomach heals as fast as it burns, so it eats once it has lost so much.


def condition(ctx: Context) -> str:
    return f"food is {ctx.me.food} of {MAX_FOOD}, and health {ctx.me.health:.0f}"


class Eat(Reflex):
    """Eats at `food` and below; when hurt, enough to heal; and at `health` and below, all that it can.

    Food that it has promised or must sow is kept, unless it is starving or that badly hurt.
    """

    def __init__(self, *, food: int = 14, health: float = 12) -> None:
        super().__init__("eat", self._meal, Routine("eat", self._eat), cooldown=100)
        self.why = condition
        self.food = food
        self.health = health
        self._inventory: Inventory | None = None
        self._larder: list[Item] = []

    def _meal(self, ctx: Context) -> str | None:
        me = ctx.me
        if (
            me.food > self.food
            and me.health > (MAX_HEALTH - _FLAMES if me.burning else self.health)
            and (me.food >= HEALING_FOOD or me.health > MAX_HEALTH - 1)
        ):
            return None
        if ctx.inventory is not self._inventory:
            self._inventory, self._larder = ctx.inventory, larder(ctx.inventory)
        if not self._larder or me.sleeping:
            return None
        in_need = me.food <= STARVING or me.health <= self.health
        free = ctx.inventory if in_need else unpromised(ctx) - ctx.land.plots.seeds
        return best_meal([food for food in self._larder if food.name in free], me)

    def _eat(self, ctx: Context) -> Script:
        while food := self._meal(ctx):
            ctx.percepts.settle("low_food", "low_health")
            yield from eat(ctx, food)
            if task := ctx.mind.tasks.primary:  # a later step of it may be to eat that very food
                task.memo["eaten unasked"] = food
