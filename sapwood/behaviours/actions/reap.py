"""Taking a crop's yield so that it grows again."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops, lying
from sapwood.behaviours.actions.move.reach import Beside, reach
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.place import place_block
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.conscious.plans.saving import save_notes
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Use
from sapwood.game.drops import block_drops, expected
from sapwood.game.geometry import SIDES, Face, Pos, beside, shift
from sapwood.game.husbandry import hoe_of
from sapwood.game.items import ITEMS, item_for_block
from sapwood.game.nature import BEDS
from sapwood.trees import Failed, Script, script

FIELD = 32
"""How far from the body crops are tended."""

WALK_BACK = 128
"""How far it goes back to sow a plot, when it has nothing more pressing to do."""

_DROP_TICKS = 4  # a server may announce a drop a little after the block has gone
_SOWINGS = 2  # tries
_SHARE_OF_A_TRY = 0.34
_SCATTER = 6
_COCOA_TREE = ("jungle_log", "jungle_wood", "stripped_jungle_log", "stripped_jungle_wood")


@script
def reap(ctx: Context, pos: Pos, on_reaped: Callable[[], None] = lambda: None) -> Script[dict[str, float]]:
    """Pick berries that are in reach, or cut any other crop and sow it again. Returns the average yield."""
    state, crop = ctx.terrain.state(*pos), ctx.terrain.name(pos)
    crop_yield = expected(block_drops(state))
    with _tending(ctx, pos):
        try:
            if crop == "sweet_berry_bush":
                require((yield from ctx.do(Use(pos))), deed := "pick the berries")
                yield from confirm(lambda: ctx.terrain.state(*pos) != state, deed)
            else:
                ctx.land.plots.owe(pos, crop)
                yield from save_notes(ctx.mind)  # or a crash just after the cut would leave it bare
                yield from break_block(ctx, pos)
            if seed_of(crop) not in ctx.inventory:
                yield from ctx.wait(_DROP_TICKS)
        finally:
            if gone := ctx.terrain.state(*pos) != state:
                on_reaped()
        yield from _sow(ctx, pos, crop)
        yield from ctx.wait(_DROP_TICKS)
        yield from collect_drops(ctx, crop_yield, _SCATTER)
    if not gone:
        raise Failed(f"the {spoken(crop)} will not stay dug")
    return crop_yield


def bare_plots(ctx: Context, within: float = FIELD) -> list[tuple[Pos, str]]:
    """The plots that it owes and has not given up on, each with its crop, nearest first."""
    plots, here = ctx.land.plots, ctx.me.position
    due = []
    for pos, crop in plots:
        if pos == plots.in_hand or math.dist(pos, here) > within or not ctx.terrain.knows(pos):
            continue
        if not _is_bare(ctx, pos, crop):
            plots.settle(pos)
        elif not ctx.land.failures.shuns(pos):
            due.append((pos, crop))
    return sorted(due, key=lambda plot: math.dist(plot[0], here))


def unsown(ctx: Context, within: float = FIELD) -> list[tuple[Pos, str]]:
    """Those of the `bare_plots` for which it has all that it needs at hand."""
    return [plot for plot in bare_plots(ctx, within) if _can_sow(ctx, *plot)]


def replant(ctx: Context, within: float = FIELD) -> Script:
    """Sow what an interruption, or a lack of seed, left bare."""
    while due := unsown(ctx, within):
        with _tending(ctx, due[0][0]):
            yield from _sow(ctx, *due[0])
        yield None


def free_plot(ctx: Context, item: str) -> Pos | None:
    """The nearest cell in which a seed can be sown. None if the item is no seed; fails if there is none."""
    if (bed := BEDS.get(ITEMS[item].places or "")) is None:
        return None
    for soil in ctx.terrain.find([bed], ctx.me.position, FIELD):
        if ctx.terrain.name(plot := shift(soil, dy=1)).endswith("air") and ctx.claims.may_alter(plot):
            return plot
    raise Failed(f"I see no bare {spoken(bed)} nearby")


def seed_of(crop: str) -> str:
    return item_for_block(crop) or crop


def any_hoe(ctx: Context) -> str | None:
    return hoe_of(ctx.inventory.counts)


def is_trampled(ctx: Context, plot: Pos) -> bool:
    return ctx.terrain.name(shift(plot, dy=-1)) in ("dirt", "grass_block")


@contextmanager
def _tending(ctx: Context, pos: Pos) -> Iterator[None]:
    plots = ctx.land.plots
    plots.in_hand = pos
    try:
        yield
    finally:
        plots.in_hand = None


def _can_sow(ctx: Context, pos: Pos, crop: str) -> bool:
    has_seed = seed_of(crop) in ctx.inventory or lying(ctx, [seed_of(crop)])
    return bool(has_seed and (any_hoe(ctx) or not is_trampled(ctx, pos)))


def _sow(ctx: Context, pos: Pos, crop: str) -> Script:
    """A plot that cannot be sown now stays owed, and after a few tries is shunned for a while."""
    seed = seed_of(crop)
    for _ in range(_SOWINGS):
        if _is_bare(ctx, pos, crop):
            with suppress(Failed):
                yield from collect_drops(ctx, [seed], enough=lambda: seed in ctx.inventory)
                if crop == "cocoa":  # unlike the others, it cannot share a cell with the body
                    yield from travel(ctx, Beside(pos))
                elif is_trampled(ctx, pos) and (hoe := any_hoe(ctx)):
                    yield from use_on(ctx, hoe, shift(pos, dy=-1), deed := "till the ground")
                    yield from confirm(lambda: not is_trampled(ctx, pos), deed)
                yield from reach(ctx, pos if crop == "cocoa" else shift(pos, dy=-1))
                yield from place_block(ctx, seed, pos, _bearer(ctx, pos, crop), keep=True)
    if not _is_bare(ctx, pos, crop):
        ctx.land.plots.settle(pos)
    elif _can_sow(ctx, pos, crop):
        ctx.land.failures.blame(pos, _SHARE_OF_A_TRY)


def _is_bare(ctx: Context, pos: Pos, crop: str) -> bool:
    tillable = BEDS.get(crop) == "farmland" and is_trampled(ctx, pos)
    return ctx.terrain.name(pos).endswith("air") and (tillable or _bearer(ctx, pos, crop) is not None)


def _bearer(ctx: Context, pos: Pos, crop: str) -> Face | None:
    """The side of a cell on which lies what a crop grows from."""
    if crop == "cocoa":
        return next((side for side in SIDES if ctx.terrain.name(beside(pos, side)) in _COCOA_TREE), None)
    return "down" if ctx.terrain.name(shift(pos, dy=-1)) == BEDS.get(crop) else None
