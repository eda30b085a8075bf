"""What the social reflexes share."""

from sapwood.behaviours.context import Context
from sapwood.mind.tasks import Urgency


def at_leisure(ctx: Context) -> bool:
    """Whether no work that matters would be interrupted. Following someone, or its own goal, can wait."""
    task = ctx.mind.tasks.primary
    if task is None or task.priority is Urgency.GOAL:
        return True
    return task.planned and ctx.conscious.steps(task)[task.position].endless


def welcome(ctx: Context, player: str | None) -> bool:
    return player is not None and not ctx.mind.relationship(player).distrusted
