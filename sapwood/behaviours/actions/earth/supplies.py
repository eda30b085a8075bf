"""The tools and the blocks for an earthwork."""

import math
from collections import Counter
from collections.abc import Iterable

from sapwood.behaviours.actions.build.materials import is_at_hand
from sapwood.behaviours.actions.dig import tool_for
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import stack_size
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.digging import can_harvest, dig_ticks, tool_kind
from sapwood.game.earthworks import Earthwork
from sapwood.game.geometry import Pos
from sapwood.game.gradual import Gradual, over_ticks
from sapwood.game.items import ITEMS
from sapwood.trees import Failed, Script

_WORTH_MAKING, _WORTH_A_SEARCH = 600, 12_000  # ticks that a tool would save
_MOST_SPARES, _MOST_STACKS = 4, 8
_EASY_FILLERS = ("dirt", "cobblestone", "netherrack")


def tools_held(ctx: Context) -> int:
    return sum(count for item, count in ctx.inventory.counts.items() if tool_kind(item))


def get_tools(ctx: Context, cells: Iterable[Pos], job: Job) -> Script:
    """Get each tool that saves more time than it takes, or an ore. One that cannot be had is done without."""
    without = job.notes.setdefault("without", [])
    while True:
        if "tool" not in job.notes:
            needs = yield from over_ticks(_needs(ctx, cells))
            if not (needs := [need for need in needs if need[0] not in without]):
                return
            tool, count, saving = needs[0]
            total = ctx.inventory[tool] + count
            if saving < _WORTH_A_SEARCH and not (yield from is_at_hand(ctx, {tool: total})):
                without.append(tool)
                continue
            job.notes["tool"] = tool, total
        tool, total = job.notes["tool"]
        try:
            yield from obtain(ctx, {tool: total}, job)
        except Failed as failure:
            ctx.journal.note("step", f"doing without a {tool}: {failure}", job.cause)
            job.notes.pop("obtain", None)
            without.append(tool)
        del job.notes["tool"]


def filler(ctx: Context, work: Earthwork, job: Job) -> str:
    """The block to lay where any will do. Open ground is made good with dirt, and a passage with stone."""
    spare = unpromised(ctx) & ctx.inventory.plain
    choices = reversed(SCAFFOLDS) if work.heading else ("dirt", job.notes.get("filler"))
    return next((item for item in choices if item and item in spare), "dirt")


def get_blocks(ctx: Context, work: Earthwork, item: str, count: int, job: Job) -> Script:
    """Get up to `count` of an item, or if it is only a filler, of whichever is easiest."""
    if "blocks" not in job.notes:
        stacks = max(1, min(_MOST_STACKS, ctx.inventory.free - 2))
        count = min(count, stacks * stack_size(item))
        if item != work.material:
            item = job.notes["filler"] = yield from _easiest_filler(ctx, count)
        job.notes["blocks"] = item, ctx.inventory[item] - unpromised(ctx)[item] + count
    yield from resume_getting_blocks(ctx, job)


def resume_getting_blocks(ctx: Context, job: Job) -> Script:
    if "blocks" in job.notes:
        item, total = job.notes["blocks"]
        had = ctx.inventory[item]
        try:
            yield from obtain(ctx, {item: total}, job)
        except Failed:
            job.notes.pop("obtain", None)
            if ctx.inventory[item] <= had:
                del job.notes["blocks"]
                raise
        del job.notes["blocks"]


def _easiest_filler(ctx: Context, count: int) -> Script[str]:
    held = [item for item in SCAFFOLDS if item in ctx.inventory.plain]
    for item in dict.fromkeys(("dirt", *held, *_EASY_FILLERS)):
        if (yield from is_at_hand(ctx, {item: count})):
            return item
    return held[0] if held else "dirt"


def _needs(ctx: Context, cells: Iterable[Pos]) -> Gradual[list[tuple[str, int, int]]]:
    """Each tool worth getting, how many of it, and the ticks that they would save."""
    found: Counter[blocks.Block] = Counter()
    for pos in cells:
        found[blocks.block_of(ctx.terrain.state(*pos))] += 1
        yield 1
    savings, uses = Counter[str](), Counter[str]()
    for block, count in found.items():
        if block.tool in (None, "hoe") or not block.hardness:
            continue
        held, tool = tool_for(ctx.inventory, block.default_state), f"stone_{block.tool}"
        is_ore = block.name.endswith("_ore")
        if is_ore and not can_harvest(block, tool):
            tool = "iron_pickaxe"
        uses[tool] += count
        savings[tool] += count * max(0, (dig_ticks(block, held) or 0) - (dig_ticks(block, tool) or 0))
        savings[tool] += _WORTH_MAKING * (is_ore and not can_harvest(block, held))
    return [
        (tool, min(_MOST_SPARES, math.ceil(uses[tool] / ITEMS[tool].durability)), saving)
        for tool, saving in savings.most_common()
        if saving >= _WORTH_MAKING
    ]
