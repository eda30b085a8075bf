"""What it carries for someone else, and so neither eats nor builds with; and what it keeps for itself."""

from collections import Counter
from collections.abc import Iterable

from sapwood.behaviours.actions.inventory import handful, portions
from sapwood.behaviours.actions.transfers import ALL, SOME
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.game.groups import count_held, members
from sapwood.game.items import ITEMS


def unpromised(ctx: Context) -> Counter[str]:
    """What is carried, less what its skills have reserved.

    A promise binds only once it could be kept. Until then the bot is still gathering, and makes good any use.
    """
    return _left_by(ctx, ctx.conscious.upcoming())


def promised(ctx: Context, *besides: str) -> dict[str, int]:
    """What must still be held once other items or groups have been got."""
    bound = ctx.inventory.counts - unpromised(ctx)
    sought = {item for name in besides for item in members(name)}
    return {item: count for item, count in bound.items() if item not in sought}


def owed_later(ctx: Context, job: Job, name: str) -> int:
    """How many of an item are held for the steps after this one, which will not get them for themselves."""
    items, later = set(members(name)), []
    for step in job.after:
        if any(items.intersection(members(gain)) for gain in step.gains()):
            break
        later.append((step, False))
    return count_held(ctx.inventory.counts - _left_by(ctx, later), name) if later else 0


def own_kit(ctx: Context, name: str) -> int:
    """How many of an item it would miss: what it wears, its best tool of a kind, and what is special."""
    inventory = ctx.inventory
    worn = [stack for stack in (*inventory.equipment.armour, inventory.equipment.offhand) if stack]
    kept = Counter(stack.item for stack in worn if _wears_out(stack.item))
    kept |= Counter(item for item in inventory.counts if _is_best_tool(ctx, item))
    return count_held(kept | (inventory.counts - inventory.plain), name)


def _wears_out(item: str) -> bool:
    return item in ITEMS and ITEMS[item].durability > 0


def _is_best_tool(ctx: Context, item: str) -> bool:
    if not _wears_out(item) or ITEMS[item].armour:
        return False
    kind = item.rpartition("_")[2]
    alike = (other for other in ctx.inventory.counts if other.rpartition("_")[2] == kind and other in ITEMS)
    return item == max(alike, key=lambda other: ITEMS[other].durability)


def _left_by(ctx: Context, steps: Iterable[tuple[Step, bool]]) -> Counter[str]:
    free = ctx.inventory.counts.copy()
    for step, is_next in steps:
        for name, owed in step.reserves().items():
            held = count_held(free, name)
            if owed == ALL:  # which means whatever is left by then
                owed = held if is_next else 0
            elif owed == SOME:
                owed = min(held, handful(name))
            elif is_next and ctx.conscious.sharing.taking_part:  # The rest is with its team-mates.
                owed = min(held, owed, ctx.earmarks.load or held)
            if held >= owed:
                free.subtract(dict(portions(free.items(), members(name), owed)))
    return +free
