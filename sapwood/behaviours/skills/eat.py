"""Eating on request."""

from sapwood.behaviours.actions.eat import FULL, MEDICINE, best_meal, eat, larder
from sapwood.behaviours.actions.fight.stance import LIE_LOW
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item
from sapwood.behaviours.words import spoken
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.trees import Script


class Eat(Step):
    """Eat a food that is carried; by default the most fitting one."""

    orders = ("eat [{item}]", "eat something", "eat until full")
    stance = LIE_LOW

    item: Item | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        if not self._is_full(ctx):
            food = self._choose(ctx)
            yield from hold(ctx, food)
            job.notes["eating"] = food, ctx.inventory[food]
            job.progress(note=f"eating {spoken(food)}")
            yield from eat(ctx, food)

    def done(self, ctx: Context, job: Job) -> bool:
        food, had = job.notes.get("eating", ("", 0))
        eaten = ctx.inventory[food] == had - 1
        job.result = f"ate 1 {spoken(food)}" if eaten else "I am full"
        return eaten or self._is_full(ctx)

    def _is_full(self, ctx: Context) -> bool:
        return ctx.me.food >= FULL and self.item not in MEDICINE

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
