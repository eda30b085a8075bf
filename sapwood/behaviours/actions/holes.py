"""Digging that keeps account of what it opens, and covers a shaft before the top is out of reach."""

from collections.abc import Collection
from contextlib import suppress

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.place import SCAFFOLDS, place_block
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.conscious.plans.saving import save_notes
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.falling import SAFE_FALL
from sapwood.game.geometry import BLOCK_REACH, Pos, eyes, feet_cell
from sapwood.game.nature import TRUNKS
from sapwood.game.sight import can_reach_block
from sapwood.trees import Failed, Script, script

_HEADROOM = 3  # a lid any lower would be in the way of a jump
_SCRAPE = 1
_FILLINGS = (*SCAFFOLDS, "sandstone", "red_sandstone", "terracotta")  # Deserts and badlands have no dirt.


@script
def dig_through(ctx: Context, pos: Pos) -> Script:
    """Dig a block that is in the way. Tidying up makes the ground level again."""
    return _dig(ctx, pos, (), slack=0)


def make_way(ctx: Context, pos: Pos) -> Script:
    """Empty a cell so that a block can be placed in it, unless what is there is someone's."""
    if not blocks.REPLACEABLE[ctx.terrain.state(*pos)]:
        if not ctx.claims.may_break(pos):
            raise Failed("Something that I may not break is in the way")
        yield from dig_through(ctx, pos)


def dig_out(ctx: Context, pos: Pos, wanted: Collection[str] = ()) -> Script:
    """Dig a block for what it drops. That may leave a scrape in the ground, but no pit."""
    return _dig(ctx, pos, wanted, slack=_SCRAPE)


def filling(ctx: Context, *, urgent: bool = False) -> str | None:
    """What to cover a hole with. Only for an `urgent` one does it use what it was asked for."""
    spare = unpromised(ctx) & ctx.inventory.plain
    stocks = spare - ctx.land.traces.asked_for, *([spare] if urgent else [])
    return next((item for stock in stocks for item in _FILLINGS if item in stock), None)


def _dig(ctx: Context, pos: Pos, wanted: Collection[str], slack: int) -> Script:
    traces = ctx.land.traces
    if pos[1] <= ctx.me.position[1]:
        yield from cover_in_reach(ctx, overhead=True)
    if traces.felling(pos) if ctx.terrain.name(pos) in TRUNKS else traces.digging(pos, slack):
        yield from save_notes(ctx.mind)  # or a crash would leave the trace there for good
    yield from break_block(ctx, pos, wanted)


def cover_in_reach(ctx: Context, *, overhead: bool = False) -> Script:
    """Put a lid on the holes that it has gone down and, unless only those `overhead`, has come out of."""
    traces, feet = ctx.land.traces, feet_cell(ctx.me.position)
    for hole in reversed(traces.owed(ctx.me.position, BLOCK_REACH, "hole")):
        lid, depth = traces.opening(hole)
        behind = not overhead and lid[1] < feet[1] and lid[::2] != feet[::2]
        if not (behind or lid[1] >= feet[1] + _HEADROOM) or not blocks.REPLACEABLE[ctx.terrain.state(*lid)]:
            continue
        item = filling(ctx, urgent=depth >= SAFE_FALL)
        if item and can_reach_block(ctx.terrain, eyes(ctx.me.position), lid):
            with suppress(Failed):
                yield from place_block(ctx, item, lid)
