"""Reaping a field."""

import math
from itertools import islice

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.farm.resow import resow_fields
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.notes import note_position
from sapwood.behaviours.actions.permission import is_ordered, pointing_at
from sapwood.behaviours.actions.reap import FIELD, WALK_BACK, reap, replant
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import BlockName
from sapwood.behaviours.skills.tend import Tend
from sapwood.behaviours.words import spoken
from sapwood.game.claims import CROPS
from sapwood.game.drops import RIPE_AGE, block_drops, expected
from sapwood.game.geometry import Pos, shift
from sapwood.game.names import read_blocks
from sapwood.trees import Failed, Script

_FALLING_TICKS = 10
_LOOKS_A_TICK = 200


class Harvest(Step):
    """Reap and replant ripe crops nearby."""

    orders = ("harvest|reap [{crop}]",)
    crop: BlockName | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        crops = CROPS.intersection(read_blocks(self.crop)) if self.crop else CROPS
        if not crops:
            raise Impossible(f"{spoken(self.crop or '')} is no crop that ripens")
        if job.notes.setdefault("own", "ripe" not in job.notes and self._means_its_own(ctx, crops)):
            job.result = yield from ctx.do(Tend())
            job.notes["reaped"] = 0
            return
        with pointing_at(ctx, job, crops):
            if "ripe" not in job.notes:
                job.notes["ripe"] = yield from self._find(ctx, job, crops)
            if not job.notes["ripe"] and "reaped" not in job.notes:
                raise Impossible(f"I see no ripe crops nearby{'' if is_ordered(job) else ' that I may take'}")
            yield from self._reap_all(ctx, job)

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and "reaped" in job.notes

    def _means_its_own(self, ctx: Context, crops: frozenset[str]) -> bool:
        """Whether it has fields of these crops alone, and stands by nobody else's ripe ones."""
        fields = ctx.land.farms.fields(ctx.me.position)
        if not fields or any(field.crop not in crops for field in fields):
            return False
        with ctx.claims.permit(crops):
            near = islice(
                ctx.terrain.find(crops.intersection(RIPE_AGE), ctx.me.position, FIELD), _LOOKS_A_TICK
            )
            return not any(ctx.claims.is_crop(pos) and ctx.claims.may_reap(pos) for pos in near)

    def _find(self, ctx: Context, job: Job, crops: frozenset[str]) -> Script[list[Pos]]:
        """What is ripe. Wild cane and gourds are no part of a harvest unless they are named."""
        ripe, claims = [], ctx.claims
        around = ctx.terrain.find(crops, note_position(ctx, job, "around", ctx.me.position), FIELD)
        for count, pos in enumerate(around, 1):
            meant = self.crop or ctx.terrain.name(pos) in RIPE_AGE or claims.is_crop(pos)
            if meant and claims.may_reap(pos) and not self._falls_with_the_one_below(ctx, pos):
                ripe.append(pos)
            if count % _LOOKS_A_TICK == 0:
                yield None
        return ripe

    def _falls_with_the_one_below(self, ctx: Context, pos: Pos) -> bool:
        name = ctx.terrain.name(pos)
        return name not in RIPE_AGE and all(ctx.terrain.name(shift(pos, dy=-down)) == name for down in (1, 2))

    def _reap_all(self, ctx: Context, job: Job) -> Script:
        notes, trouble = job.notes, None

        def count_one() -> None:
            notes["reaped"] = notes.get("reaped", 0) + 1
            notes.setdefault("cut", []).append(pos)
            notes["ripe"] = [each for each in notes["ripe"] if tuple(each) != pos]
            job.progress(notes["reaped"], notes["reaped"] + len(notes["ripe"]))

        yield from replant(ctx)
        ripe = self._standing(ctx, job)
        while ripe:
            pos = min(ripe, key=lambda pos: math.dist(pos, ctx.me.position))
            ripe.remove(pos)
            try:
                yield from reach(ctx, pos)
                if not self._is_ripe(ctx, pos):
                    continue
                if ctx.terrain.name(pos) in RIPE_AGE:
                    yield from reap(ctx, pos, count_one)
                else:
                    drops = expected(block_drops(ctx.terrain.state(*pos)))
                    yield from break_block(ctx, pos)
                    count_one()
                    yield from ctx.wait(_FALLING_TICKS)
                    yield from collect_drops(ctx, drops)
            except Impossible:
                raise
            except Failed as failure:
                trouble = failure
        yield from resow_fields(ctx, WALK_BACK)
        cut = set(map(tuple, notes.get("cut", ())))
        if bare := sum(plot in cut for plot, _ in ctx.land.plots):
            raise Failed(f"I could not sow {bare} of the crops again")
        if left := len(self._standing(ctx, job)):
            raise Failed(f"I reaped {notes.get('reaped', 0)} crops and had to leave {left}. {trouble}")
        job.result = f"harvested {notes.setdefault('reaped', 0)} crops"

    def _standing(self, ctx: Context, job: Job) -> list[Pos]:
        """The crops that were ripe when it began, and still stand or are out of view."""
        ripe = ((x, y, z) for x, y, z in job.notes["ripe"])
        return [pos for pos in ripe if not ctx.terrain.knows(pos) or self._is_ripe(ctx, pos)]

    def _is_ripe(self, ctx: Context, pos: Pos) -> bool:
        return ctx.terrain.name(pos) in CROPS and ctx.claims.may_reap(pos)
