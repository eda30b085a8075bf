"""What is held, and room for more. Only junk is ever thrown away to make it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import partial

from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Inventory
from sapwood.bridge.commands import Equip, Slot, Toss
from sapwood.bridge.senses import Stack
from sapwood.game.geometry import SIDES, Vec, beside, centre, eyes, feet_cell, shift
from sapwood.game.groups import count_held, members
from sapwood.game.items import ITEMS
from sapwood.game.nature import GROUND, PLANTS
from sapwood.game.sight import can_see
from sapwood.game.stacks import Held, item_of, tally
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
_HANDFUL = 8
_REFILLS = 4
WORN: tuple[Slot, ...] = ("offhand", "head", "chest", "legs", "feet")


def held(ctx: Context, name: str) -> int:
    """How many of an item, or of any item of a group, the body has."""
    return count_held(ctx.inventory.counts, name)


def holds(ctx: Context, name: str, count: int) -> bool:
    return held(ctx, name) >= count


def stock(ctx: Context) -> Counter[str]:
    """What is held, less any item of a newer game or a mod, of which the rules know nothing."""
    return Counter({item: count for item, count in ctx.inventory.counts.items() if item in ITEMS})


def stack_size(item: str) -> int:
    return ITEMS[item].stack_size if item in ITEMS else 1


def handful(name: str) -> int:
    """How many "some" of an item or a group are."""
    return _HANDFUL if stack_size(members(name)[0]) > 1 else 2


def room_for(inventory: Inventory, item: str) -> int:
    """How many more of an item would fit."""
    return fits(inventory.slots, item)


def fits(slots: Sequence[Stack | None], item: str) -> int:
    """How many more of an item some slots would take."""
    size = stack_size(item)
    alike = (stack for stack in slots if stack and stack.item == item and not stack.special)
    return slots.count(None) * size + sum(size - stack.count for stack in alike)


def portions(counts: Iterable[tuple[str, int]], among: Collection[str], total: int) -> list[tuple[str, int]]:
    """Up to `total` in all of the items `among` some counts, the most plentiful first."""
    taken = []
    for item, count in sorted((pair for pair in counts if pair[0] in among), key=lambda pair: -pair[1]):
        if (share := min(count, total)) > 0:
            taken.append((item, share))
            total -= share
    return taken


def to_part_with(inventory: Inventory, among: Collection[str], total: int) -> list[tuple[str, int]]:
    """As `portions` of what is held, with every plain item before any enchanted or named one."""
    plain = portions(inventory.plain.items(), among, total)
    return plain + portions(tally(inventory.special).items(), among, total - sum(n for _, n in plain))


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
            if (refilled := refilled + 1) > _REFILLS:
                raise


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


def take_off(ctx: Context, wanted: Mapping[str, int]) -> Script:
    """Move worn items to the carried slots, as far as those lack so many. No chest takes from the body."""
    for slot in WORN:
        stack = getattr(ctx.inventory.equipment, slot)
        if stack and tally(ctx.inventory.slots)[stack.item] < wanted.get(stack.item, 0):
            yield from hold(ctx, None, slot)


@script
def hold(ctx: Context, item: Held, slot: Slot = "hand") -> Script:
    """Have in a slot one like a stack, or an item (a plain one if there is one), or nothing."""
    name, like = item_of(item), item if isinstance(item, Stack) and item.special else None

    def is_there() -> bool:
        there: Stack | None = getattr(ctx.inventory.equipment, slot)
        if there is None or there.item != name:
            return there is None and name is None
        return there.is_like(like) if like else not (there.special and name in ctx.inventory.plain)

    if not is_there():
        deed = f"take up the {spoken(name)}" if name else "put it away"
        require((yield from ctx.do(Equip(name, slot, like))), deed)
        yield from confirm(is_there, deed)
