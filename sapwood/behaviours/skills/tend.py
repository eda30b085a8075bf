"""Looking after the fields.

As a job, `tend` also bakes up to eight loaves for the bot, and puts the yield beyond 32 of each item in a
chest that it may use.
"""

import math
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import islice

from sapwood.behaviours.actions.build.materials import is_at_hand
from sapwood.behaviours.actions.farm.ground import anchor, go_near
from sapwood.behaviours.actions.farm.kept import is_routine
from sapwood.behaviours.actions.farm.resow import resow_fields
from sapwood.behaviours.actions.farm.sowing import bare_farmland, is_worked, sow_plots, work_field
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.permission import is_ordered, pointing_at
from sapwood.behaviours.actions.postpone import wait_out_monsters
from sapwood.behaviours.actions.reap import FIELD, reap, replant, seed_of
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.actions.storeroom import chest_for
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.deposit import Deposit
from sapwood.behaviours.skills.make_farm import condition
from sapwood.game import blocks
from sapwood.game.drops import block_drops
from sapwood.game.geometry import Pos, cell
from sapwood.game.husbandry import FIELD_CROPS
from sapwood.trees import Failed, Script, phase

_MOST_PLOTS = 256
_CARRIED, _FODDER, _LOAVES = 32, 12, 8


class Tend(Step):
    """Reap, sow and mend the fields."""

    orders = (
        "tend|weed|water|mend|replant [to] [the|your|my|our] [farm|farms|field|fields|crops]",
        "sow|till [the|your|my|our] farm|field|fields",
        "look after [the|your|my|our] farm|farms|field|fields|crops",
        "take care of [the|your|my|our] farm|farms|field|fields|crops",
    )

    def run(self, ctx: Context, job: Job) -> Script:
        fields = sorted(ctx.land.farms.fields(ctx.me.position), key=lambda field: field.low)
        reports = job.notes.setdefault("reports", [])
        yield from wait_out_monsters(ctx)
        for field in fields[len(reports) :]:
            yield from go_near(ctx, field.middle)
            yield from phase("reap", _reap_all(ctx, job, list(field.plots)))
            yield from work_field(ctx, job, field)
            if not is_worked(ctx, field.crop, field.plots):
                raise Failed("I could not sow the field")
            reports.append(condition(ctx, field))
        if not fields:
            with pointing_at(ctx, job, FIELD_CROPS):
                yield from self._tend_theirs(ctx, job)
        elif is_routine(job) and not job.after:
            yield from _bake(ctx, job)
            yield from _store_the_surplus(ctx, job, {field.crop for field in fields})
        deeds = f"reaped {job.notes.get('reaped', 0)} crops and sowed {job.notes.get('sown', 0)} bare plots"
        job.result = "; ".join([deeds, *reports])

    def done(self, ctx: Context, job: Job) -> bool:
        cut = [(x, y, z) for x, y, z in job.notes.get("cut", ())]
        return job.finished and not any(ctx.terrain.name(plot).endswith("air") for plot in cut)

    def _tend_theirs(self, ctx: Context, job: Job) -> Script:
        around = anchor(ctx, job)
        yield from go_near(ctx, around)
        crops = list(islice(ctx.terrain.find(FIELD_CROPS, around, FIELD), _MOST_PLOTS))
        if not (is_ordered(job) and (crops or bare_farmland(ctx, around, 1))):
            raise Impossible("I have no field; say make a farm")
        yield from phase("reap", _reap_all(ctx, job, crops))
        yield from resow_fields(ctx, FIELD)
        usual = Counter(map(ctx.terrain.name, crops))
        carried = [crop for crop in FIELD_CROPS if seed_of(crop) in ctx.inventory]
        if crop := max(carried, key=usual.__getitem__, default=None):
            yield from phase("sow", sow_plots(ctx, job, crop, bare_farmland(ctx, around, _MOST_PLOTS)))

    def __str__(self) -> str:
        return "tend the farm"


def _bake(ctx: Context, job: Job) -> Script:
    """With bread in its pack, it has no need to hunt."""
    loaves = min(_LOAVES - held(ctx, "food"), (unpromised(ctx)["wheat"] - _FODDER) // 3)
    if loaves > 0 and "surplus" not in job.notes:
        wanted = {"bread": ctx.inventory["bread"] + loaves}
        if (yield from is_at_hand(ctx, wanted)):
            with suppress(Failed):
                yield from obtain(ctx, wanted, job)


def _store_the_surplus(ctx: Context, job: Job, crops: Collection[str]) -> Script:
    """Day after day the yield would fill its inventory. It keeps enough for seed, fodder and bread."""
    if "surplus" not in job.notes:
        items = {drop.item for crop in crops for drop in block_drops(blocks.block_named(crop).last_state)}
        spare = {item: ctx.inventory.plain[item] - _CARRIED for item in sorted(items)}
        job.notes["surplus"] = [[item, n, chest_for(ctx, item)] for item, n in spare.items() if n > 0]
    for item, count, chest in job.notes["surplus"]:
        if chest:
            with suppress(Failed):
                yield from ctx.do(Deposit.model_construct(item=item, count=count, at=cell(chest)))


def _reap_all(ctx: Context, job: Job, plots: list[Pos]) -> Script:
    def is_ripe(plot: Pos) -> bool:
        return ctx.terrain.name(plot) in FIELD_CROPS and ctx.claims.may_reap(plot)

    def count_one() -> None:
        job.notes["reaped"] = job.notes.get("reaped", 0) + 1
        job.notes.setdefault("cut", []).append(plot)

    yield from replant(ctx)
    ripe = list(filter(is_ripe, plots))
    while ripe:
        ripe.remove(plot := min(ripe, key=lambda plot: math.dist(plot, ctx.me.position)))
        yield from reach(ctx, plot)
        if is_ripe(plot):
            yield from reap(ctx, plot, count_one)
