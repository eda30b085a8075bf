"""Shearing sheep."""

from sapwood.behaviours.actions.hunt import tend
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import solver
from sapwood.trees import Script


class Shear(Source):
    kind = "shear"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        return tend(ctx, step.sources, "shears", step.item, total)
