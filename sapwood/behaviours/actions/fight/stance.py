"""Whether to stand or to run, by order."""

from typing import Literal, cast, get_args

from sapwood.behaviours.actions.fight.duel import PICKED_A_FIGHT
from sapwood.behaviours.context import Context
from sapwood.game.geometry import TICKS_PER_SECOND

Attitude = Literal["fight", "retreat", "auto"]

STANCE = "stance"
"""The blackboard's key for the stance that was ordered."""
LIE_LOW = "lie low"
"""The stance of a skill that, after a retreat, is still part of it."""

_ATTITUDES = get_args(Attitude)
_RESOLVE_TICKS = 30 * TICKS_PER_SECOND


def stance_of(ctx: Context) -> Attitude:
    """The stance in force. An order for one counts at once, as no step runs while a reflex has the body."""
    conscious = ctx.conscious
    running = (job.skill.stance for job in reversed(conscious.in_hand()) if job.skill)
    implied = next((stance for stance in running if stance in _ATTITUDES), None)
    for task in reversed(conscious.tasks.open):
        if task.planned and not task.paused:
            *finished, step = conscious.steps(task)[: task.position + 1]
            if step.stance in _ATTITUDES and (step.instant or task is conscious.tasks.primary):
                return cast(Attitude, step.stance if step.instant else implied or step.stance)
            if step.stance == LIE_LOW and any(
                each.stance == "retreat" and not each.instant for each in finished
            ):
                return "retreat"
    if implied:
        return cast(Attitude, implied)
    picked = ctx.blackboard.get(PICKED_A_FIGHT)
    if (
        (conscious.working or ctx.team.members)
        and picked is not None
        and ctx.senses.tick - picked < _RESOLVE_TICKS
    ):
        return "fight"
    return cast(Attitude, ctx.blackboard.get(STANCE, "auto"))
