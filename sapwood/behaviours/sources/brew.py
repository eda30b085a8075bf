"""Brewing. A loaded stand is remembered, so that what is in it outlasts any interruption."""

import math

from sapwood.behaviours.actions.containers import opened, shut
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.stations import set_up, standing
from sapwood.behaviours.actions.windows import load, unload, window_of
from sapwood.behaviours.conscious.plans.saving import save_notes
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.game import solver
from sapwood.game.geometry import Pos
from sapwood.game.potions import BOTTLES, BREW_TICKS, BREWING, BREWING_FUEL, FUELLED, STAND
from sapwood.game.recipes import Recipe
from sapwood.game.routing import Reach
from sapwood.trees import Failed, Script

_PATIENCE = BREW_TICKS * 2
_WORTH_GOING_BACK = 200  # blocks


class Brewing(Source):
    kind = "brew"

    def ways(self, version: str) -> list[Recipe]:
        return [
            Recipe(potion, bottles, (*[(base,)] * bottles, (ingredient,)), kind="brew")
            for (base, ingredient), potion in BREWING.items()
            for bottles in range(1, BOTTLES + 1)
        ]

    def ready(self, ctx: Context) -> list[str]:
        if (stand := _known_stand(ctx)) is None:
            return []
        return [STAND, FUELLED] if stand == ctx.land.stations.fuelled_stand else [STAND]

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        assert step.recipe is not None
        (base,), *_, (ingredient,) = step.recipe.cells
        if (known := _known_stand(ctx)) and not standing(ctx, STAND):
            try:
                yield from trek(ctx, Reach(known))
            except Failed:
                ctx.land.failures.blame(known)
                raise
        pos = yield from set_up(ctx, STAND, keep=True)  # Breaking it would waste the rest of its fuel.
        for _ in range(step.times):
            window = yield from opened(ctx, pos)
            if any(window.slots[:-1]):
                ctx.land.failures.blame(pos)
                yield from shut(ctx)
                raise Failed("someone else is using the brewing stand")
            if not window.fuel:
                ctx.land.stations.fuelled_stand = None
                yield from load(ctx, "fuel", BREWING_FUEL)
            stations = ctx.land.stations
            stations.last_stand = stations.loaded_stand = stations.fuelled_stand = pos
            yield from save_notes(ctx.mind)  # or a crash would leave the load there
            yield from load(ctx, "bottle", base, step.recipe.count)
            yield from load(ctx, "ingredient", ingredient)
            yield from _empty_when_done(ctx, pos)
        yield from shut(ctx)

    def finish(self, ctx: Context) -> Script:
        """Go back for whatever it left in a stand. If that cannot be done, it is written off."""
        if (pos := ctx.land.stations.loaded_stand) is None:
            return
        try:
            gone = ctx.terrain.knows(pos) and ctx.terrain.name(pos) != STAND
            if not gone and math.dist(pos, ctx.me.position) <= _WORTH_GOING_BACK:
                yield from opened(ctx, pos)
                yield from _empty_when_done(ctx, pos)
                yield from shut(ctx)
        except Failed as failure:
            ctx.journal.note("step", f"left the brewing stand: {failure}")
        ctx.land.stations.loaded_stand = None


def _known_stand(ctx: Context) -> Pos | None:
    """One that is near, or else the last that it used, as the ingredients may have led it far from that."""
    last = ctx.land.stations.last_stand
    if (near := standing(ctx, STAND)) or last is None or ctx.land.failures.shuns(last):
        return near
    is_gone = ctx.terrain.knows(last) and ctx.terrain.name(last) != STAND
    return None if is_gone or math.dist(last, ctx.me.position) > _WORTH_GOING_BACK else last


def _empty_when_done(ctx: Context, pos: Pos) -> Script:
    for _ in range(_PATIENCE):
        window = window_of(ctx, "brewing")
        bottle, ingredient = window.slot("bottle"), window.slot("ingredient")
        if not (bottle and ingredient and (bottle.item, ingredient.item) in BREWING):
            break
        yield None
    for stack in filter(None, window_of(ctx, "brewing").slots[:-1]):
        yield from make_room(ctx, stack.item)
        yield from opened(ctx, pos)
        yield from unload(ctx, stack.item, stack.count)
    ctx.land.stations.loaded_stand = None
    if not window_of(ctx, "brewing").fuel:
        ctx.land.stations.fuelled_stand = None
