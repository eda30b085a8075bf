"""Choosing whether to stand or to run."""

from sapwood.behaviours.actions.fight.stance import STANCE, Attitude
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.trees import Script


class Stance(Step):
    """Set whether to fight or retreat from mobs from now on; auto weighs the odds."""

    orders = ("stance {attitude}",)
    instant = True

    attitude: Attitude

    @property
    def stance(self) -> str:  # type: ignore[override]
        return self.attitude

    def run(self, ctx: Context, job: Job) -> Script:
        ctx.blackboard[STANCE] = self.attitude
        job.result = f"my stance is {self.attitude}"
        yield None

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and ctx.blackboard.get(STANCE) == self.attitude
