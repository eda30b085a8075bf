"""Going after a mob, to kill it or to use something on it."""

import math
from collections.abc import Collection

from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.fight.duel import fight
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.reach import close_in
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.results import require
from sapwood.behaviours.actions.search import NotFound, quarry
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Entity
from sapwood.bridge.commands import Use
from sapwood.game.geometry import Vec
from sapwood.game.mobs import MOBS
from sapwood.game.routing import Toward
from sapwood.game.routing.brinks import ground_under
from sapwood.trees import Failed, Script, script

_MOST_ESCAPES = 4
_STRIKING_DISTANCE = 8
_LOOT_TICKS = 5


@script
def kill_next(ctx: Context, names: Collection[str]) -> Script[str]:
    """Kill the nearest mob of these names, and return its name. One that gets away is left for another."""
    trouble = ""
    for _ in range(_MOST_ESCAPES):
        prey = nearest_mob(ctx, names)
        try:
            with ctx.team.claiming() as claim:
                claim(prey.id)
                if math.dist(prey.position, ctx.me.position) > _STRIKING_DISTANCE:
                    yield from walk_up(ctx, prey, _STRIKING_DISTANCE)
                yield from fight(ctx, prey.id)
        except Failed as failure:
            trouble = str(failure)
            ctx.land.failures.blame(prey.id)
        else:
            ctx.land.failures.blame(prey.id)  # a server shows the dead for a second more
            return prey.name
    raise Failed(trouble)


def return_to_pen(ctx: Context, names: Collection[str]) -> Script:
    """With none of these mobs in view, go and see what its own pen has, before any search for wild ones."""
    for pen in ctx.land.farms.pens(ctx.me.position):
        if pen.mob in names and not ctx.land.failures.shuns(pen) and not any(quarry(ctx, names, penned=True)):
            yield from trek(ctx, Toward(*pen.porch[::2], _STRIKING_DISTANCE))
        if pen.mob in names and math.dist(pen.porch, ctx.me.position) <= 2 * _STRIKING_DISTANCE:
            ctx.land.failures.blame(pen)  # so that a search does not keep turning back to it


def loot(ctx: Context, mob: str) -> Script:
    """Pick up what a mob has just dropped."""
    yield from ctx.wait(_LOOT_TICKS)
    yield from collect_drops(ctx, [drop.item for drop in MOBS[mob].drops], within=12)


def tend(ctx: Context, names: Collection[str], tool: str, item: str, total: int) -> Script:
    """Use shears or a bucket on animals until `total` of an item are held.

    That does them no harm, so an order for the item points at penned ones too.
    """
    while (had := ctx.inventory[item]) < total:
        yield from return_to_pen(ctx, names)
        animal = nearest_mob(ctx, names, woolly=tool == "shears", penned=ctx.claims.is_permitted(item))
        ctx.land.failures.blame(animal.id, 0.25)
        yield from hold(ctx, tool)
        try:
            yield from ctx.team.in_turn(animal.id, walk_up(ctx, animal, 2))
            yield from hold(ctx, tool)
            require((yield from ctx.do(Use(animal.id))), f"get at the {spoken(animal.name)}")
        except Failed:
            continue
        yield from ctx.wait(_LOOT_TICKS)
        yield from collect_drops(ctx, [item])
        if ctx.inventory[item] > had:
            ctx.land.failures.blame(animal.id, -0.25)


def use_on_mob(ctx: Context, item: str | None, mob: Entity) -> Script:
    """Go up to a mob and right-click it with an item, or with an empty hand."""
    yield from walk_up(ctx, mob, 2)
    yield from hold(ctx, item)
    require((yield from ctx.do(Use(mob.id))), f"get at the {spoken(mob.name)}")


def nearest_mob(
    ctx: Context, names: Collection[str], woolly: bool = False, *, penned: bool = False
) -> Entity:
    for mob in quarry(ctx, names, penned=penned):
        if not (woolly and mob.sheared):
            return mob
    raise NotFound(names)


def walk_up(ctx: Context, mob: Entity, distance: float) -> Script:
    def locate() -> Vec | None:
        now = ctx.senses.entity(mob.id)
        return ground_under(ctx.terrain, now.position) if now else None

    if not (yield from close_in(ctx, locate, trek, distance)):
        raise Failed(f"I lost sight of the {spoken(mob.name)}")
