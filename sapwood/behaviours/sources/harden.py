"""Concrete: its powder is put into shallow water, and dug out again."""

from functools import partial

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.place import is_needed_water, place_block
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.search import NotFound, easiest_source, may_take
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import blocks, solver
from sapwood.game.geometry import SIDES, Pos, beside, shift
from sapwood.game.routing import Overlooking
from sapwood.trees import Failed, Script, progress

_MOST_MISHAPS = 6
_REFILLING_TICKS = 10


class Harden(Source):
    kind = "harden"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        (powder,), mishaps = step.uses, 0
        while (had := ctx.inventory[step.item]) < total:
            yield from progress(had, total)
            pos = yield from easiest_source(ctx, step.sources, partial(_is_a_shallow, ctx))
            if pos is None:
                raise NotFound(step.sources)
            try:
                yield from _dip(ctx, powder, step.item, pos)
            except Failed:
                ctx.land.failures.blame(pos)
                if (mishaps := mishaps + 1) > _MOST_MISHAPS or powder not in ctx.inventory:
                    raise


def _dip(ctx: Context, powder: str, concrete: str, pos: Pos) -> Script:
    yield from trek(ctx, Overlooking(pos))
    ctx.land.traces.laying(pos, concrete, anywhere=True)
    yield from place_block(ctx, powder, pos, "down")
    yield from confirm(lambda: ctx.terrain.name(pos) == concrete, "harden the powder")
    ctx.claims.own(pos)
    yield from break_block(ctx, pos, [concrete])
    yield from ctx.wait(_REFILLING_TICKS)
    yield from collect_drops(ctx, [concrete])


def _is_a_shallow(ctx: Context, pos: Pos) -> bool:
    """Water one deep, by a bank to stand on, that will well up again."""
    state, below, *sides, above = ctx.terrain.with_neighbours(*pos)
    if not blocks.FULL[below] or blocks.SOLID[above] or blocks.WATER[above] or sides.count(state) < 2:
        return False
    banks = (beside(pos, side) for side in SIDES if blocks.FULL[ctx.terrain.state(*beside(pos, side))])
    has_a_bank = any(not blocks.SOLID[ctx.terrain.state(*shift(bank, dy=1))] for bank in banks)
    return has_a_bank and may_take(ctx, pos) and not is_needed_water(ctx, pos)
