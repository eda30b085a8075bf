"""Making ground level."""

from typing import Self

from pydantic import model_validator

from sapwood.behaviours.actions.earth.step import EarthworkStep, Size, check_size, plot_at, terrace
from sapwood.behaviours.actions.pointing import viewpoint
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import MaybePosition
from sapwood.game import blocks
from sapwood.game.earthworks import Shape, is_firm, size_of
from sapwood.game.geometry import shift

_FILL = 2  # layers; a deeper hollow is roofed over


class Flatten(EarthworkStep):
    """Level the ground in a region, or here."""

    orders = (
        "flatten|level [from] {corner} to {opposite}",
        "flatten|level [out] [this|that|the|here|a] [{size}] [area|land|ground|place|spot|plot|hill] [here]",
        "flatten|level [the] [area|land|ground] around me|us|here",
    )
    tenses = "flatten", "flattened"
    corner: MaybePosition = None
    opposite: MaybePosition = None
    size: Size | None = None

    @model_validator(mode="after")
    def _is_small_enough(self) -> Self:
        check_size(self.corner, self.opposite)
        return self

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        if self.corner and self.opposite:
            (x, y, z), other = sorted((self.corner, self.opposite), key=lambda pos: pos[1])
            # People give either where they stand or the block that they stand on.
            y += is_firm(ctx.terrain, (x, y, z)) and not blocks.SOLID[ctx.terrain.state(x, y + 1, z)]
            plot = terrace(ctx, (x, y, z), shift(other, dy=max(0, y - other[1])), fill=_FILL)
        else:
            seen = viewpoint(ctx, job)
            roofed = ctx.land.traces.is_buried(seen.feet)
            plot = terrace(ctx, *plot_at(seen, self.size), fill=_FILL, roofed=roofed)
        (x0, y, z0), (x1, _, z1), (width, _, length) = plot.low, plot.high, size_of(plot.low, plot.high)
        return plot, f"{width} by {length} blocks, x {x0} to {x1} and z {z0} to {z1}, to walk on at y {y}"

    def __str__(self) -> str:
        if self.corner:
            return super().__str__()
        return f"flatten a {self.size} area" if self.size else "flatten this area"
