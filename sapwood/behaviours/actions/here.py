"""Where a player means by "here"."""

from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.game.geometry import Pos, Vec
from sapwood.game.routing import Ground, Means

_LONGEST_DROP = 32


def where_asker_is(ctx: Context, job: Job) -> Pos:
    """The ground under whoever asked. For someone who is not in the game, the body stands in."""
    if asker := ctx.senses.player(job.requester):
        return footing_under(ctx, asker.position)
    if job.task is not None and job.requester in ctx.senses.players:
        raise Impossible("I cannot see where you are; give me the position as X Y Z")
    return standpoint(ctx)


def footing_under(ctx: Context, position: Vec) -> Pos:
    """The cell that someone stands in, or would come down in if they are flying or falling."""
    ground = Ground(ctx.terrain, Means())
    x, y, z = feet = ground.footing(position)
    return next((pos for drop in range(_LONGEST_DROP) if ground.holds(pos := (x, y - drop, z))), feet)


def was_sent(ctx: Context, job: Job) -> bool:
    """Whether the step before this one was to go somewhere, so that "here" is where the body has got to."""
    task = job.task
    return (
        task is not None and task.position > 0 and ctx.conscious.steps(task)[task.position - 1].verb == "goto"
    )
