"""Reaping ripe crops, and sowing them again."""

from sapwood.behaviours.actions.gather import gather
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import solver
from sapwood.trees import Script


class Harvest(Source):
    kind = "harvest"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        return gather(ctx, step.sources, [step.item], total)
