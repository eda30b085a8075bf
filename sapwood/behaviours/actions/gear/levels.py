"""Earning levels, by digging the ores that give experience."""

from functools import partial

from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.gather import dig_next
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.roaming import searching
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.game.blocks import BLOCKS
from sapwood.game.experience import DIGGING_POINTS, points_in
from sapwood.game.tools import is_spent
from sapwood.trees import Failed, Script, phase

MOST_POINTS = 300
"""What it will dig for: from nothing to level 14, or about 300 coal ore."""
_DRY_RUN = 24  # ores in a row that may give nothing
_DROP_TICKS = 4
_ORES = [name for name in DIGGING_POINTS if name.endswith("_ore")]


def earn_levels(ctx: Context, job: Job, level: int) -> Script:
    """Come to have this level, if that is within `MOST_POINTS`."""
    if ctx.me.level >= level or ctx.senses.game_mode == "creative":
        return
    if sum(map(points_in, range(ctx.me.level, level))) > MOST_POINTS:
        raise Impossible(f"that needs level {level}, and I am at {ctx.me.level}")
    yield from phase(f"dig ore up to level {level}", _dig_for(ctx, job, level))


def _dig_for(ctx: Context, job: Job, level: int) -> Script:
    dry = 0
    while (before := (ctx.me.level, ctx.me.level_progress))[0] < level:
        job.progress(note=f"digging ore for experience: level {ctx.me.level} of {level}")
        if not (ores := _harvestable(ctx)):
            yield from obtain(ctx, {"stone_pickaxe": ctx.inventory["stone_pickaxe"] + 1}, job)
            continue
        yield from searching(ctx, job.notes.setdefault("levels", {}), partial(_dig_one, ctx, ores))
        dry = dry + 1 if (ctx.me.level, ctx.me.level_progress) == before else 0
        if dry > _DRY_RUN:
            raise Failed("the ore gives me no experience")
        job.notes["levels"].clear()


def _dig_one(ctx: Context, ores: list[str]) -> Script:
    drops = yield from dig_next(ctx, ores)
    yield from ctx.wait(_DROP_TICKS)
    yield from collect_drops(ctx, drops)  # On a server the orbs lie with them.


def _harvestable(ctx: Context) -> list[str]:
    carried = filter(None, ctx.inventory.slots)
    tools = {stack.item for stack in carried if not stack.level("silk_touch") and not is_spent(stack)}
    return [ore for ore in _ORES if not tools.isdisjoint(BLOCKS[ore].harvest_tools)]
