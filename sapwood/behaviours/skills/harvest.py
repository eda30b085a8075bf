"""Reaping a field."""

import math

from sapwood.behaviours.actions.gather import replant, take_block
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.notes import note_position
from sapwood.behaviours.actions.search import may_take
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import BlockName
from sapwood.behaviours.words import spoken
from sapwood.game.drops import RIPE_AGE
from sapwood.game.geometry import Pos
from sapwood.game.items import item_for_block
from sapwood.game.names import read_blocks
from sapwood.trees import Failed, Script

_FARM = 32  # blocks


class Harvest(Step):
    """Reap and replant ripe crops nearby."""

    orders = ("harvest|reap [{crop}]",)
    crop: BlockName | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        crops = [name for name in (read_blocks(self.crop) if self.crop else RIPE_AGE) if name in RIPE_AGE]
        if not crops:
            raise Impossible(f"{spoken(self.crop or '')} is no crop that ripens")
        notes, middle = job.notes, note_position(ctx, job, "around", ctx.me.position)
        if "ripe" not in notes:
            notes["ripe"] = [pos for pos in ctx.terrain.find(crops, middle, _FARM) if may_take(ctx, pos)]
        if not notes["ripe"] and "reaped" not in notes:
            raise Impossible("I see no ripe crops nearby")

        def count_one() -> None:
            notes["reaped"] = notes.get("reaped", 0) + 1
            notes.setdefault("cut", []).append((pos, crop))
            notes["ripe"] = [each for each in notes["ripe"] if tuple(each) != pos]
            job.progress(notes["reaped"], notes["reaped"] + len(notes["ripe"]))

        yield from replant(ctx)
        ripe, trouble = self._standing(ctx, job), None
        while ripe:
            pos = min(ripe, key=lambda pos: math.dist(pos, ctx.me.position))
            ripe.remove(pos)
            crop = ctx.terrain.name(pos)
            try:
                yield from reach(ctx, pos)
                yield from take_block(ctx, pos, on_dug=count_one)
            except Impossible:
                raise
            except Failed as failure:
                trouble = failure
        for plot in self._bare(ctx, job):
            ctx.land.unsown = plot
            yield from replant(ctx)
        if bare := len(self._bare(ctx, job)):
            raise Failed(f"I could not sow {bare} of the crops again")
        if left := len(self._standing(ctx, job)):
            raise Failed(f"I reaped {notes.get('reaped', 0)} crops and had to leave {left}. {trouble}")
        job.result = f"harvested {notes.get('reaped', 0)} crops"

    def done(self, ctx: Context, job: Job) -> bool:
        return (
            job.finished and "reaped" in job.notes and not (self._standing(ctx, job) or self._bare(ctx, job))
        )

    def _standing(self, ctx: Context, job: Job) -> list[Pos]:
        """The crops that were ripe when it began, and still stand."""
        cells = ((x, y, z) for x, y, z in job.notes["ripe"])
        return [pos for pos in cells if ctx.terrain.name(pos) in RIPE_AGE and may_take(ctx, pos)]

    def _bare(self, ctx: Context, job: Job) -> list[tuple[Pos, str]]:
        """The cells that it has reaped and has the seed for, but has not sown."""
        plots = (((x, y, z), crop) for (x, y, z), crop in job.notes.get("cut", ()))
        return [
            (pos, crop)
            for pos, crop in plots
            if ctx.terrain.name(pos).endswith("air") and (item_for_block(crop) or "") in ctx.inventory
        ]
