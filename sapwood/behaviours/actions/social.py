"""What the reflexes ask before they interrupt work or answer a player."""

from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Look
from sapwood.game.geometry import eyes
from sapwood.mind.tasks import Urgency


def at_leisure(ctx: Context) -> bool:
    """Whether no work that matters would be interrupted. Following someone, or its own goal, can wait."""
    task = ctx.mind.tasks.primary
    if ctx.conscious.branches.current is not None:
        return any(job.skill and job.skill.endless for job in ctx.conscious.in_hand())
    if task is None or task.priority is Urgency.GOAL:
        return True
    return task.planned and ctx.conscious.steps(task)[task.position].endless


def welcome(ctx: Context, player: str | None) -> bool:
    return player is not None and not ctx.mind.relationship(player).distrusted


def face(ctx: Context, name: str) -> None:
    if player := ctx.senses.player(name):
        ctx.start(Look(eyes(player.position)))


def orders(ctx: Context) -> list[object]:
    """The work that someone is waiting for: tasks, planned or not, and a branch of the tree's own."""
    tasks = (task for task in ctx.mind.tasks.pressing if task.physical and not task.paused)
    asked = (task for task in tasks if task.priority is not Urgency.GOAL)
    return [*asked, *filter(None, [ctx.conscious.branches.current])]
