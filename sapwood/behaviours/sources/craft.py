"""Crafting, by hand or at a table."""

from sapwood.behaviours.actions.craft import craft
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import solver
from sapwood.game.recipes import Recipe, all_recipes
from sapwood.trees import Script


class Craft(Source):
    kind = "craft"

    def ways(self, version: str) -> list[Recipe]:
        return [recipe for recipe in all_recipes(version) if recipe.kind == self.kind]

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        return craft(ctx, step)
