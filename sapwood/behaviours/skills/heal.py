"""Resting until healed."""

from sapwood.behaviours.actions.eat import best_meal, can_heal, eat, larder
from sapwood.behaviours.actions.fight.stance import LIE_LOW
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.vitals import MAX_HEALTH
from sapwood.trees import Failed, Script

_PATIENCE = 60 * TICKS_PER_SECOND  # longer than a witch's poison lasts


class Heal(Step):
    """Eat and rest until health is full."""

    personal = True
    orders = ("heal|recover [up|yourself]", "eat|rest until healed|healthy")
    stance = LIE_LOW

    def run(self, ctx: Context, job: Job) -> Script:
        best, since = 0.0, ctx.senses.tick
        while not self.done(ctx, job):
            job.progress(int(ctx.me.health), MAX_HEALTH, "healing")
            if ctx.me.health > best:
                best, since = ctx.me.health, ctx.senses.tick
            elif ctx.senses.tick - since > _PATIENCE:
                raise Failed("My health is not coming back")
            if not can_heal(ctx):
                raise Impossible("I am too hungry to heal, and have nothing to eat")
            if food := best_meal(larder(ctx.inventory), ctx.me):
                yield from eat(ctx, food)
            yield None

    def done(self, ctx: Context, job: Job) -> bool:
        return ctx.me.health > MAX_HEALTH - 1
