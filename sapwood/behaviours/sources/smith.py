"""Upgrading diamond gear to netherite."""

from sapwood.behaviours.actions.gear.carried import stacks_of, unworn
from sapwood.behaviours.actions.smith import smith
from sapwood.behaviours.actions.stations import set_up, standing
from sapwood.behaviours.actions.windows import in_window
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.game import solver
from sapwood.game.items import items_after
from sapwood.game.recipes import Recipe
from sapwood.game.smithing import smithing_recipes
from sapwood.trees import Failed, Script

_TABLE = "smithing_table"


class Smithing(Source):
    kind = "smith"

    def ways(self, version: str) -> list[Recipe]:
        lacking = items_after(version)
        return [
            Recipe(item, 1, parts, kind="smith")
            for item, parts in smithing_recipes()
            if item and item not in lacking
        ]

    def ready(self, ctx: Context) -> list[str]:
        return [_TABLE] if standing(ctx, _TABLE) else []

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        assert step.recipe is not None
        (template,), (base,), (addition,) = step.recipe.cells
        pos = yield from set_up(ctx, _TABLE)
        for _ in range(step.times):
            if not (held := stacks_of(ctx, [base])):
                raise Failed(f"I have no {spoken(base)}")
            plainest = held[-1]
            yield from unworn(ctx, [plainest], in_window(ctx, pos, smith(ctx, template, plainest, addition)))
