"""Sowing crops, and planting trees and flowers."""

import math
import re
from itertools import product
from typing import Annotated, Any

from pydantic import AfterValidator, model_validator

from sapwood.behaviours.actions.farm.ground import anchor, go_near
from sapwood.behaviours.actions.farm.sowing import bare_farmland, fetch_seed, is_fallow, sow_plots
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.move.reach import Beside
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.permission import is_ordered
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.actions.reap import seed_of
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.farm_fields import Whereabouts, crop_of
from sapwood.behaviours.skills.fields import Count, Item, ItemStep
from sapwood.behaviours.skills.make_farm import MakeFarm
from sapwood.behaviours.words import spoken
from sapwood.game import blocks
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.game.nature import BEDS, BUILT, TRUNKS
from sapwood.game.placement.support import is_supported
from sapwood.game.tags import TAGS
from sapwood.trees import Failed, Script, phase

_SAPLINGS = TAGS["saplings"]
_IN_FOURS = ("dark_oak_sapling", "pale_oak_sapling")
_WILD = (*_SAPLINGS, *TAGS["flowers"], "sugar_cane", "cactus", "bamboo", "sweet_berries")
_TREES = re.compile(r"\btree(s?)\b", re.I)
_MOST_PLOTS, _A_FEW, _MOST_PLANTS = 256, 3, 64
_RADIUS, _RELIEF = 24, 6
_CROWN, _HEIGHT = 3, 6  # the room that a tree is given
_MOST_MISHAPS = 6
_LOOKS_A_TICK, _EFFORT_A_TICK = 40, 500
_AROUND = sorted(product(range(-_RADIUS, _RADIUS + 1), repeat=2), key=lambda offset: math.hypot(*offset))


def _plantable(item: str) -> str:
    if item in _IN_FOURS:
        raise ValueError(f"A {spoken(item)} grows only in a square of four, which I cannot plant.")
    if not (_crop(item) or members(item)[0] in _WILD):
        raise ValueError(f"I cannot plant {spoken(item)}; name a crop, a sapling or a flower.")
    return item


def _crop(item: str) -> str | None:
    stem = ITEMS[seeds].places if (seeds := f"{item.removesuffix('_seeds')}_seeds") in ITEMS else None
    return crop_of(item) or (stem if BEDS.get(stem or "") == "farmland" else None)


class Plant(ItemStep):
    """Sow a crop or plant saplings."""

    orders = ("plant|sow [{count}] {item} [at {at}]", "plant|sow [{count}] {item} {at}")
    item: Annotated[Item, AfterValidator(_plantable)]
    count: Count | None = None
    at: Whereabouts = None

    @model_validator(mode="before")
    @classmethod
    def _read_trees(cls, data: Any) -> Any:
        """Reads a tree as its sapling, and "some" as no count at all."""
        if isinstance(data, dict) and isinstance(item := data.get("item"), str):
            item = _TREES.sub(r"sapling\1", item).replace("sapling sapling", "sapling")
            data = {**data, "item": re.sub(r"(?i)^some ", "", re.sub(r"(?i)\bcrops$", "wheat", item))}
            if str(data.get("count")).casefold() == "some":
                del data["count"]
        return data

    def run(self, ctx: Context, job: Job) -> Script:
        crop = _crop(self.item)
        return self._sow(ctx, job, crop) if crop else self._plant_out(ctx, job)

    def done(self, ctx: Context, job: Job) -> bool:
        cells = [(x, y, z) for x, y, z in job.notes.get("planted", ())]
        return job.finished and not any(blocks.REPLACEABLE[ctx.terrain.state(*pos)] for pos in cells)

    def __str__(self) -> str:
        many = self.item.endswith(("sapling", "flower")) and self.count != 1
        return super().__str__().replace(spoken(self.item), spoken(self.item) + "s" * many)

    def _sow(self, ctx: Context, job: Job, crop: str) -> Script:
        """On the bare farmland nearby, or else in its own field. With neither, it makes a field."""
        notes = job.notes
        if "plots" not in notes:
            around = anchor(ctx, job, self.at or "here")
            yield from go_near(ctx, around)
            plots = bare_farmland(ctx, around, _MOST_PLOTS)
            plots = [plot for plot in plots if is_ordered(job) or plot in ctx.land.farms]
            for field in () if plots or self.at else ctx.land.farms.fields(around):
                if field.crop == crop and not plots:
                    yield from go_near(ctx, field.middle)
                    if not (plots := [plot for plot in field.plots if is_fallow(ctx, plot)]):
                        raise Impossible(
                            f"my {crop} field is sown already; for another, say make a farm here"
                        )
            notes["plots"] = plots[: self.count]
        if not (plots := [(x, y, z) for x, y, z in notes["plots"]]):
            if not crop_of(self.item):
                raise Impossible("I see no bare farmland nearby")
            job.result = yield from ctx.do(MakeFarm(crop=crop, at=self.at))
            return
        if self.count or not (seed_of(crop) in ctx.inventory or notes.get("sown")):
            yield from fetch_seed(ctx, job, crop, min(len(plots), self.count or _MOST_PLANTS), search=True)
        yield from phase("sow", sow_plots(ctx, job, crop, plots))
        notes["planted"] = [plot for plot in plots if ctx.terrain.name(plot) == crop]
        if (count := len(notes["planted"])) < (self.count or 1):
            lack = "bare farmland" if count == len(plots) else "seed"
            raise Impossible(f"I sowed {count}, and have no more {lack}")
        job.result = f"sowed {count} plots with {spoken(crop)}"

    def _plant_out(self, ctx: Context, job: Job) -> Script:
        around, planted = anchor(ctx, job, self.at or "here"), job.notes.setdefault("planted", [])
        total = job.notes.setdefault("total", self.count or min(held(ctx, self.item), _MOST_PLANTS) or _A_FEW)
        if total > _MOST_PLANTS:
            raise Impossible(f"I plant at most {_MOST_PLANTS} at a time")
        passed: set[Pos] = set()
        while len(planted) < total:
            job.progress(len(planted), total)
            kinds = [item for item in members(self.item) if item not in _IN_FOURS]
            if not (item := next((item for item in kinds if item in ctx.inventory), None)):
                wanted = "oak_sapling" if held(ctx, self.item) else self.item
                yield from obtain(ctx, {wanted: total - len(planted)}, job)
                continue
            yield from go_near(ctx, around)
            if (spot := (yield from _spot(ctx, item, around, passed))) is None:
                raise Impossible(f"I planted {len(planted)}, and see no more free ground where it would grow")
            try:
                yield from travel(ctx, Beside(spot))
                yield from place_block(ctx, item, spot, "down", keep=True)
            except Failed:
                passed.add(spot)
                if len(passed) > _MOST_MISHAPS:
                    raise
            finally:
                if ctx.terrain.name(spot) == ITEMS[item].places:
                    planted.append(spot)
        job.result = f"planted {total} {spoken(self.item)}{'s' * (total > 1 and self.item.endswith('ling'))}"


def _spot(ctx: Context, item: str, around: Pos, passed: set[Pos]) -> Script[Pos | None]:
    """The nearest open ground that is nobody's, on which a plant would live and have room."""
    terrain, state = ctx.terrain, blocks.state(ITEMS[item].places or item)
    people = {feet_cell(entity.position) for entity in ctx.senses.entities if entity.kind == "player"}
    for count, (dx, dz) in enumerate(_AROUND, 1):
        if count % _LOOKS_A_TICK == 0 or ctx.claims.effort > _EFFORT_A_TICK:
            yield None
        top = terrain.surface(x := around[0] + dx, z := around[2] + dz)
        if top is None or abs(top - around[1]) > _RELIEF or (pos := (x, top + 1, z)) in passed | people:
            continue
        if not (blocks.REPLACEABLE[terrain.state(*pos)] and is_supported(terrain, pos, state)):
            continue
        if item in _SAPLINGS and not _has_room(ctx, pos):
            continue
        is_free = ctx.claims.may_alter(pos) and not ctx.claims.is_made(shift(pos, dy=-1))
        if is_free and not (ctx.claims.is_made(pos) or ctx.land.farms.overlaps(pos, pos)):
            return pos
    return None


def _has_room(ctx: Context, pos: Pos) -> bool:
    """Whether a tree would keep clear of other trees, and of all that is built."""
    box = ctx.terrain.box(shift(pos, -_CROWN, -1, -_CROWN), shift(pos, _CROWN, _HEIGHT, _CROWN))
    crowded = blocks.mask((*TRUNKS, *_SAPLINGS)).take(box).any()
    return not (crowded or any(BUILT[state] for state in set(box.ravel().tolist())))
