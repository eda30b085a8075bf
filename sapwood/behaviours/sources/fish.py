"""Fishing, for fish and for the treasure that comes no other way."""

from sapwood.behaviours.actions.fish import fish
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import solver
from sapwood.game.fishing import FISH, ROD, average_catch
from sapwood.trees import Failed, Script

_TREASURE = ("nautilus_shell", "name_tag", "saddle")
_SECONDS_A_BITE = 22.0


class Fishing(Source):
    kind = "fish"

    def ways(self, version: str) -> list[solver.Gathering]:
        return [
            solver.Gathering(
                self.kind, item, ("water",), average_catch(item), (ROD,), seconds=_SECONDS_A_BITE
            )
            for item in (*FISH, *_TREASURE)
        ]

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        yield from fish(ctx, lambda: ctx.inventory[step.item] >= total)
        if ctx.inventory[step.item] < total:
            raise Failed("my rod is worn out")
