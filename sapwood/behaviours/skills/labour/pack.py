"""Room in the inventory. Only junk is ever thrown away to make it."""

from collections import Counter
from collections.abc import Collection, Iterable

from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.bridge import Failure, Inventory
from sapwood.bridge.commands import Toss, Transfer
from sapwood.game.geometry import SIDES, Vec, beside, centre, eyes, feet_cell, shift
from sapwood.game.groups import count_held
from sapwood.game.items import ITEMS
from sapwood.game.sight import can_see
from sapwood.game.tags import words
from sapwood.trees import Script

JUNK = words(
    "poisonous_potato spider_eye rotten_flesh gravel tuff granite diorite andesite netherrack dirt "
    "wheat_seeds beetroot_seeds cobbled_deepslate cobblestone"
)
"""What may be thrown away when the inventory is full, least missed first."""

_THROW = 3  # blocks
_LAG_TICKS = 10


def held(ctx: Context, name: str) -> int:
    """How many of an item, or of any item of a group, the body has."""
    return count_held(ctx.inventory.counts, name)


def stock(ctx: Context) -> Counter[str]:
    """What is held, less any item of a newer game or a mod, of which the rules know nothing."""
    return Counter({item: count for item, count in ctx.inventory.counts.items() if item in ITEMS})


def stack_size(item: str) -> int:
    return ITEMS[item].stack_size if item in ITEMS else 1


def room_for(inventory: Inventory, item: str) -> int:
    """How many more of an item would fit."""
    size = stack_size(item)
    topping_up = sum(size - stack.count for stack in inventory.slots if stack and stack.item == item)
    return inventory.free * size + topping_up


def portions(counts: Iterable[tuple[str, int]], among: Collection[str], total: int) -> list[tuple[str, int]]:
    """Up to `total` in all of the items `among` some counts, the most plentiful first."""
    taken = []
    for item, count in sorted((pair for pair in counts if pair[0] in among), key=lambda pair: -pair[1]):
        if (share := min(count, total)) > 0:
            taken.append((item, share))
            total -= share
    return taken


def make_room(ctx: Context, item: str, count: int = 1, keep: Collection[str] = ()) -> Script:
    """Throw junk away until `count` more of an item fit. What the work needs, or `keep` names, is no junk."""
    while room_for(ctx.inventory, item) < count:
        spared = {item, *keep, *ctx.fieldwork.needed}
        stacks = [stack for stack in ctx.inventory.slots if stack and stack.item not in spared]
        junk = min(
            (stack for stack in stacks if stack.item in JUNK),
            key=lambda stack: (JUNK.index(stack.item), stack.count),
            default=None,
        )
        if junk is None or not (yield from ctx.do(Toss(junk.item, junk.count, aside(ctx)))).ok:
            raise Impossible("my inventory is full, and I only throw away junk")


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


def await_count(ctx: Context, item: str, total: int) -> Script[bool]:
    """Give a server a moment to show `total` of an item in the inventory, and say whether it did."""
    for _ in range(_LAG_TICKS):
        if ctx.inventory[item] >= total:
            return True
        yield None
    return False


def moved(ctx: Context, job: Job) -> Script[int]:
    """How many items `move` has moved for a job, with any that were on their way when it was interrupted."""
    if "moving" in job.notes:
        yield from ctx.wait(_LAG_TICKS)
        _settle(ctx, job)
    return int(job.notes.get("moved", 0))


def move(ctx: Context, job: Job, command: Toss | Transfer, total: int) -> Script[int]:
    """Throw or transfer items toward a job's `total`, and return how many really went.

    The attempt is saved before it is made, so that no interruption or restart can make it happen twice.
    """
    inward = isinstance(command, Transfer) and command.to == "inventory"
    before = job.notes.setdefault("moved", 0)
    job.notes["moving"] = [command.item, ctx.inventory[command.item], command.count, inward]
    job.progress(before, total, f"moving {command.item}")
    if (yield from ctx.do(command)).failure is Failure.LOST:
        yield from ctx.wait(_LAG_TICKS)
    _settle(ctx, job)
    job.progress(job.notes["moved"], total)
    return int(job.notes["moved"] - before)


def _settle(ctx: Context, job: Job) -> None:
    item, had, most, inward = job.notes.pop("moving")
    change = ctx.inventory[item] - had
    job.notes["moved"] += max(0, min(most, change if inward else -change))
