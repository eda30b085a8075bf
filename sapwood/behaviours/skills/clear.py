"""Emptying a region."""

from sapwood.behaviours.actions.earth.step import plot_at, terrace
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import RegionStep
from sapwood.behaviours.words import written
from sapwood.game.earthworks import Cuboid, Shape
from sapwood.game.geometry import corners


class Clear(RegionStep):
    """Dig out a region, or all that stands here."""

    orders = (
        "clear|excavate|dig [out] [from] {corner} to {opposite}",
        "clear [out] [this|that|the|here] [area|land|ground|place|spot|space|plot] [here]",
    )
    tenses = "clear", "cleared"

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        if self.corner and self.opposite:
            shape: Shape = Cuboid(*corners(self.corner, self.opposite))
            return shape, f"{written(self.corner)} to {written(self.opposite)}"
        seen = viewpoint(ctx, job)
        plot = terrace(ctx, *plot_at(seen, None), roofed=ctx.land.traces.is_buried(seen.feet))
        return plot, f"{written(plot.low)} to {written(plot.high)}"

    def __str__(self) -> str:
        return super().__str__() if self.corner else "clear this area"
