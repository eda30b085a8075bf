"""Making a field."""

from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.farm.ground import anchor
from sapwood.behaviours.actions.farm.lay_out import lay_out
from sapwood.behaviours.actions.farm.sowing import is_dry, is_worked, sown, work_field
from sapwood.behaviours.actions.notes import note_position, noted_position
from sapwood.behaviours.actions.reap import FIELD, seed_of
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.farms import CropField
from sapwood.behaviours.skills.farm_fields import FieldCrop, Whereabouts
from sapwood.behaviours.words import spoken, written
from sapwood.game.husbandry import FIELD_CROPS, WATERING_RANGE
from sapwood.trees import Failed, Script, phase

_SMALLEST, _USUAL, _LARGEST = 3, 7, 2 * WATERING_RANGE + 1
_MAKE = "make|build|start|create|plant [us|me] [a|an] [new|small|little]"


def _side(size: int) -> int:
    if not _SMALLEST <= size <= _LARGEST:
        raise ValueError(f"A field is {_SMALLEST} to {_LARGEST} blocks wide, as far as its water reaches.")
    return size


class MakeFarm(Step):
    """Make a field near home."""

    verb = "farm"
    orders = (
        f"{_MAKE} [{{crop}}] farm|field [size {{size}}] [at {{at}}]",
        f"{_MAKE} [{{crop}}] farm|field {{at}}",
        f"{_MAKE} farm|field of|for|with {{crop}}",
    )
    crop: FieldCrop | None = None
    size: Annotated[int, AfterValidator(_side)] | None = None
    at: Whereabouts = None

    def run(self, ctx: Context, job: Job) -> Script:
        around = anchor(ctx, job, self.at)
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
        job.result = f"the {spoken(field.crop)} field at {written(field.middle)} {condition(ctx, field)}"

    def done(self, ctx: Context, job: Job) -> bool:
        field = self._field(ctx, job) if job.finished else None
        return field is not None and sown(ctx, field) > 0

    def _field(self, ctx: Context, job: Job) -> CropField | None:
        middle = noted_position(ctx, job, "field")
        return next(iter(ctx.land.farms.fields(middle, 0)), None) if middle else None

    def __str__(self) -> str:
        where = "" if self.at is None else " here" if isinstance(self.at, str) else f" at {written(self.at)}"
        size = f" size {self.size}" if self.size else ""
        return f"make a {f'{self.crop} ' if self.crop else ''}farm{size}{where}"


def condition(ctx: Context, field: CropField) -> str:
    """What is still wanting in a field, as the end of a sentence about it."""
    count, plots = sown(ctx, field), len(field.plots)
    text = f"has all {plots} plots sown" if count == plots else f"has {count} of {plots} plots sown"
    return text + (", and is dry until I have a bucket of water" if is_dry(ctx, field) else "")
