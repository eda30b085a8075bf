"""Smelting. A loaded furnace is remembered, so that what is in it outlasts any interruption."""

import math
from collections import Counter
from functools import partial
from typing import Literal

from sapwood.behaviours.actions.containers import opened
from sapwood.behaviours.actions.inventory import holds, room_for, stack_size
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.stations import set_up
from sapwood.behaviours.conscious.plans.saving import save_notes
from sapwood.behaviours.context import Context
from sapwood.behaviours.source import Source
from sapwood.bridge.commands import Close, Transfer
from sapwood.bridge.senses import Stack
from sapwood.game import solver
from sapwood.game.geometry import Pos
from sapwood.game.recipes import SMELT_TICKS, Recipe, all_recipes
from sapwood.trees import Failed, Script

_PATIENCE = SMELT_TICKS + 60
_WORTH_GOING_BACK = 200  # blocks


class Smelt(Source):
    kind = "smelt"

    def ways(self, version: str) -> list[Recipe]:
        return [recipe for recipe in all_recipes(version) if recipe.kind == self.kind]

    def get(self, ctx: Context, step: solver.Operation, total: int) -> Script:
        pos = yield from set_up(ctx, "furnace")
        if any(ctx.inventory[item] < count for item, count in step.uses.items()):
            raise Failed("I am short of fuel or of things to smelt")
        window = yield from opened(ctx, pos)
        if any(window.slots) and not ctx.claims.owns(pos):
            ctx.land.failures.blame(pos)
            yield from ctx.do(Close())
            raise Failed("someone else is using the furnace")
        ctx.land.stations.loaded_furnace = pos
        yield from save_notes(ctx.mind)  # or a crash would leave the load there
        yield from _tend(ctx, Counter(step.ingredients), Counter(step.fuel))

    def finish(self, ctx: Context) -> Script:
        """Go back for whatever it left in a furnace. If that cannot be done, it is written off."""
        pos: Pos | None = ctx.land.stations.loaded_furnace
        if pos is None:
            return
        try:
            gone = ctx.terrain.knows(pos) and ctx.terrain.name(pos) != "furnace"
            if not gone and math.dist(pos, ctx.me.position) <= _WORTH_GOING_BACK:
                yield from opened(ctx, pos)
                yield from _tend(ctx, Counter(), Counter())
        except Failed as failure:
            ctx.journal.note("step", f"left the furnace: {failure}")
        ctx.land.stations.loaded_furnace = None


def _tend(ctx: Context, raws: Counter[str], fuels: Counter[str]) -> Script:
    """Keep the open furnace fed until all is smelted or it goes cold, then empty it."""
    waited = 0
    while waited < _PATIENCE:
        raw, fuel, output = _slots(ctx)
        if output:
            yield from _take(ctx, output)
            waited = 0
        elif not raw and raws:
            yield from _load(ctx, raws, "input")
        elif not raw:
            break
        elif not fuel and fuels:
            yield from _load(ctx, fuels, "fuel")
        else:
            waited += 1
            yield None
    for stack in filter(None, _slots(ctx)):
        yield from _take(ctx, stack)
    ctx.land.stations.loaded_furnace = None
    yield from ctx.do(Close())
    if waited >= _PATIENCE:
        raise Failed("the furnace went cold")


def _slots(ctx: Context) -> tuple[Stack | None, ...]:
    window = ctx.senses.window
    if window is None or window.kind != "furnace":
        raise Failed("the furnace was closed on me")
    return window.slots


def _load(ctx: Context, stock: Counter[str], slot: Literal["input", "fuel"]) -> Script:
    item = next(iter(stock))
    count = min(stock[item], stack_size(item))
    require((yield from ctx.do(Transfer(item, count, slot))), "load the furnace")
    stock -= Counter({item: count})


def _take(ctx: Context, stack: Stack) -> Script:
    if not room_for(ctx.inventory, stack.item) and (window := ctx.senses.window) and window.at:
        yield from make_room(ctx, stack.item)
        yield from opened(ctx, window.at)
    had = ctx.inventory[stack.item]
    require((yield from ctx.do(Transfer(stack.item, stack.count, "inventory"))), "empty the furnace")
    yield from confirm(partial(holds, ctx, stack.item, had + 1), "empty the furnace")
