"""Building a pen, and leading animals into it."""

import math
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from sapwood.behaviours.actions.build.choose_design import woods_at_hand
from sapwood.behaviours.actions.build.materials import is_at_hand
from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.farm.ground import anchor, go_near, level_plot
from sapwood.behaviours.actions.farm.herd import (
    fence_in,
    fence_of,
    fetch_fodder,
    is_sound,
    lead_in,
    leave_pen,
    stock_of,
)
from sapwood.behaviours.actions.farm.kept import own_pen
from sapwood.behaviours.actions.farm.sowing import sown
from sapwood.behaviours.actions.inventory import stock
from sapwood.behaviours.actions.notes import note_position, noted_position
from sapwood.behaviours.actions.postpone import wait_out_monsters
from sapwood.behaviours.actions.roaming import found, searching
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.farms import PEN_SIDE, AnimalPen
from sapwood.behaviours.skills.farm_fields import FarmAnimal, Whereabouts, plural
from sapwood.behaviours.skills.fields import Count
from sapwood.behaviours.skills.make_farm import MakeFarm
from sapwood.behaviours.words import written
from sapwood.game.husbandry import FODDER
from sapwood.game.tags import TAGS
from sapwood.trees import Failed, Script, phase

FULL_PEN = 12
_PORCH = 2
_MOST_TRIPS_IN_VAIN = 5
_MAKE, _PEN = (
    "make|build|create [us|me] [a|an] [new|small|little|animal]",
    "pen|paddock|corral|coop|enclosure",
)


class MakePen(Step):
    """Build a pen; lead animals in."""

    verb = "pen"
    orders = (
        f"{_MAKE} {_PEN} [for|with {{mob}}] [at {{at}}]",
        f"set up [a|an] [{{mob}}] {_PEN}",
        f"{_MAKE} {_PEN} for|with {{count}} {{mob}} [at {{at}}]",
        f"{_MAKE} {{mob}} {_PEN}|farm [at {{at}}]",
        f"{_MAKE} [{{mob}}] {_PEN} {{at}}",
        f"lead|lure|herd|put|bring|get [{{count}}] {{mob}} in|into|to [the|a|your|their] {_PEN}",
        "pen|lure|corral [{count}] {mob}",
    )
    patient = True
    mob: FarmAnimal | None = None
    count: Count | None = None
    at: Whereabouts = None

    def run(self, ctx: Context, job: Job) -> Script:
        if (self.count or 0) > FULL_PEN:
            raise Impossible(f"a pen holds {FULL_PEN} animals")
        yield from wait_out_monsters(ctx)
        known = own_pen(ctx, self.mob) or own_pen(ctx, None)
        if self.mob and (known is None or self._lacking(ctx, known) > 0):
            yield from _grow_fodder(ctx, job, self.mob)
        pen = self._pen(ctx, job) or (yield from self._choose(ctx, job))
        if "fenced" not in job.notes:
            yield from phase("fence it in", fence_in(ctx, job, pen))
            job.notes["fenced"] = True
        job.result = f"the pen at {written(pen.gate)} is ready"
        if self.mob:
            yield from self._stock(ctx, job, pen, self.mob)
            count = len(stock_of(ctx, pen, self.mob))
            job.result = f"the pen at {written(pen.gate)} holds {count} {plural(self.mob, count)}"
        yield from leave_pen(ctx, FODDER.get(self.mob or "", ()))
        yield from fence_in(ctx, job, pen)

    def done(self, ctx: Context, job: Job) -> bool:
        pen = self._pen(ctx, job) if job.finished else None
        return pen is not None and is_sound(ctx, pen) and self._lacking(ctx, pen) <= 0

    def _pen(self, ctx: Context, job: Job) -> AnimalPen | None:
        middle = noted_position(ctx, job, "pen")
        return next(iter(ctx.land.farms.pens(middle, 0)), None) if middle else None

    def _choose(self, ctx: Context, job: Job) -> Script[AnimalPen]:
        """The pen that it has for the animal, or an empty one, or else the ground for a new one."""
        pen = (
            None if self.at or "ground" in job.notes else own_pen(ctx, self.mob or None) or own_pen(ctx, None)
        )
        if pen is None:
            around = anchor(ctx, job, self.at)
            low = yield from phase(
                "level the ground", level_plot(ctx, job, around, PEN_SIDE, PEN_SIDE + _PORCH, soil=False)
            )
            pen = AnimalPen(low, (yield from fence_wood(ctx)))
            ctx.land.works.built("pen", low, fence_of(pen.wood).states, low[1])
            if ctx.mind.places.find("pen") is None:
                ctx.mind.places.mark("pen", pen.porch, region=ctx.senses.dimension)
        ctx.land.farms.keep(pen := replace(pen, mob=self.mob or pen.mob))
        note_position(ctx, job, "pen", pen.middle)
        return pen

    def _lacking(self, ctx: Context, pen: AnimalPen) -> int:
        return (self.count or 2) - len(stock_of(ctx, pen, self.mob)) if self.mob else 0

    def _stock(self, ctx: Context, job: Job, pen: AnimalPen, mob: str) -> Script:
        """`lacking` is noted, as the pen may be out of view when this is taken up again."""
        notes, in_vain = job.notes, 0
        while True:
            if "lacking" not in notes:
                yield from go_near(ctx, pen.middle)
            if "lacking" not in notes or math.dist(ctx.me.position, pen.middle) <= 2 * PEN_SIDE:
                notes["lacking"] = self._lacking(ctx, pen)
            if (lacking := notes["lacking"]) <= 0:
                del notes["lacking"]
                return
            food = yield from fetch_fodder(ctx, job, mob, 1)
            trouble = Failed(f"the {plural(mob)} will not stay in the pen")
            try:
                trip = partial(lead_in, ctx, pen, mob, food, lacking)
                yield from phase(f"lead {plural(mob)} in", searching(ctx, notes, trip))
            except Impossible:
                raise
            except Failed as failure:
                trouble = failure
            found(notes)
            if math.dist(ctx.me.position, pen.middle) <= 2 * PEN_SIDE:
                notes["lacking"] = self._lacking(ctx, pen)
            if notes["lacking"] >= lacking and (in_vain := in_vain + 1) >= _MOST_TRIPS_IN_VAIN:
                raise trouble

    def __str__(self) -> str:
        animals = f" for {f'{self.count} ' if self.count else ''}{plural(self.mob)}" if self.mob else ""
        return f"make a pen{animals}"


def _grow_fodder(ctx: Context, job: Job, mob: str) -> Script:
    """With no wheat to be had, a field comes first, so that it grows while the pen is built."""
    if "to sow" not in job.notes:
        has_field = any(
            field.crop == "wheat" and (sown(ctx, field) or not ctx.terrain.knows(field.middle))
            for field in ctx.land.farms.fields(ctx.me.position)
        )
        needs_wheat = FODDER[mob] == ("wheat",) and not has_field and "wheat" not in ctx.inventory
        job.notes["to sow"] = needs_wheat and not (yield from is_at_hand(ctx, {"wheat": 2}))
    if job.notes["to sow"]:
        with suppress(Impossible):
            yield from ctx.do(MakeFarm(crop="wheat"))


def fence_wood(ctx: Context) -> Script[str]:
    """That of the fences that it has, or else the wood that is easiest to get."""
    have = supplies(ctx) + stock(ctx)
    if have[fence := max(TAGS["wooden_fences"], key=have.__getitem__)]:
        return fence.removesuffix("_fence")
    return next(iter((yield from woods_at_hand(ctx))), "oak")
