"""Making a field."""

import re
from typing import Annotated

from pydantic import BeforeValidator

from sapwood.behaviours.actions.farm.ground import anchor
from sapwood.behaviours.actions.farm.lay_out import lay_out
from sapwood.behaviours.actions.farm.sowing import is_dry, is_worked, light_field, sown, work_field
from sapwood.behaviours.actions.later import wait_out_monsters
from sapwood.behaviours.actions.notes import note_position, noted_position
from sapwood.behaviours.actions.reap import FIELD, seed_of
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.farms import CropField
from sapwood.behaviours.skills.farm_fields import FieldCrop, Whereabouts
from sapwood.behaviours.words import written
from sapwood.game.husbandry import FIELD_CROPS, WATERING_RANGE
from sapwood.trees import Failed, Script, phase

_SMALLEST, _USUAL, _LARGEST = 3, 7, 2 * WATERING_RANGE + 1
_MAKE = "make|build|start|create|plant [us|me] [a|an] [new|small|little]"


def _side(size: object) -> int:
    square = re.fullmatch(r"(\d{1,9})(?: ?(?:x|by) ?\1)?", str(size).casefold())
    if str(size).isalpha():
        raise ValueError("I can farm wheat, carrots, potatoes or beetroots, or pen animals.")
    if not (square and _SMALLEST <= int(square[1]) <= _LARGEST):
        raise ValueError(f"A field is a square, {_SMALLEST} to {_LARGEST} blocks wide.")
    return int(square[1])


class MakeFarm(Step):
    """Make a field near home."""

    verb = "farm"
    orders = (
        f"{_MAKE} [{{crop}}] farm|field [size {{size}}] [at {{at}}]",
        f"{_MAKE} [{{crop}}] farm|field {{at}}",
        f"{_MAKE} farm|field of|for|with {{crop}}",
        f"{_MAKE} {{size}} [{{crop}}] farm|field",
        f"{_MAKE} [{{crop}}] farm|field near|by|at|beside [the|our|my|your] home|house|base",
        "set up [a|an] [{crop}] farm|field",
    )
    patient = True
    crop: FieldCrop | None = None
    size: Annotated[int, BeforeValidator(_side)] | None = None
    at: Whereabouts = None

    def run(self, ctx: Context, job: Job) -> Script:
        around = anchor(ctx, job, self.at)
        yield from wait_out_monsters(ctx)
        field = self._field(ctx, job)
        if field is None and not (self.at or self.size or "ground" in job.notes):
            near = ctx.land.farms.fields(around, 2 * FIELD)
            field = next((each for each in near if self.crop in (None, each.crop)), None)
        if field is None:
            held = (crop for crop in FIELD_CROPS if seed_of(crop) in ctx.inventory)
            crop = job.notes.setdefault("crop", self.crop or next(held, "wheat"))
            field = yield from phase("lay out a field", lay_out(ctx, job, around, crop, self.size or _USUAL))
        note_position(ctx, job, "field", field.middle)
        yield from work_field(ctx, job, field)
        if not (sown(ctx, field) and is_worked(ctx, field.crop, field.plots)):
            raise Failed("I could not sow the field")
        yield from light_field(ctx, job, field)
        job.result = condition(ctx, field)

    def done(self, ctx: Context, job: Job) -> bool:
        field = self._field(ctx, job) if job.finished else None
        return field is not None and sown(ctx, field) > 0

    def _field(self, ctx: Context, job: Job) -> CropField | None:
        middle = noted_position(ctx, job, "field")
        return next(iter(ctx.land.farms.fields(middle, 0)), None) if middle else None

    def __str__(self) -> str:
        where = "" if self.at is None else " here" if isinstance(self.at, str) else f" at {written(self.at)}"
        size = f" size {self.size}" if self.size else ""
        return f"make a {f'{_singular(self.crop)} ' if self.crop else ''}farm{size}{where}"


def _singular(crop: str) -> str:
    return seed_of(crop).removesuffix("_seeds")


def condition(ctx: Context, field: CropField) -> str:
    """A clause on where a field is, and what is still wanting in it."""
    count, plots = sown(ctx, field), len(field.plots)
    text = f"has all {plots} plots sown" if count == plots else f"has {count} of {plots} plots sown"
    return f"the {_singular(field.crop)} field at {written(field.middle)} {text}" + (
        ", and is dry until I have a bucket of water" if is_dry(ctx, field) else ""
    )
