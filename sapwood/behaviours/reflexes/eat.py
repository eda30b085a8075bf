"""Eating when hungry, or to heal."""

from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.meals import FULL, HEALING_FOOD, best_meal, eat, larder
from sapwood.bridge import Inventory
from sapwood.game.items import Item
from sapwood.trees import Reflex, Routine, Script


class Eat(Reflex):
    """Eats at `food` and below; when hurt, enough to heal; and at `health` and below, all that it can."""

    def __init__(self, *, food: int = 14, health: float = 12) -> None:
        super().__init__("eat", self._meal, Routine("eat", self._eat), cooldown=100)
        self.food = food
        self.health = health
        self._inventory: Inventory | None = None
        self._larder: list[Item] = []

    def _meal(self, ctx: Context) -> str | None:
        me = ctx.me
        if (
            me.food > self.food
            and me.health > self.health
            and (me.food >= HEALING_FOOD or me.health > FULL - 1)
        ):
            return None
        if ctx.inventory is not self._inventory:
            self._inventory, self._larder = ctx.inventory, larder(ctx.inventory)
        return best_meal(self._larder, me) if self._larder and not me.sleeping else None

    def _eat(self, ctx: Context) -> Script:
        while food := self._meal(ctx):
            ctx.percepts.settle("low_food", "low_health")
            yield from eat(ctx, food)
