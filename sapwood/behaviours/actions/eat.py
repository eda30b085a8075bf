"""Choosing food and eating it."""

import math
from collections import Counter
from collections.abc import Iterable

from sapwood.behaviours.actions.containers import allowed
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Inventory
from sapwood.bridge.commands import Use
from sapwood.bridge.senses import Me
from sapwood.game.items import ITEMS, Item
from sapwood.game.vitals import HEALING_FOOD, MAX_FOOD
from sapwood.trees import Script

STARVING, _BADLY_HURT = 6, 10
MEDICINE = frozenset({"golden_apple", "enchanted_golden_apple"})
_LAST_RESORT = frozenset({"rotten_flesh", "chicken"})  # these only make hungry; other unsafe food poisons


def larder(inventory: Inventory) -> list[Item]:
    """The foods that are carried and would ever be eaten unasked."""
    return _edible(inventory.plain) or _edible(inventory.counts)


def _edible(names: Iterable[str]) -> list[Item]:
    items = (ITEMS[name] for name in names if name in ITEMS)
    return [item for item in items if item.food and (not item.unsafe or item.name in _LAST_RESORT)]


def wholesome(names: Iterable[str]) -> list[Item]:
    """Those of some items that make an everyday meal."""
    return [food for food in _edible(names) if not food.unsafe and food.name not in MEDICINE]


def best_meal(foods: list[Item], me: Me) -> str | None:
    """The food that does most good now with least waste. The precious and the foul wait for real need."""
    hurt = me.health <= _BADLY_HURT
    if hurt and "regeneration" not in me.effects:
        for item in foods:
            if item.name in MEDICINE:
                return item.name
    if me.food >= MAX_FOOD:
        return None
    choices = [item for item in foods if not item.unsafe and item.name not in MEDICINE]
    if not choices and (me.food <= STARVING or (hurt and me.food < HEALING_FOOD)):
        choices = foods
    room = MAX_FOOD - me.food
    best = max(
        choices, key=lambda item: item.saturation + item.food - 3 * max(item.food - room, 0), default=None
    )
    return best.name if best else None


def stored_meal(ctx: Context, within: float = math.inf) -> Counter[str]:
    """Enough to fill it, of the best wholesome food in the nearest chest that it may use and that has any."""
    for pos, _ in allowed(ctx, unasked=True):
        stored = ctx.land.chests.plain(pos)
        if math.dist(pos, ctx.me.position) <= within and (best := best_meal(wholesome(stored), ctx.me)):
            return Counter({best: min(stored[best], math.ceil((MAX_FOOD - ctx.me.food) / ITEMS[best].food))})
    return Counter()


def can_heal(ctx: Context) -> bool:
    return ctx.me.food >= HEALING_FOOD or best_meal(larder(ctx.inventory), ctx.me) is not None


def eat(ctx: Context, food: str) -> Script:
    yield from hold(ctx, food)
    had, hunger = ctx.inventory[food], ctx.me.food
    require((yield from ctx.do(Use())), deed := f"eat the {spoken(food)}")
    yield from confirm(lambda: ctx.inventory[food] < had or ctx.me.food > hunger, deed)


def rest(ctx: Context, health: float, ticks: int) -> Script:
    """Stand and eat until so well, if it can heal, for so long at most."""
    end = ctx.tick + ticks
    while ctx.me.health < health and can_heal(ctx) and ctx.tick < end:
        if food := best_meal(larder(ctx.inventory), ctx.me):
            yield from eat(ctx, food)
        yield None


def provisions(ctx: Context) -> int:
    """The food points in the wholesome food that is carried."""
    return sum(item.food * ctx.inventory[item.name] for item in larder(ctx.inventory) if not item.unsafe)
