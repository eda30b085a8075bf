"""Filling a region with one kind of block."""

from collections import Counter

from pydantic import field_validator

from sapwood.behaviours.actions.build.materials import check_obtainable
from sapwood.behaviours.actions.earth.step import most_held, whole_block
from sapwood.behaviours.actions.pointing import Viewpoint, viewpoint
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, RegionStep
from sapwood.behaviours.words import spoken, written
from sapwood.game import blocks
from sapwood.game.earthworks import LARGEST_HOLE, Cuboid, Scatter, Shape, hole_at
from sapwood.game.geometry import centre, corners
from sapwood.trees import Script

_NEAR = 8


class Fill(RegionStep):
    """Make a region, or the hole here, solid with a block."""

    orders = (
        "fill [in] [from] {corner} to {opposite} with {block}",
        "fill [in|up] this|that|the hole|pit|crater|pond [in|up] [with {block}]",
    )
    tenses = "fill", "filled"
    block: Item = "dirt"

    _is_whole = field_validator("block")(whole_block)

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        item = most_held(ctx, self.block)
        if self.corner is None or self.opposite is None:
            hole = _hole_in_view(ctx, viewpoint(ctx, job), item)
            return hole, f"the hole from {written(hole.low)} to {written(hole.high)} with {spoken(item)}"
        region = f"{written(self.corner)} to {written(self.opposite)}"
        return Cuboid(*corners(self.corner, self.opposite), item), f"{region} with {spoken(item)}"

    def prepare(self, ctx: Context, job: Job, shape: Shape) -> Script:
        """What cannot be had is refused before anything is dug."""
        if "looked" not in job.notes and (work := shape.earthwork()).material:
            yield from check_obtainable(ctx, Counter({work.material: len(work.wrong(ctx.terrain))}))

    def __str__(self) -> str:
        return spoken(super().__str__() if self.corner else f"fill this hole with {self.block}")


def _hole_in_view(ctx: Context, seen: Viewpoint, item: str) -> Scatter:
    """Of the openings in the ground around a speaker, the one nearest to where they look."""
    span, (x, y, z) = range(-_NEAR, _NEAR + 1), seen.feet
    ground = ((x + dx, y - 1, z + dz) for dx in span for dz in span)
    if not (openings := [pos for pos in ground if blocks.REPLACEABLE[ctx.terrain.state(*pos)]]):
        raise Impossible("I see no hole near you. Stand at its edge, or give it as X Y Z to X Y Z")
    start = min(openings, key=lambda pos: seen.angle_to(centre(pos)))
    if (hole := hole_at(ctx.terrain, start, y, item)) is None:
        raise Impossible(f"that goes on for over {LARGEST_HOLE:,} blocks; give it as X Y Z to X Y Z")
    return hole
