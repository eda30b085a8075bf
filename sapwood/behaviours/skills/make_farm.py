"""Making a field.

A field goes near the place named `home`, or near you if there is none within 256 blocks, on open ground with
no tree and nothing of a player's. A second `make a farm` sees to the field that is there, unless it names
another crop, a size or a place.

- Water: it pours a bucket into the middle. With no bucket it farms the bank of water within 24 blocks, or
    else makes one. If no iron or water is in sight, it sows the field dry, says so, and waters it at a later
    `tend`.
- Seed: it uses what it carries or has stored, and spends up to four minutes on gathering enough for 24 plots.
    With too little, it sows every other row first, which ripens twice as fast. Each `tend` sows more of the
    rest with what the field yields.
- Podzol, coarse dirt or moss: it swaps it for dirt.
- A trampled or blasted plot: it tills it again, and fills a hole with dirt that it carries.
- A plot that someone has built on: it leaves it.

With no field of its own, `tend` does the same for yours, if an owner asks. `harvest` beside your ripe crops
reaps those.

Making a farm or a pen, and breeding, hold nothing up. They are put off while wheat ripens, and until morning
if monsters are about or the animals are far away. The bot says so, and goes on with its other orders and
jobs. With no wheat to be had, `breed the cows` makes a field first.

`get`, and every order that gets things, tries these before it searches the world:

- A crop of its own field, within 256 blocks: it goes there, and waits for it to ripen. It does so at your
    field too, if that is by a house. Ripe crops in sight come first.
- Wheat or beetroot, with empty farmland within 32 blocks: it sows that.
- Meat, leather, wool or milk: it goes to its own pen, and kills only the surplus.

A hungry bot leaves four grown animals in a pen, and hunts no kind that it has yet to pen, unless it is
starving. It knows its fields and pens after a restart, and digs nothing under a field. The first of each
become the places `farm` and `pen`. `take down the farm` or `take down the pen` ends one.
"""

import re
from typing import Annotated

from pydantic import BeforeValidator

from sapwood.behaviours.actions.farm.ground import anchor
from sapwood.behaviours.actions.farm.lay_out import lay_out
from sapwood.behaviours.actions.farm.sowing import is_dry, is_worked, light_field, sown, work_field
from sapwood.behaviours.actions.notes import note_position, noted_position
from sapwood.behaviours.actions.postpone import wait_out_monsters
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
