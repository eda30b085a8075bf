"""Stripping logs with an axe."""

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.stations import put_down
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.game import solver
from sapwood.trees import Failed, Script


class Strip(Source):
    kind = "strip"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        (block,), tool, item = step.uses, step.tool or "", step.item
        while (had := ctx.inventory[item]) < total:
            pos = yield from put_down(ctx, block)
            try:
                yield from use_on(ctx, tool, pos, f"{self.kind} the {spoken(block)}")
            finally:
                ctx.claims.own(pos)
            yield from break_block(ctx, pos)
            yield from ctx.wait(2)
            yield from collect_drops(ctx, [item])
            if ctx.inventory[item] <= had:
                raise Failed(f"I lost the {spoken(item)}")
