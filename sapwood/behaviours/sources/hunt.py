"""Killing mobs for what they drop."""

from sapwood.behaviours.actions.hunt import kill_next, loot, return_to_pen
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.game import solver
from sapwood.trees import Failed, Script

_MOST_EMPTY_KILLS = 12


class Hunt(Source):
    kind = "hunt"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        names, item = step.sources, step.item
        empty = 0
        while (had := ctx.inventory[item]) < total:
            yield from return_to_pen(ctx, names)
            yield from loot(ctx, (yield from kill_next(ctx, names)))
            empty = 0 if ctx.inventory[item] > had else empty + 1
            if empty >= _MOST_EMPTY_KILLS:
                raise Failed(f"none of them drops any {spoken(item)}")
