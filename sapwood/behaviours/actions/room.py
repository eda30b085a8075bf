"""Making room in a full inventory. Only junk is ever thrown away for it."""

from collections.abc import Collection, Iterable
from functools import partial

from sapwood.behaviours.actions.inventory import room_for
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Toss
from sapwood.bridge.senses import Stack
from sapwood.game.geometry import SIDES, Vec, beside, centre, eyes, feet_cell, shift
from sapwood.game.nature import GROUND, PLANTS
from sapwood.game.routing import Away
from sapwood.game.sight import can_see
from sapwood.game.tags import TAGS, words
from sapwood.trees import Failed, Script, script

JUNK = words(
    "leaf_litter poisonous_potato spider_eye rotten_flesh gravel tuff granite diorite andesite netherrack "
    "dirt wheat_seeds beetroot_seeds cobbled_deepslate cobblestone"
)
"""What may be thrown away when the inventory is full, least missed first."""

_LITTER = frozenset(
    (
        *(name for name in GROUND if not name.endswith(("_ore", "_debris"))),
        *PLANTS,
        *TAGS["saplings"],
        *words("egg feather flint snowball clay_ball pumpkin_seeds raw_copper rabbit_hide"),
    )
)
"""What may go after the junk, if all of it was picked up by the way."""

BALLAST = "ballast"
"""The blackboard's key for a test of which stacks the work in hand would sooner lose than junk."""

_THROW = 3  # blocks
_REFILLS = 4
_OUT_OF_GRASP, _SHAFT = 3, 16  # blocks
_EFFORT = 400


@script
def make_room(ctx: Context, item: str, count: int = 1, keep: Collection[str] = ()) -> Script:
    """Throw junk away until `count` more of an item fit. What the work needs, or `keep` names, is no junk."""
    refilled = 0
    while (room := room_for(ctx.inventory, item)) < count:
        spared = {item, *keep, *ctx.knowledge.needed}
        stacks = [stack for stack in ctx.inventory.slots if stack and stack.item not in spared]
        is_ballast = ctx.blackboard.get(BALLAST)
        ballast = (s for s in ctx.inventory.slots if s and s.item != item and is_ballast and is_ballast(s))
        junk = next(ballast, None) or _least_missed(ctx, stacks)
        if junk and refilled and junk.item in JUNK:  # A throw may come out of a fuller stack than this one.
            junk = max((s for s in ctx.inventory.slots if s and s.is_like(junk)), key=lambda s: s.count)
        if junk is None or not (yield from ctx.do(Toss(junk.item, junk.count, aside(ctx)))).ok:
            raise Impossible("my inventory is full, and I only throw away junk")
        try:
            yield from confirm(partial(_has_more_room, ctx, item, room), "make room")
        except Failed:  # In a tunnel, other rubble lies ready to take the place.
            refilled += 1
            if refilled > 2 * _REFILLS:
                raise
            if refilled == _REFILLS:
                yield from _leave_the_heap(ctx)


def _leave_the_heap(ctx: Context) -> Script:
    """In a closed place, what is thrown falls at the feet. It would follow down a shaft, so go aside."""
    x, y, z = ctx.me.position
    column = ((x, y - depth, z) for depth in range(_SHAFT))
    yield from travel(ctx, Away(column, _OUT_OF_GRASP), effort=_EFFORT)


def _least_missed(ctx: Context, stacks: Iterable[Stack]) -> Stack | None:
    def rank(stack: Stack) -> tuple[int, int]:
        return JUNK.index(stack.item) if stack.item in JUNK else len(JUNK), stack.count

    def is_litter(item: str) -> bool:
        return item in _LITTER and ctx.inventory[item] <= ctx.knowledge.pickups.by_the_way[item]

    junk = (stack for stack in stacks if not stack.special and (stack.item in JUNK or is_litter(stack.item)))
    return min(junk, key=rank, default=None)


def _has_more_room(ctx: Context, item: str, than: int) -> bool:
    return room_for(ctx.inventory, item) > than


def aside(ctx: Context) -> Vec:
    """A point to throw things at: in open air, and away from the drops that the body may be after."""
    eye, head = eyes(ctx.me.position), shift(feet_cell(ctx.me.position), dy=1)
    drops = [entity.position for entity in ctx.senses.entities if entity.kind == "item"]

    def merit(point: Vec) -> tuple[bool, float]:
        gaps = (abs(point[0] - x) + abs(point[2] - z) for x, _, z in drops)
        return can_see(ctx.terrain, eye, point), min(gaps, default=0)

    points = []
    for side in SIDES:
        x, _, z = beside((0, 0, 0), side)
        points.append(centre(shift(head, x * _THROW, 0, z * _THROW)))
    return max(points, key=merit)
