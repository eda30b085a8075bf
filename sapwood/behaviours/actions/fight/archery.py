"""Shooting with a bow: ahead of what moves, and never past anyone who must not be hit."""

import math

from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.reserve import unpromised
from sapwood.behaviours.actions.results import require
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.bridge.commands import Look, Shoot
from sapwood.game.ballistics import ARROWS, BOW, Arc, arc_to, box_at, entry, hits, impact, muzzle
from sapwood.game.blocks import Box
from sapwood.game.end import DRAGON, PERCHED, dragon_parts
from sapwood.game.geometry import Vec
from sapwood.game.mobs import MOBS, extent
from sapwood.trees import Script, script

ARROW_PROOF = ("enderman", "breeze")
_WORTH_AN_ARROW = {"ghast": 0, "blaze": 4, "phantom": 6, "creeper": 7}
"""The mobs that are better shot than met, each from so far off."""
_ELBOW_ROOM = 6  # A zombie that is nearer would arrive before the bow is drawn.
_ARMS_LENGTH = 2
_BERTH, _OVERSHOOT = 0.8, 8
_HEIGHTS = 0.55, 0.85


def arrows(ctx: Context) -> int:
    """How many shots it has."""
    return sum(ctx.inventory[arrow] for arrow in ARROWS) if "bow" in ctx.inventory else 0


def spare_arrows(ctx: Context) -> bool:
    """Whether it has a shot that the work in hand does not need."""
    return "bow" in ctx.inventory and not unpromised(ctx).keys().isdisjoint(ARROWS)


def is_better_shot(ctx: Context, target: Entity, *, at_any_range: bool = False) -> bool:
    """Whether a fight had best go on with the bow."""
    if "bow" not in ctx.inventory or target.name in ARROW_PROOF:
        return False
    nearest = _WORTH_AN_ARROW.get(target.name, _ARMS_LENGTH if at_any_range else math.inf)
    return (
        math.dist(ctx.me.position, target.position) > nearest
        and not any(
            threat.distance < _ELBOW_ROOM and threat.entity.id != target.id for threat in ctx.percepts.threats
        )
        and spare_arrows(ctx)
        and clear_shot(ctx, target) is not None
    )


def clear_shot(ctx: Context, target: Entity, mark: Vec | None = None) -> Arc | None:
    """An arc that meets an entity, at `mark` if that is given, with no block and no bystander in its way."""
    feet, width, height = _bulk(target)
    flies = target.name not in MOBS or MOBS[target.name].moves == "flies"
    drift = target.velocity if flies else (target.velocity[0], 0.0, target.velocity[2])
    for point in [mark] if mark else [(feet[0], feet[1] + height * share, feet[2]) for share in _HEIGHTS]:
        if arc := arc_to(muzzle(ctx.me.position), point, BOW, drift):
            x, y, z = (at + speed * arc.ticks for at, speed in zip(feet, drift, strict=True))
            if hits(ctx.terrain, arc, box_at((x, y, z), width, height)) and not _endangers(ctx, arc, target):
                return arc
    return None


@script
def shoot_at(ctx: Context, entity_id: int, mark: Vec | None = None) -> Script[float | None]:
    """Draw, follow an entity with the aim, and loose. Says how many ticks the arrow will take.

    If the shot is not clear, or ceases to be, the bow is lowered, and it says None.
    """

    def aim() -> Arc | None:
        target = ctx.senses.entity(entity_id)
        beyond_harm = target is None or target.health == 0 or target.phase in PERCHED
        return None if target is None or beyond_harm else clear_shot(ctx, target, mark)

    yield from hold(ctx, "bow")
    if (arc := aim()) is None:
        return None
    shot = ctx.start(Shoot(arc.toward))
    try:
        while True:
            yield None
            if result := ctx.result(shot):
                require(result, "shoot")
                return arc.ticks
            if (latest := aim()) is None:
                return None
            if latest != arc:
                ctx.start(Look((arc := latest).toward))
    finally:
        ctx.cancel(shot)


def _bulk(entity: Entity) -> tuple[Vec, float, float]:
    if entity.name == DRAGON:
        return next(
            part[1:]
            for part in dragon_parts(entity.position, entity.yaw, entity.phase)
            if part.name == "body"
        )
    return entity.position, *extent(entity.name, entity.size, entity.baby)


def _endangers(ctx: Context, arc: Arc, target: Entity) -> bool:
    """Whether the arrow, should it miss and fly on, passes close by anyone but the enemy."""
    reach = math.dist(arc.start, target.position) + _OVERSHOOT * BOW.speed
    boxes: list[Box] = [
        box_at(other.position, *extent(other.name, other.size, other.baby), _BERTH)
        for other in ctx.senses.entities
        if _is_a_bystander(ctx, other, target) and math.dist(arc.start, other.position) < reach
    ]
    for start, end in arc._replace(ticks=arc.ticks + _OVERSHOOT).steps() if boxes else ():
        if any(entry(box, start, end) is not None for box in boxes):
            return True
        if impact(ctx.terrain, start, end) is not None:
            break
    return False


def _is_a_bystander(ctx: Context, other: Entity, target: Entity) -> bool:
    if other.id == target.id or not (other.kind == "player" or other.name in MOBS):
        return False
    fair_game = other.kind == "hostile" or other.name == target.name or other.name in ARROW_PROOF
    return not (fair_game and ctx.conduct.may_attack(other))
