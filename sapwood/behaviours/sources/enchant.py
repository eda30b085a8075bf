"""Enchanting books."""

from sapwood.behaviours.actions.gear.carried import stacks_of
from sapwood.behaviours.actions.gear.enchant import enchant
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import solver
from sapwood.trees import Failed, Script


class Enchanting(Source):
    kind = "enchant"

    def ways(self, version: str) -> list[solver.Gathering]:
        return [solver.Gathering(self.kind, "enchanted_book", (), 1.0, consumes="book", seconds=60.0)]

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        while ctx.inventory[step.item] < total:
            if "book" not in ctx.inventory:
                raise Failed("I am short of books")
            yield from enchant(ctx, Job(), lambda: stacks_of(ctx, ["book"])[:1])
