"""Going fishing."""

from collections import Counter
from functools import partial

from sapwood.behaviours.actions.fish import fish, usable_rod
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.search import searching
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count
from sapwood.behaviours.words import spoken
from sapwood.game.fishing import FISH, ROD
from sapwood.game.solver.steps import listed
from sapwood.trees import Script


class Fish(Step):
    """Catch fish with a rod."""

    orders = (
        "fish [{count}]",
        "go fish|fishing",
        "do some fishing",
        "catch|fish|get [me|us] [some] fish",
        "catch|fish|get {count} fish|fishes",
        "fish for [{count}] fish",
    )
    attempts = 2
    count: Count = 5

    def run(self, ctx: Context, job: Job) -> Script:
        def note(catch: Counter[str]) -> None:
            job.notes["caught"] = dict(catch + Counter(job.notes.get("caught")))
            job.progress(min(_fish_in(job), self.count), self.count, f"caught {spoken(listed(catch))}")

        while not self.done(ctx, job):
            if usable_rod(ctx) is None:
                yield from obtain(ctx, {ROD: ctx.inventory[ROD] + 1}, job)
            yield from searching(ctx, job.notes, partial(fish, ctx, partial(self.done, ctx, job), note))
        job.result = f"caught {spoken(listed(job.notes['caught']))}"

    def done(self, ctx: Context, job: Job) -> bool:
        return _fish_in(job) >= self.count

    def __str__(self) -> str:
        return f"catch {self.count} fish"


def _fish_in(job: Job) -> int:
    return sum(count for item, count in job.notes.get("caught", {}).items() if item in FISH)
