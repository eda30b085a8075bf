"""Skills that take a named thing from the world: mine, hunt and harvest."""

import math
from functools import partial

from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.attack import Attack
from sapwood.behaviours.skills.fields import BlockName, Count, spoken
from sapwood.behaviours.skills.labour.drops import collect_drops
from sapwood.behaviours.skills.labour.hunting import kill_next, loot
from sapwood.behaviours.skills.labour.mining import Unequipped, dig_next, replant, take_block
from sapwood.behaviours.skills.labour.reaching import reach
from sapwood.behaviours.skills.labour.seeking import easiest_source, found, may_take, searching
from sapwood.behaviours.skills.obtain import obtain
from sapwood.game.blocks import BLOCKS
from sapwood.game.drops import RIPE_AGE
from sapwood.game.mobs import MOBS
from sapwood.game.names import read_blocks
from sapwood.game.nature import BUILT
from sapwood.trees import Failed, Script

_FARM = 32  # blocks


class Mine(Step):
    """Dig wild blocks."""

    orders = ("mine|dig|chop [down] [{count}] {block}",)
    block: BlockName
    count: Count = 1

    def run(self, ctx: Context, job: Job) -> Script:
        names = [name for name in read_blocks(self.block) if BLOCKS[name].hardness is not None]
        if not names or any(name in ("water", "lava") or name.endswith("air") for name in names):
            raise Impossible(f"{spoken(self.block)} cannot be dug")
        wild = any(name in RIPE_AGE or not BUILT[BLOCKS[name].default_state] for name in names)
        if not wild and (yield from easiest_source(ctx, names)) is None:
            raise Impossible(f"someone must have placed any {spoken(self.block)}, and I leave what is built")
        yield from replant(ctx)
        notes = job.notes
        spoils: list[str] = notes.setdefault("spoils", [])

        def count_one() -> None:
            notes["dug"] += 1
            found(notes)
            job.progress(notes["dug"], self.count)

        def dig() -> Script:
            drops = yield from dig_next(ctx, names, on_dug=count_one)
            spoils.extend(item for item in drops if item not in spoils)

        while notes.setdefault("dug", 0) < self.count:
            try:
                yield from searching(ctx, notes, dig)
            except Unequipped as lack:
                yield from obtain(ctx, {lack.tool: 1}, job)
            yield from collect_drops(ctx, spoils)
        yield from collect_drops(ctx, spoils)

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and job.notes["dug"] >= self.count


class Hunt(Attack):
    """Seek out and kill mobs for their drops."""

    orders = ("hunt [{count}] {mob}",)

    def run(self, ctx: Context, job: Job) -> Script:
        if MOBS[self.mob].temper == "protected":
            raise Impossible(f"I do not hunt a {spoken(self.mob)}")
        if MOBS[self.mob].temper == "hostile" and ctx.senses.difficulty == "peaceful":
            raise Impossible("there are no monsters on peaceful")
        while True:
            yield from loot(ctx, self.mob)
            if (killed := self._killed(ctx, job)) >= self.count:
                return
            job.progress(killed, self.count)
            yield from searching(ctx, job.notes, lambda: kill_next(ctx, [self.mob]))
            found(job.notes)

    def done(self, ctx: Context, job: Job) -> bool:
        return super().done(ctx, job) and job.finished


class Harvest(Step):
    """Reap and replant ripe crops nearby."""

    orders = ("harvest|reap [{crop}]",)
    crop: BlockName | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        crops = [name for name in (read_blocks(self.crop) if self.crop else RIPE_AGE) if name in RIPE_AGE]
        if not crops:
            raise Impossible(f"{spoken(self.crop or '')} is no crop that ripens")
        notes = job.notes
        middle = notes.setdefault("around", list(ctx.me.position))

        def count_one() -> None:
            notes["reaped"] = notes.get("reaped", 0) + 1
            job.progress(notes["reaped"])

        yield from replant(ctx)
        ripe = list(filter(partial(may_take, ctx), ctx.terrain.find(crops, tuple(middle), _FARM)))
        trouble = Failed("I see no ripe crops nearby") if ripe else Impossible("I see no ripe crops nearby")
        while ripe:
            pos = min(ripe, key=lambda pos: math.dist(pos, ctx.me.position))
            ripe.remove(pos)
            try:
                yield from reach(ctx, pos)
                yield from take_block(ctx, pos, on_dug=count_one)
            except Impossible:
                raise
            except Failed as failure:
                trouble = failure
        if "reaped" not in notes:
            raise trouble
        job.result = f"harvested {notes['reaped']} crops"
