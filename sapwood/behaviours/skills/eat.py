"""Eating on request."""

from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, spoken
from sapwood.behaviours.skills.meals import FULL, MEDICINE, best_meal, eat, larder
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.trees import Script


class Eat(Step):
    """Eat a food that is carried; by default the most fitting one."""

    orders = ("eat [{item}]", "eat something", "eat until full")

    item: Item | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        if ctx.me.food >= FULL and self.item not in MEDICINE:
            job.result = "I am full"
            return
        food = self._choose(ctx)
        yield from eat(ctx, food)
        job.result = f"ate 1 {spoken(food)}"

    def _choose(self, ctx: Context) -> str:
        foods = larder(ctx.inventory)
        if self.item is not None:
            edible = [ITEMS[name] for name in members(self.item) if ITEMS[name].food]
            if not edible:
                raise Impossible(f"{spoken(self.item).capitalize()} is not food")
            foods = [food for food in edible if food.name in ctx.inventory]
        if not foods:
            raise Impossible(f"I have no {spoken(self.item or 'food')}")
        return best_meal(foods, ctx.me) or foods[0].name
