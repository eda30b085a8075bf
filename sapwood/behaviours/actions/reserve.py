"""What it carries for someone else, and so neither eats nor builds with on the way."""

from collections import Counter

from sapwood.behaviours.actions.inventory import portions
from sapwood.behaviours.actions.transfers import ALL
from sapwood.behaviours.context import Context
from sapwood.game.groups import count_held, members


def unpromised(ctx: Context) -> Counter[str]:
    """What is carried, less what its skills have reserved.

    A promise binds only once it could be kept. Until then the bot is still gathering, and makes good any use.
    """
    free = ctx.inventory.counts.copy()
    for step, is_next in ctx.conscious.upcoming():
        for name, owed in step.reserves().items():
            held = count_held(free, name)
            if owed == ALL:  # which means whatever is left by then
                owed = held if is_next else 0
            if held >= owed:
                free.subtract(dict(portions(free.items(), members(name), owed)))
    return +free


def promised(ctx: Context, besides: str) -> dict[str, int]:
    """What must still be held once something else, an item or a group, has been got."""
    bound = ctx.inventory.counts - unpromised(ctx)
    return {item: count for item, count in bound.items() if item not in members(besides)}
