"""The dragon fight: first the crystals, and then blows from inside the fountain each time that it perches.

The fountain's bowl is the one place near a perched dragon that its wings and its breath do not reach.
"""

import math

from sapwood.behaviours.actions.endgame.breath import costs_of_fumes, fumes
from sapwood.behaviours.actions.endgame.crystals import INLAND, crystals, destroy
from sapwood.behaviours.actions.endgame.portals import fountain, go_to_the_fountain, is_lit
from sapwood.behaviours.actions.fight.archery import arrows, clear_shot, shoot_at
from sapwood.behaviours.actions.fight.duel import best_weapon, blow
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.legs import Spot
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.move.trek import come_up
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.bridge.commands import Attack
from sapwood.game.end import BOWL_RADIUS, DRAGON, PERCHED, bowl, dragon_parts
from sapwood.game.geometry import SIDES, TICKS_PER_SECOND, Pos, Vec, beside, eyes, standing_in
from sapwood.game.mobs import MOBS
from sapwood.game.routing import AnyOf, At
from sapwood.game.sight import can_reach_entity
from sapwood.trees import Failed, Script, phase, until

_COMING_DOWN = frozenset({"approaching", "landing"})
_RING = 12, 17  # It waits so far from the fountain, that a fireball's cloud does not fill the bowl.
_BOWSHOT = 48
_FIT = 12  # the health with which it goes under the dragon
_UNSEEN_TICKS = 120 * TICKS_PER_SECOND
_GOES_A_CRYSTAL = 12


def dragon_in_view(ctx: Context) -> Entity | None:
    return next((entity for entity in ctx.senses.entities if entity.name == DRAGON), None)


def fight_the_dragon(ctx: Context, job: Job) -> Script:
    """Until the fountain is lit."""
    seen, goes = ctx.tick, dict[int, int]()
    while not is_lit(ctx):
        if is_underground(ctx):
            yield from come_up(ctx)
        elif math.hypot(*ctx.me.position[::2]) > INLAND + 2:
            yield from go_to_the_fountain(ctx)
        elif standing := crystals(ctx):
            job.progress(note=f"{len(standing)} crystals left")
            crystal = min(standing, key=lambda each: goes.get(each.id, 0) // 2)
            goes[crystal.id] = goes.get(crystal.id, 0) + 1
            if goes[crystal.id] > _GOES_A_CRYSTAL:
                raise Failed("I cannot destroy one of the crystals")
            yield from destroy(ctx, job, crystal)
            seen = ctx.tick
        elif (foot := fountain(ctx)) is None or math.hypot(*ctx.me.position[::2]) > 2 * _RING[1]:
            yield from go_to_the_fountain(ctx)
        elif dragon := dragon_in_view(ctx):
            full = int(MOBS[DRAGON].health)
            job.progress(full - int(full if dragon.health is None else dragon.health), full, "fighting")
            if _is_within_reach_soon(ctx, foot):
                yield from phase("strike from the fountain", _strike(ctx, foot))
            else:
                yield from phase("wait for it to land", _wait(ctx, foot))
            seen = ctx.tick
        if ctx.tick > seen + _UNSEEN_TICKS:
            raise Failed("I can find no dragon here")
        yield None


def _is_within_reach_soon(ctx: Context, foot: Pos) -> bool:
    """Once it has perched, its wings would throw whoever came from outside."""
    dragon, is_inside = dragon_in_view(ctx), math.dist(ctx.me.position[::2], (0.5, 0.5)) < BOWL_RADIUS
    if (
        dragon is None
        or dragon.health == 0
        or any(each.covers(standing_in(foot), 1.5) for each in fumes(ctx))
    ):
        return False
    if is_inside:
        is_overhead = dragon.phase == "taking_off"
        return is_overhead or dragon.phase in PERCHED or dragon.phase in _COMING_DOWN
    return ctx.me.health >= _FIT and (dragon.phase in _COMING_DOWN or dragon.phase == "hovering")


def _strike(ctx: Context, foot: Pos) -> Script:
    def is_over() -> bool:
        return not _is_within_reach_soon(ctx, foot)

    cells = bowl(foot)
    if standpoint(ctx) not in cells:
        by_the_column = AnyOf(*(At(beside(foot, side)) for side in SIDES))
        yield from travel(ctx, by_the_column, sprint=True, avoid=costs_of_fumes(ctx), until=is_over)
    weapon = best_weapon(ctx.inventory)
    yield from hold(ctx, weapon)
    while not is_over() and standpoint(ctx) in cells:
        yield from until(ctx.wait(blow(weapon)[1]), is_over)
        dragon = dragon_in_view(ctx)
        if dragon and (part := _part_in_reach(ctx, dragon, ctx.me.position)) is not None:
            ctx.start(Attack(part))
        elif dragon and dragon.phase in PERCHED:  # The column may hide it from one side.
            better = [At(pos) for pos in cells if _part_in_reach(ctx, dragon, standing_in(pos))]
            if better:
                yield from travel(ctx, AnyOf(*better), alter=False, until=is_over)
        yield None


def _part_in_reach(ctx: Context, dragon: Entity, feet: Vec) -> int | None:
    """The id of the head if that can be hit, since it takes four times the damage, or else of any part."""
    for offset, part in enumerate(dragon_parts(dragon.position, dragon.yaw, dragon.phase), 1):
        if can_reach_entity(ctx.terrain, eyes(feet), part.position, part.width, part.height):
            return dragon.id + offset
    return None


def _wait(ctx: Context, foot: Pos) -> Script:
    """A second or so of keeping its distance, or one arrow."""
    clouds, dragon = fumes(ctx), dragon_in_view(ctx)

    def suits(pos: Pos) -> bool:
        feet = standing_in(pos)
        on_the_ground = ctx.terrain.name((pos[0], pos[1] - 1, pos[2])) == "end_stone"
        in_the_ring = _RING[0] <= math.hypot(feet[0], feet[2]) <= _RING[1]
        return on_the_ground and in_the_ring and not any(each.covers(feet, 2.5) for each in clouds)

    def is_time() -> bool:
        return _is_within_reach_soon(ctx, foot)

    if not suits(standpoint(ctx)):
        yield from travel(ctx, Spot("a place to wait", suits), avoid=costs_of_fumes(ctx), until=is_time)
    elif dragon and _is_worth_an_arrow(ctx, dragon):
        yield from until(shoot_at(ctx, dragon.id), is_time)
    else:
        yield from until(ctx.wait(TICKS_PER_SECOND), is_time)


def _is_worth_an_arrow(ctx: Context, dragon: Entity) -> bool:
    in_flight = (
        dragon.phase in ("circling", "strafing") and math.dist(dragon.position, ctx.me.position) < _BOWSHOT
    )
    return bool(in_flight and arrows(ctx) and clear_shot(ctx, dragon))
