"""What mobs give: by killing them, shearing them, milking them or waiting beside them."""

import math
from collections.abc import Collection

from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.combat import fight
from sapwood.behaviours.skills.fields import spoken
from sapwood.behaviours.skills.handiwork import hold, require
from sapwood.behaviours.skills.labour.drops import collect_drops, lying
from sapwood.behaviours.skills.labour.reaching import close_in
from sapwood.behaviours.skills.labour.seeking import NotFound, quarry
from sapwood.behaviours.skills.labour.trekking import trek
from sapwood.bridge import Entity
from sapwood.bridge.commands import Use
from sapwood.game.geometry import Vec
from sapwood.game.mobs import MOBS
from sapwood.trees import Failed, Script

_MOST_ESCAPES = 4
_MOST_EMPTY_KILLS = 12
_STRIKING_DISTANCE = 8
_LOOT_TICKS = 5
_LAYING_TICKS = 12_500  # a hen lays within ten minutes
_YARD = 24


def kill_next(ctx: Context, names: Collection[str]) -> Script[str]:
    """Kill the nearest mob of these names, and return its name. One that gets away is left for another."""
    trouble = ""
    for _ in range(_MOST_ESCAPES):
        prey = _nearest(ctx, names)
        try:
            if math.dist(prey.position, ctx.me.position) > _STRIKING_DISTANCE:
                yield from _walk_up(ctx, prey, _STRIKING_DISTANCE)
            yield from fight(ctx, prey.id)
        except Failed as failure:
            trouble = str(failure)
            ctx.fieldwork.blame(prey.id)
        else:
            ctx.fieldwork.blame(prey.id)  # a server shows the dead for a second more
            return prey.name
    raise Failed(trouble)


def loot(ctx: Context, mob: str) -> Script:
    """Pick up what a mob has just dropped."""
    yield from ctx.wait(_LOOT_TICKS)
    yield from collect_drops(ctx, [drop.item for drop in MOBS[mob].drops], within=12)


def hunt_for(ctx: Context, names: Collection[str], item: str, total: int) -> Script:
    """Kill mobs of these names until `total` of an item are held."""
    empty = 0
    while (had := ctx.inventory[item]) < total:
        yield from loot(ctx, (yield from kill_next(ctx, names)))
        empty = 0 if ctx.inventory[item] > had else empty + 1
        if empty >= _MOST_EMPTY_KILLS:
            raise Failed(f"none of them drops any {spoken(item)}")


def tend(ctx: Context, names: Collection[str], tool: str, item: str, total: int) -> Script:
    """Use shears or a bucket on animals until `total` of an item are held."""
    while (had := ctx.inventory[item]) < total:
        animal = _nearest(ctx, names, woolly=tool == "shears")
        ctx.fieldwork.blame(animal.id, 0.25)
        yield from hold(ctx, tool)
        try:
            yield from _walk_up(ctx, animal, 2)
            yield from hold(ctx, tool)
            require((yield from ctx.do(Use(animal.id))), f"get at the {spoken(animal.name)}")
        except Failed:
            continue
        yield from ctx.wait(_LOOT_TICKS)
        yield from collect_drops(ctx, [item])
        if ctx.inventory[item] > had:
            ctx.fieldwork.blame(animal.id, -0.25)


def wait_for_eggs(ctx: Context, names: Collection[str], item: str, total: int) -> Script:
    """Stay by some hens until `total` of what they lay are held."""
    while ctx.inventory[item] < total:
        hen, since = _nearest(ctx, names), ctx.senses.tick
        while not lying(ctx, [item], _YARD):
            if ctx.senses.tick - since > _LAYING_TICKS:
                raise Failed(f"no {spoken(item)} was laid")
            yield from _walk_up(ctx, hen, _YARD / 3)
            yield from ctx.wait(100)
        yield from collect_drops(ctx, [item], _YARD)


def _nearest(ctx: Context, names: Collection[str], woolly: bool = False) -> Entity:
    for mob in quarry(ctx, names):
        if not (woolly and mob.sheared):
            return mob
    raise NotFound(names)


def _walk_up(ctx: Context, mob: Entity, distance: float) -> Script:
    def locate() -> Vec | None:
        now = ctx.senses.entity(mob.id)
        return now.position if now else None

    if not (yield from close_in(ctx, locate, trek, distance)):
        raise Failed(f"I lost sight of the {spoken(mob.name)}")
