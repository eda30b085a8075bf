"""Working a field: water, a hoe, tilling and seed."""

import math
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import islice

from sapwood.behaviours.actions.build.materials import is_at_hand
from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.farm.ground import go_near
from sapwood.behaviours.actions.gather import gather
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.reach import Beside, reach
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.permission import pointing_at
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.actions.reap import FIELD, any_hoe, is_trampled, seed_of
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.farms import CropField
from sapwood.game import blocks
from sapwood.game.geometry import SIDES, Pos, beside, shift
from sapwood.game.groups import count_held
from sapwood.game.husbandry import FIELD_CROPS, hoe_of, is_watered
from sapwood.game.routing import At
from sapwood.game.tags import TAGS
from sapwood.trees import Failed, Script, phase, until

_FIRST_SEEDS = 24  # Grass gives a seed in eight, so the field itself yields the rest.
_FEWEST_SEEDS = 3
_GLEANING_TICKS = 4_800
_WALK_FOR_SEED = 100  # Grass in a deep cave takes a day, and a field that has begun yields more than that.
_MOST_MISHAPS = 6
_TO_CLIMB_OUT = 4  # blocks of dirt
_POOR_SOIL = frozenset(TAGS["dirt"]) - {"dirt", "grass_block"}


def is_fallow(ctx: Context, plot: Pos) -> bool:
    """Whether a plot has soil and no crop. One that somebody has built on is theirs now."""
    state = ctx.terrain.state(*plot)
    soil = is_tilled(ctx, plot) or is_trampled(ctx, plot)
    is_clear = blocks.REPLACEABLE[state] and not blocks.WATER[state]
    return bool(soil and is_clear and ctx.claims.may_alter(plot) and ctx.claims.may_alter(shift(plot, dy=-1)))


def is_tilled(ctx: Context, plot: Pos) -> bool:
    return ctx.terrain.name(shift(plot, dy=-1)) == "farmland"


def sown(ctx: Context, field: CropField) -> int:
    return sum(ctx.terrain.name(plot) in FIELD_CROPS for plot in field.plots)


def is_dry(ctx: Context, field: CropField) -> bool:
    return not is_watered(ctx.terrain, field.well or shift(field.middle, dy=-1))


def bare_farmland(ctx: Context, around: Pos, most: int) -> list[Pos]:
    """The cells over empty farmland, whoever tilled it, nearest first."""
    plots = (shift(soil, dy=1) for soil in ctx.terrain.find(["farmland"], around, FIELD))
    return list(islice((plot for plot in plots if is_fallow(ctx, plot)), most))


def work_field(ctx: Context, job: Job, field: CropField) -> Script:
    """Water a field, fill its holes, till it and sow it, as far as its seed goes."""
    yield from go_near(ctx, field.middle)
    yield from _fetch_water(ctx, job, field)
    yield from go_near(ctx, field.middle)
    yield from _replace_poor_soil(ctx, job, field)
    yield from _fill_holes(ctx, field)
    if field.well and is_dry(ctx, field) and "water_bucket" in ctx.inventory:
        yield from phase("water the field", _fill_well(ctx, field.well))
    if not (fallow := [plot for plot in field.plots if is_fallow(ctx, plot)]):
        return
    stored = supplies(ctx)[seed_of(field.crop)]
    wanted = min(len(fallow), max(_FIRST_SEEDS - sown(ctx, field), stored))
    walk = _WALK_FOR_SEED if sown(ctx, field) >= _FEWEST_SEEDS else math.inf
    yield from fetch_seed(ctx, job, field.crop, wanted, search=not sown(ctx, field), walk=walk)
    if ctx.inventory[seed_of(field.crop)] < len(fallow):  # A crop in every other row grows twice as fast.
        rows = [plot for plot in fallow if (plot[0] - field.low[0]) % 2 == 0]
        yield from phase("sow every other row", sow_plots(ctx, job, field.crop, rows))
    yield from phase("till and sow", sow_plots(ctx, job, field.crop, fallow))
    if not is_worked(ctx, field.crop, fallow):  # as when it has picked up more seed on the way
        yield from phase("sow the rest", sow_plots(ctx, job, field.crop, fallow))


def light_field(ctx: Context, job: Job, field: CropField) -> Script:
    """Put a torch off two corners, so that no monster appears on it, if it carries the makings of one."""
    (west, soil, north), (east, _, south), terrain = field.low, field.high, ctx.terrain
    for x, z in (west - 1, north - 1), (east + 1, south + 1):
        spare, y = unpromised(ctx), terrain.surface(x, z) or soil
        has_stick = any(count_held(spare, wood) >= 2 for wood in ("stick", "planks", "log"))
        if not (spare["torch"] or (has_stick and (spare["coal"] or spare["charcoal"]))):
            return
        spot = x, y + 1, z
        is_free = blocks.REPLACEABLE[terrain.state(*spot)] and not blocks.WATER[terrain.state(*spot)]
        if is_free and abs(y - soil) <= 1 and blocks.OPAQUE[terrain.state(x, y, z)]:
            with suppress(Failed):
                yield from obtain(ctx, {"torch": 1}, job)
                yield from travel(ctx, Beside(spot), alter=False)
                yield from place_block(ctx, "torch", spot, "down", keep=True)


def fetch_seed(
    ctx: Context, job: Job, crop: str, wanted: int, *, search: bool, walk: float = math.inf
) -> Script:
    """Get as much of the wanted seed as is soon had within a `walk`. Failing that, `search` for a little."""
    notes, seed, key = job.notes, seed_of(crop), f"seed for {crop}"

    def has_all_there_is() -> bool:
        notes["gleaned"] = notes.get("gleaned", 0) + 1  # ticks, whatever the interruptions
        return "searched" in notes.get("obtain", ()) or notes["gleaned"] > _GLEANING_TICKS

    if key not in notes:
        have, count = ctx.inventory[seed] + supplies(ctx)[seed], wanted
        while count > have and not (yield from is_at_hand(ctx, {seed: count}, walk)):
            count = max(have, count // 2)
        notes[key] = count
    if notes[key]:
        with suppress(Failed):
            yield from until(obtain(ctx, {seed: notes[key]}, job), has_all_there_is)
        notes.pop("obtain", None)
        notes[key] = 0
    if search and seed not in ctx.inventory:
        yield from _reap_for_seed(ctx, job, crop)
    if search and seed not in ctx.inventory:
        yield from obtain(ctx, {seed: min(wanted, _FEWEST_SEEDS)}, job)


def _reap_for_seed(ctx: Context, job: Job, crop: str) -> Script:
    """Where grass is too hard to get at, any ripe crop in sight that it may reap gives some."""
    with pointing_at(ctx, job, [crop]), suppress(Failed):
        yield from gather(ctx, [crop], [seed_of(crop)], _FIRST_SEEDS)


def sow_plots(ctx: Context, job: Job, crop: str, plots: Sequence[Pos]) -> Script:
    """Sow plots while the seed lasts. Moist ones are tilled even so, as they stay that way."""
    seed, left, mishaps = seed_of(crop), list(plots), 0
    while left:
        plot = min(left, key=lambda plot: math.dist(plot, ctx.me.position))
        left.remove(plot)
        worth_tilling = not is_tilled(ctx, plot) and is_watered(ctx.terrain, shift(plot, dy=-1))
        if not (is_fallow(ctx, plot) and (seed in ctx.inventory or worth_tilling)):
            continue
        if not is_tilled(ctx, plot):
            yield from _fetch_hoe(ctx, job)
        try:
            yield from go_near(ctx, plot)
            yield from _till(ctx, plot)
            if seed in ctx.inventory:
                yield from reach(ctx, shift(plot, dy=-1))
                yield from place_block(ctx, seed, plot, "down", keep=True)
                job.notes["sown"] = job.notes.get("sown", 0) + 1
        except Failed:
            if (mishaps := mishaps + 1) > _MOST_MISHAPS:
                raise
        job.progress(len(plots) - len(left), len(plots), "sowing")
        yield None


def is_worked(ctx: Context, crop: str, plots: Iterable[Pos]) -> bool:
    """Whether no plot is left that it has the seed for."""
    return seed_of(crop) not in ctx.inventory or not any(is_fallow(ctx, plot) for plot in plots)


def _till(ctx: Context, plot: Pos) -> Script:
    if not ctx.terrain.name(plot).endswith("air"):
        yield from reach(ctx, plot)
        yield from break_block(ctx, plot)
    if not is_tilled(ctx, plot):
        yield from use_on(ctx, any_hoe(ctx) or "wooden_hoe", shift(plot, dy=-1), deed := "till the ground")
        yield from confirm(lambda: is_tilled(ctx, plot), deed)


def _fetch_hoe(ctx: Context, job: Job) -> Script:
    if any_hoe(ctx) is None:
        yield from obtain(ctx, {hoe_of(supplies(ctx)) or "wooden_hoe": 1}, job)


def _fetch_water(ctx: Context, job: Job, field: CropField) -> Script:
    """A field with no water to be had is sown dry, and grows slowly."""
    if not field.well or not is_dry(ctx, field) or job.notes.get("water") is False:
        return
    if "water" not in job.notes:
        job.notes["water"] = yield from is_at_hand(ctx, {"water_bucket": 1})
    if job.notes["water"]:
        try:
            yield from obtain(ctx, {"water_bucket": 1}, job)
        except Failed:
            job.notes.pop("obtain", None)
            job.notes["water"] = False


def _replace_poor_soil(ctx: Context, job: Job, field: CropField) -> Script:
    """Podzol, coarse dirt and the like pass for dirt in levelling, but a hoe makes no farmland of them."""
    terrain = ctx.terrain
    under = (shift(plot, dy=-1) for plot in field.plots if blocks.REPLACEABLE[terrain.state(*plot)])
    poor = [soil for soil in under if terrain.name(soil) in _POOR_SOIL and ctx.claims.may_alter(soil)]
    if not poor:
        return
    with suppress(Failed):
        with ctx.claims.sparing(field.low, field.high):
            yield from obtain(ctx, {"dirt": len(poor) + _TO_CLIMB_OUT}, job)
            yield from go_near(ctx, field.middle)
            yield from travel(ctx, Beside(shift(poor[0], dy=1)))  # The dirt may have lain in a pit.
        for soil in (soil for soil in poor if "dirt" in ctx.inventory):
            yield from travel(ctx, Beside(shift(soil, dy=1)), alter=False)
            yield from reach(ctx, soil)
            yield from break_block(ctx, soil)
            yield from travel(ctx, Beside(soil), alter=False)
            yield from place_block(ctx, "dirt", soil, keep=True)


def _fill_holes(ctx: Context, field: CropField) -> Script:
    """Put back, with dirt that it carries, the soil that a blast has taken."""
    for soil in (shift(plot, dy=-1) for plot in field.plots):
        if "dirt" in ctx.inventory and ctx.terrain.name(soil).endswith("air"):
            with suppress(Failed):
                yield from travel(ctx, Beside(soil))
                yield from place_block(ctx, "dirt", soil, keep=True)


def _fill_well(ctx: Context, well: Pos) -> Script:
    """Nothing is poured that could run out, and a block that someone has put there stays."""
    terrain = ctx.terrain
    if not all(blocks.SOLID[terrain.state(*beside(well, side))] for side in (*SIDES, "down")):
        return
    is_soil = terrain.name(well) in (*TAGS["dirt"], "farmland")
    if not (ctx.claims.may_alter(well) and (is_soil or terrain.name(well).endswith("air"))):
        return
    if not blocks.REPLACEABLE[terrain.state(*shift(well, dy=1))]:
        return
    yield from travel(ctx, At(shift(well, 1, 1, 0)))
    if blocks.SOLID[terrain.state(*well)]:
        yield from break_block(ctx, well)
    yield from use_on(ctx, "water_bucket", well, deed := "water the field")
    yield from confirm(lambda: terrain.name(well) == "water", deed)
