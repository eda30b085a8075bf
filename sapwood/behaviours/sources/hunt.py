"""Killing mobs for what they drop."""

import math

from sapwood.behaviours.actions.eat import rest
from sapwood.behaviours.actions.fight.holding_out import hold_out, holds_its_ground
from sapwood.behaviours.actions.hunt import kill_next, loot, return_to_pen
from sapwood.behaviours.actions.search import NotFound
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.game import solver
from sapwood.game.dimensions import NETHER
from sapwood.game.mobs import MOBS
from sapwood.game.nature import HAUNTS
from sapwood.trees import Failed, Script

_MOST_EMPTY_KILLS = 12
_FIGHTING_FIT, _LONGEST_REST = 17, 600
_LURKING, _PACE = 30, 2.5  # seconds, and blocks a second over rough ground


class Hunt(Source):
    kind = "hunt"

    def ways(self, version: str) -> list[solver.Gathering]:
        return solver.gatherings(self.kind)

    def near(self, ctx: Context) -> dict[str, float]:
        """What has a haunt that it knows of."""
        here = ctx.me.position
        known = {name: ctx.land.sites.nearest(haunts[-1], here) for name, haunts in HAUNTS.items()}
        return {name: _LURKING + math.dist(site, here) / _PACE for name, site in known.items() if site}

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        names, item = step.sources, step.item
        empty = 0
        while (had := ctx.inventory[item]) < total:
            yield from return_to_pen(ctx, names)
            if ctx.me.health < _FIGHTING_FIT and ctx.percepts.around and holds_its_ground(ctx):
                yield from hold_out(ctx)
            elif MOBS[names[0]].temper != "animal":
                yield from rest(ctx, _FIGHTING_FIT, _LONGEST_REST)
            try:
                yield from loot(ctx, (yield from kill_next(ctx, names)))
            except Failed as failure:
                if isinstance(failure, Impossible) or ctx.senses.dimension != NETHER:
                    raise
                raise NotFound(names) from None  # Many are out of reach there, and more will come.
            empty = 0 if ctx.inventory[item] > had else empty + 1
            if empty >= _MOST_EMPTY_KILLS:
                raise Failed(f"none of them drops any {spoken(item)}")
