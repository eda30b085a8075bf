"""Setting copper out to weather, which takes some 20 minutes a stage, and 80 for a door."""

import math
from contextlib import suppress

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.stations import put_down
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.game import solver
from sapwood.game.copper import INFLUENCE, STAGE
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, standing_in
from sapwood.game.routing import Away, Reach
from sapwood.game.survey import RANGE
from sapwood.trees import Failed, Script

_SET_OUT = "weathering"
"""The kind of the sites where its copper stands."""
_SPARES, _MOST_AT_ONCE = 3, 16
_APART = INFLUENCE + 4  # from where it stands, as it puts each block down beside itself
_LOOKING_TICKS, _LONGEST_WAIT = 100, 8 * 3600 * TICKS_PER_SECOND


class Weather(Source):
    """It sets out a few more than it needs, if it has them, and takes those that turn first."""

    kind = "weather"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        (fresh,), since = step.uses, ctx.tick
        yield from come_up(ctx)
        while (short := total - ctx.inventory[step.item]) > 0:
            sites = _sites(ctx)
            if turned := [pos for pos in sites if ctx.terrain.name(pos) != fresh]:
                yield from _take_back(ctx, turned[0])
                since = ctx.tick
            elif fresh in ctx.inventory and len(sites) < min(short + _SPARES, _MOST_AT_ONCE):
                with suppress(Failed):
                    yield from travel(ctx, Away(map(standing_in, sites), _APART))
                ctx.land.sites.note(_SET_OUT, (yield from put_down(ctx, fresh)), apart=0)
            elif not sites:
                raise Failed(f"I lost the {spoken(fresh)}")
            elif ctx.tick - since > _LONGEST_WAIT:
                raise Impossible(f"the {spoken(fresh)} does not weather here")
            else:
                yield from ctx.wait(_LOOKING_TICKS)
        yield from self.finish(ctx)

    def finish(self, ctx: Context) -> Script:
        for pos in reversed(_sites(ctx)):
            yield from _take_back(ctx, pos)


def _sites(ctx: Context) -> list[Pos]:
    near = (pos for pos in ctx.land.sites.all(_SET_OUT) if math.dist(pos, ctx.me.position) <= RANGE)
    return [pos for pos in near if ctx.terrain.knows(pos)]


def _take_back(ctx: Context, pos: Pos) -> Script:
    """One that has gone, or that it cannot get to, is written off."""
    with suppress(Failed):
        if ctx.terrain.name(pos) in STAGE and ctx.claims.may_alter(pos):
            yield from trek(ctx, Reach(pos))
            name = ctx.terrain.name(pos)
            ctx.claims.own(pos)  # It is no longer the block that it placed.
            yield from break_block(ctx, pos, [name])
            yield from ctx.wait(2)
            yield from collect_drops(ctx, [name])
    ctx.land.sites.forget(_SET_OUT, pos)
