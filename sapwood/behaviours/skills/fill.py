"""Filling a region with one kind of block."""

from collections import Counter
from typing import Self

from pydantic import field_validator, model_validator

from sapwood.behaviours.actions.build.materials import check_obtainable
from sapwood.behaviours.actions.earth.step import EarthworkStep, check_size, most_held, whole_block
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Item, Position
from sapwood.behaviours.words import spoken, written
from sapwood.game.earthworks import Cuboid, Shape
from sapwood.game.geometry import corners
from sapwood.trees import Script


class Fill(EarthworkStep):
    """Make a region solid with a block."""

    orders = ("fill [in] [from] {corner} to {opposite} with {block}",)
    tenses = "fill", "filled"
    corner: Position
    opposite: Position
    block: Item

    _is_whole = field_validator("block")(whole_block)

    @model_validator(mode="after")
    def _is_small_enough(self) -> Self:
        check_size(self.corner, self.opposite)
        return self

    def is_exact(self) -> bool:
        return True

    def stake_out(self, ctx: Context, job: Job) -> tuple[Shape, str]:
        item = most_held(ctx, self.block)
        region = f"{written(self.corner)} to {written(self.opposite)}"
        return Cuboid(*corners(self.corner, self.opposite), item), f"{region} with {spoken(item)}"

    def prepare(self, ctx: Context, job: Job, shape: Shape) -> Script:
        """What cannot be had is refused before anything is dug."""
        if "looked" not in job.notes and (work := shape.earthwork()).material:
            yield from check_obtainable(ctx, Counter({work.material: len(work.wrong(ctx.terrain))}))

    def __str__(self) -> str:
        return spoken(super().__str__())
