"""Reaping ripe crops, and sowing them again."""

from sapwood.behaviours.actions.farm.waiting import await_harvest, growing
from sapwood.behaviours.actions.gather import gather
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.farms import CropField
from sapwood.behaviours.source import Source
from sapwood.game import solver
from sapwood.game.husbandry import FIELD_CROPS
from sapwood.trees import Script

_A_FIELD = 4
_RIPENING_SECONDS = 280.0


class Harvest(Source):
    kind = "harvest"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        if not set(step.sources) <= set(FIELD_CROPS):
            return gather(ctx, step.sources, [step.item], total)
        return await_harvest(ctx, step.sources, step.item, total)

    def near(self, ctx: Context) -> dict[str, float]:
        """A field at home that has yet to ripen is still better than a search."""
        crops = {field.crop for field in ctx.land.farms.fields(ctx.me.position) if _may_bear(ctx, field)}
        for crop in ctx.knowledge.survey.names().intersection(FIELD_CROPS) - crops:
            if sum(not ctx.claims.owns(plot) for plot in growing(ctx, crop)) >= _A_FIELD:
                crops.add(crop)
        return dict.fromkeys(sorted(crops), _RIPENING_SECONDS)


def _may_bear(ctx: Context, field: CropField) -> bool:
    if ctx.land.failures.shuns(field):
        return False
    return any(not ctx.terrain.knows(plot) or ctx.terrain.name(plot) == field.crop for plot in field.plots)
