"""What it carries for someone else, and so neither eats nor builds with on the way."""

from collections import Counter

from sapwood.behaviours.conscious.step import TAG
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import ALL
from sapwood.behaviours.skills.labour.pack import portions
from sapwood.game.groups import GROUPS, count_held, members
from sapwood.game.items import ITEMS

_PARTING = frozenset({"give", "bring", "deposit", "drop", "place"})


def unpromised(ctx: Context) -> Counter[str]:
    """What is carried, less what open tasks have yet to part with.

    A promise binds only once it could be kept. Until then the bot is still gathering, and makes good any use.
    """
    free = ctx.inventory.counts.copy()
    for task in ctx.mind.tasks.open:
        for ahead, step in enumerate(task.steps[task.position :]):
            name, owed = str(step.get("item")), step.get("count") or 1
            if step[TAG] not in _PARTING or not (name in ITEMS or name in GROUPS):
                continue
            held = count_held(free, name)
            if owed == ALL:  # which means whatever is left by then
                owed = 0 if ahead else held
            if held >= owed:
                free.subtract(dict(portions(free.items(), members(name), owed)))
    return +free


def promised(ctx: Context, besides: str) -> dict[str, int]:
    """What must still be held once something else, an item or a group, has been got."""
    bound = ctx.inventory.counts - unpromised(ctx)
    return {item: count for item, count in bound.items() if item not in members(besides)}
