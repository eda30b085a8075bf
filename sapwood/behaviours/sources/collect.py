"""Waiting by hens for their eggs."""

from sapwood.behaviours.actions.drops import collect_drops, lying
from sapwood.behaviours.actions.hunt import nearest_mob, walk_up
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Jump
from sapwood.game import solver
from sapwood.trees import Failed, Script

_LAYING_TICKS = 12_500  # a hen lays within ten minutes
_YARD = 24


class Collect(Source):
    kind = "collect"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        names, item = step.sources, step.item
        while ctx.inventory[item] < total:
            hen, since = nearest_mob(ctx, names, penned=ctx.claims.is_permitted(item)), ctx.senses.tick
            while not lying(ctx, [item], _YARD):
                if ctx.senses.tick - since > _LAYING_TICKS:
                    raise Failed(f"no {spoken(item)} was laid")
                yield from walk_up(ctx, hen, _YARD / 3)
                yield from _bide(ctx, 100)
            yield from collect_drops(ctx, [item], _YARD)


def _bide(ctx: Context, ticks: int) -> Script:
    """Hens swim, so it may have to tread water."""
    until = ctx.senses.tick + ticks
    while ctx.senses.tick < until:
        yield from ctx.do(Jump()) if ctx.me.in_water else ctx.wait(1)
