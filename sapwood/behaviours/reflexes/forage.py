"""Finding something to eat when there is nothing in the pack."""

import math

from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.combat import fight
from sapwood.behaviours.skills.footwork import until
from sapwood.behaviours.skills.labour.drops import collect_drops, lying
from sapwood.behaviours.skills.labour.seeking import quarry
from sapwood.behaviours.skills.meals import HEALING_FOOD, STARVING, larder
from sapwood.bridge import Entity
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.items import ITEMS
from sapwood.trees import Failed, Reflex, Routine, Script

GAME = ("cow", "pig", "sheep", "rabbit", "mooshroom")
EDIBLE = frozenset(name for name, item in ITEMS.items() if item.food and not item.unsafe)

_CHECK_TICKS = 2 * TICKS_PER_SECOND
_DROP_TICKS = 10


class Forage(Reflex):
    """Breaks off work to hunt within `distance`, when starving or hurt to `health` with no food."""

    def __init__(self, *, distance: float = 32, health: float = 12) -> None:
        super().__init__("forage", self._in_need, Routine("hunt", self._hunt), cooldown=30 * TICKS_PER_SECOND)
        self.distance = distance
        self.health = health
        self._next_check = 0

    def _in_need(self, ctx: Context) -> bool:
        me = ctx.me
        if me.food >= HEALING_FOOD or (me.food > STARVING and me.health > self.health):
            return False
        if ctx.senses.tick < self._next_check or ctx.senses.night or not ctx.mind.tasks.primary:
            return False
        self._next_check = ctx.senses.tick + _CHECK_TICKS
        return (
            not provisions(ctx)
            and (prey := nearest_prey(ctx, self.distance)) is not None
            and (abs(prey.position[1] - me.position[1]) < self.distance / 4)
        )

    def _hunt(self, ctx: Context) -> Script:
        task = ctx.mind.tasks.primary
        ctx.percepts.settle("low_food", "low_health")
        yield from until(hunt(ctx, self.distance), lambda: ctx.mind.tasks.primary is not task)


def provisions(ctx: Context) -> int:
    """The food points in the wholesome food that is carried."""
    return sum(item.food * ctx.inventory[item.name] for item in larder(ctx.inventory) if not item.unsafe)


def nearest_prey(ctx: Context, within: float) -> Entity | None:
    prey = next(iter(quarry(ctx, GAME)), None)
    return prey if prey and math.dist(prey.position, ctx.me.position) <= within else None


def hunt(ctx: Context, within: float) -> Script:
    """Pick up food that lies about; if there is none, kill the nearest animal and take its meat."""
    if not lying(ctx, EDIBLE):
        if (prey := nearest_prey(ctx, within)) is None:
            raise Failed("I see nothing to hunt")
        try:
            yield from fight(ctx, prey.id)
        except Failed:
            ctx.fieldwork.blame(prey.id)
            raise
        yield from ctx.wait(_DROP_TICKS)
    yield from collect_drops(ctx, EDIBLE)
