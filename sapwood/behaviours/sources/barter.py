"""Handing gold to piglins for what they throw back."""

from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.hunt import nearest_mob, use_on_mob
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import solver
from sapwood.game.piglins import ADMIRING_TICKS, CURRENCY
from sapwood.trees import Failed, Script

_THROWING_TICKS = 15


class Barter(Source):
    kind = "barter"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        while ctx.inventory[step.item] < total:
            if CURRENCY not in ctx.inventory:
                raise Failed("I ran out of gold before the piglins gave enough")
            piglin = nearest_mob(ctx, step.sources)
            try:
                yield from use_on_mob(ctx, CURRENCY, piglin)
            except Failed:
                ctx.land.failures.blame(piglin.id, 0.34)
                continue
            yield from ctx.wait(ADMIRING_TICKS + _THROWING_TICKS)
            yield from collect_drops(ctx, [step.item])
