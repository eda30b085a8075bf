"""Picking up what lies on the ground."""

import math
from collections.abc import Callable, Container
from dataclasses import dataclass

from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.game import blocks
from sapwood.game.geometry import Pos, Vec, cell
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, script

NEARBY = 8
_GUARDED = 7  # a drop this close to a threat is left until the threat has gone; blazes never do
_EFFORT = 400  # cells: a drop that takes a longer search is not worth the trip
_FALLING_TICKS = 30
_PICKUP_TICKS = 45  # a thrown stack cannot be picked up for two seconds
_GRASP, _BELOW, _ABOVE = 1.15, 0.3, 2.1  # a little inside the game's pickup box
_SHARE_OF_A_TRY = 0.34


@dataclass(frozen=True)
class Over:
    """Where a player picks up what lies at a point."""

    point: Vec

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return _grasps((pos[0] + 0.5, pos[1], pos[2] + 0.5), self.point)

    def gap(self, pos: Pos) -> float:
        x, y, z = self.point
        climb = max(pos[1] - y, y - pos[1] - _ABOVE, 0)
        return max(0.0, math.hypot(pos[0] + 0.5 - x, pos[2] + 0.5 - z) - _GRASP) + 1.5 * climb

    def __str__(self) -> str:
        return "what was dropped"


def _grasps(feet: Vec, point: Vec) -> bool:
    beside = max(abs(feet[0] - point[0]), abs(feet[2] - point[2])) <= _GRASP
    return beside and -_BELOW <= point[1] - feet[1] <= _ABOVE


def lying(
    ctx: Context, items: Container[str] | None = None, within: float = NEARBY, *, whose: str | None = None
) -> list[Entity]:
    """The drops of some items, or of any, that are safe and worth going for, nearest first.

    Other players' things are left out, or else with `whose` all but one player's.
    """
    here, threats = ctx.me.position, [each for each in ctx.percepts.threats if each.entity.name != "blaze"]
    drops = [
        entity
        for entity in ctx.senses.entities
        if entity.stack is not None
        and entity.kind == "item"
        and (items is None or entity.stack.item in items)
        and math.dist(entity.position, here) <= within
        and not ctx.land.failures.shuns(entity.id)
        and ctx.knowledge.owner_of(entity.id, entity.stack.item) == whose
        and not ctx.knowledge.belongings.is_being_fetched(entity, ctx.senses)
        and not blocks.HARMFUL[ctx.terrain.state(*cell(entity.position))]
        and all(math.dist(threat.entity.position, entity.position) > _GUARDED for threat in threats)
    ]
    return sorted(drops, key=lambda entity: math.dist(entity.position, here))


def lying_count(ctx: Context, items: Container[str], within: float = NEARBY) -> int:
    return sum(drop.stack.count for drop in lying(ctx, items, within) if drop.stack)


@script
def collect_drops(
    ctx: Context,
    items: Container[str] | None = None,
    within: float = NEARBY,
    enough: Callable[[], object] = lambda: False,
    *,
    whose: str | None = None,
) -> Script:
    """Pick up the drops of some items, or of any. To give up on one that is out of reach is no failure."""
    while not enough() and (drops := lying(ctx, items, within, whose=whose)):
        # Blamed beforehand, so that a drop whose every approach ends in flight is given up too.
        ctx.land.failures.blame(drops[0].id, _SHARE_OF_A_TRY)
        try:
            yield from _pick_up(ctx, drops[0])
        except Impossible:
            ctx.land.failures.blame(drops[0].id, -_SHARE_OF_A_TRY)
            raise
        except Failed:
            ctx.land.failures.blame(drops[0].id)


def _pick_up(ctx: Context, drop: Entity) -> Script:
    assert drop.stack is not None
    item, point = drop.stack.item, drop.position
    for _ in range(_FALLING_TICKS):
        yield None
        if (now := ctx.senses.entity(drop.id)) is None:
            return
        settled, point = abs(now.position[1] - point[1]) < 0.02, now.position
        if settled and abs(now.velocity[1]) < 0.1:
            break
    yield from travel(ctx, Over(point), effort=_EFFORT, until=lambda: ctx.senses.entity(drop.id) is None)
    for _ in range(_PICKUP_TICKS):
        if (now := ctx.senses.entity(drop.id)) is None or not _grasps(ctx.me.position, now.position):
            return
        yield from make_room(ctx, item)
        yield None
