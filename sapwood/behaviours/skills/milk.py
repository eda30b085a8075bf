"""Milking a cow."""

from sapwood.behaviours.actions.farm.herd import leave_pen
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.trees import Script


class Milk(Step):
    """Milk a cow."""

    orders = ("milk [the|that|this|a|my|our|your|some] cow|cows",)

    def run(self, ctx: Context, job: Job) -> Script:
        total = job.notes.setdefault("total", ctx.inventory["milk_bucket"] + 1)
        yield from obtain(ctx, {"milk_bucket": total}, job)
        yield from leave_pen(ctx)
        job.result = "got a bucket of milk"

    def done(self, ctx: Context, job: Job) -> bool:
        return job.finished and ctx.inventory["milk_bucket"] >= job.notes["total"]

    def __str__(self) -> str:
        return "milk a cow"
