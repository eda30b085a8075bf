"""Killing a mob with arrows."""

from sapwood.behaviours.actions.fight.archery import ARROW_PROOF, arrows
from sapwood.behaviours.actions.fight.duel import fight
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.attack import Attack
from sapwood.behaviours.words import spoken
from sapwood.trees import Script


class ShootDown(Attack):
    """Attack with a bow."""

    verb = "shoot"
    orders = ("shoot|snipe [down|at] [that|this|a|an] [{count}] {mob}",)

    def kill(self, ctx: Context, entity_id: int) -> Script:
        if self.mob in ARROW_PROOF:
            raise Impossible(f"no arrow can hit that {spoken(self.mob)}")
        if not arrows(ctx):
            raise Impossible("I have no arrows" if "bow" in ctx.inventory else "I have no bow")
        yield from fight(ctx, entity_id, with_a_bow=True)
