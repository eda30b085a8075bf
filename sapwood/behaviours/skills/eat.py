"""Eating on request."""

from typing import Literal

from sapwood.behaviours.actions.eat import MEDICINE, best_meal, eat, larder
from sapwood.behaviours.actions.fight.stance import LIE_LOW
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item
from sapwood.behaviours.words import spoken
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.game.vitals import MAX_FOOD
from sapwood.trees import Script


class Eat(Step):
    """Eat a food that is carried; by default the most fitting one."""

    personal = True
    orders = ("eat [{item}] [until {until}]", "eat something")
    stance = LIE_LOW

    item: Item | None = None
    until: Literal["full"] | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        self._count_early_meal(ctx, job)
        if self.item is not None and not self._eaten(ctx, job):
            self._choose(ctx)  # What is no food, or is not there, is refused even on a full stomach.
        while not self._has_had_enough(ctx, job):
            food = self._choose(ctx)
            yield from hold(ctx, food)
            job.notes["eating"] = food, ctx.inventory[food]
            job.progress(note=f"eating {spoken(food)}")
            yield from eat(ctx, food)
            yield from confirm(lambda: self._has_swallowed(ctx, job), f"eat the {spoken(food)}")

    def done(self, ctx: Context, job: Job) -> bool:
        eaten = self._eaten(ctx, job)
        meal = ", ".join(f"{count} {spoken(food)}" for food, count in eaten.items())
        job.result = f"ate {meal}" if eaten else "I am full"
        return (job.finished or bool(eaten)) and self._has_had_enough(ctx, job)

    def _count_early_meal(self, ctx: Context, job: Job) -> None:
        """In "get food then eat", hunger may not wait for the second step."""
        food = job.task.memo.pop("eaten unasked", None) if job.task else None
        if food and not larder(ctx.inventory) and (self.item is None or food in members(self.item)):
            self._eaten(ctx, job).setdefault(food, 1)

    def _has_swallowed(self, ctx: Context, job: Job) -> bool:
        food, had = job.notes.get("eating", ("", 0))
        return bool(ctx.inventory[food] == had - 1)

    def _eaten(self, ctx: Context, job: Job) -> dict[str, int]:
        eaten: dict[str, int] = job.notes.setdefault("eaten", {})
        if self._has_swallowed(ctx, job):
            food, _ = job.notes.pop("eating")
            eaten[food] = eaten.get(food, 0) + 1
        return eaten

    def _has_had_enough(self, ctx: Context, job: Job) -> bool:
        if self._eaten(ctx, job) and self.until is None:
            return True
        return ctx.me.food >= MAX_FOOD and (self.item not in MEDICINE or self.until is not None)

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
