"""Taking honeycomb and honey from wild bees, with a campfire under the nest to keep them calm."""

from functools import partial

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.reach import Beside
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.place import place_for_now
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.search import NotFound, easiest_source
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.bridge.senses import DAY_LENGTH
from sapwood.game import bees, blocks, solver
from sapwood.game.geometry import Pos, shift
from sapwood.trees import Failed, Script

_FIRE = "campfire"
_DESERTED = "deserted nest"
"""The kind of the site of a nest that gained no honey in a whole day."""
_LOOKING_TICKS = 100


class Extract(Source):
    """It waits by a nest until that is full, which takes the bees about six minutes of daylight."""

    kind = "extract"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        tool = step.tool or next(iter(step.uses))
        while ctx.inventory[step.item] < total:
            yield from obtain(ctx, {_FIRE: 1})  # It does not get the last one back.
            nest = yield from easiest_source(ctx, step.sources, partial(_is_wild_and_busy, ctx))
            if nest is None or (hearth := _hearth(ctx, nest)) is None:
                raise NotFound(step.sources)
            ctx.land.explored.finds[ctx.terrain.name(nest)] = nest
            try:
                yield from trek(ctx, Beside(hearth))
                yield from _await_honey(ctx, nest)
                yield from make_room(ctx, step.item)
                yield from _take_honey(ctx, tool, nest, hearth)
            except Failed:
                ctx.land.failures.blame(nest)
                raise
            yield from collect_drops(ctx, [step.item, "charcoal"])


def _is_wild_and_busy(ctx: Context, nest: Pos) -> bool:
    claims = ctx.claims
    is_wild = claims.may_alter(nest) and not (claims.is_made(nest) or claims.was_laid(nest))
    if not is_wild or _hearth(ctx, nest) is None or nest in ctx.land.sites.all(_DESERTED):
        return False
    return _honey(ctx, nest) == bees.FULL_OF_HONEY or bees.nearest_blossom(ctx.terrain, nest) is not None


def _hearth(ctx: Context, nest: Pos) -> Pos | None:
    """Where its campfire stands or can stand. Another's campfire shows that the nest is theirs."""
    floor = bees.floor_under(ctx.terrain, nest)
    if floor is None or ctx.terrain.name(floor).endswith(_FIRE):
        return floor if floor and ctx.claims.owns(floor) else None
    hearth = shift(floor, dy=1)
    state = ctx.terrain.state(*hearth)
    return hearth if blocks.REPLACEABLE[state] and not blocks.WATER[state] else None


def _honey(ctx: Context, nest: Pos) -> int:
    return bees.honey_in(ctx.terrain.state(*nest))


def _await_honey(ctx: Context, nest: Pos) -> Script:
    while (honey := _honey(ctx, nest)) < bees.FULL_OF_HONEY:
        for _ in range(DAY_LENGTH // _LOOKING_TICKS):
            yield from ctx.wait(_LOOKING_TICKS)
            if _honey(ctx, nest) != honey:
                break
        else:
            ctx.land.sites.note(_DESERTED, nest, apart=0)
            raise Failed("the bees make no honey")


def _take_honey(ctx: Context, tool: str, nest: Pos, hearth: Pos) -> Script:
    if not bees.is_smoked(ctx.terrain, nest):
        yield from place_for_now(ctx, _FIRE, hearth, "down")
        yield from confirm(lambda: bees.is_smoked(ctx.terrain, nest), "smoke the bees")
    yield from use_on(ctx, tool, nest, "take the honey")
    yield from confirm(lambda: _honey(ctx, nest) < bees.FULL_OF_HONEY, "take the honey")
    yield from break_block(ctx, hearth)
    yield from ctx.wait(2)
