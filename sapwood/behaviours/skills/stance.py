"""Whether to stand or to run, by order."""

from typing import Literal, cast

from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.conscious.step import TAG
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.combat import PICKED_A_FIGHT
from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.trees import Script

Attitude = Literal["fight", "retreat", "auto"]

_KEY = "stance"
_IMPLIED: dict[str, Attitude] = {"attack": "fight", "guard": "fight", "retreat": "retreat"}
_LYING_LOW = ("pillar_up", "wall_in", "heal", "eat")  # after a retreat, these are still part of it
_RESOLVE_TICKS = 30 * TICKS_PER_SECOND


class Stance(Step):
    """Set whether to fight or retreat from mobs from now on; auto weighs the odds."""

    orders = ("stance {attitude}",)

    attitude: Attitude

    def run(self, ctx: Context, job: Job) -> Script:
        ctx.blackboard[_KEY] = self.attitude
        job.result = f"my stance is {self.attitude}"
        yield None


def stance_of(ctx: Context) -> Attitude:
    """The stance in force. An order for one counts at once, as no step runs while a reflex has the body."""
    tasks = ctx.mind.tasks
    for task in reversed(tasks.open):
        if task.planned and not task.paused:
            step = task.steps[task.position]
            if step[TAG] == Stance.verb:
                return cast(Attitude, step["attitude"])
            if step[TAG] in _IMPLIED and task is tasks.primary:
                return _IMPLIED[step[TAG]]
            if step[TAG] in _LYING_LOW and any(
                done[TAG] == "retreat" for done in task.steps[: task.position]
            ):
                return "retreat"
    picked = ctx.blackboard.get(PICKED_A_FIGHT)
    if tasks.primary and picked is not None and ctx.senses.tick - picked < _RESOLVE_TICKS:
        return "fight"
    return cast(Attitude, ctx.blackboard.get(_KEY, "auto"))
