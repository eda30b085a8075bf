"""Going fishing."""

from collections import Counter
from functools import partial
from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.fish import fish, usable_rod
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.roaming import searching
from sapwood.behaviours.conscious import Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count
from sapwood.behaviours.words import spoken
from sapwood.game.fishing import FISH, ROD
from sapwood.game.names import read_item
from sapwood.game.solver.steps import listed
from sapwood.game.spelling import either
from sapwood.trees import Script


def _kind(text: str) -> str:
    if (item := read_item(text)) not in FISH:
        raise ValueError(f"A rod catches {spoken(either(FISH))}.")
    return item


class Fish(Step):
    """Catch fish with a rod."""

    orders = (
        "catch|fish|get [me|us] [for] [some] fish",
        "catch|fish|get [me|us] [for] {count} fish|fishes",
        "catch|fish [me|us] [for] [{count}] {kind}",
        "fish",
        "go fish|fishing",
        "do some fishing",
    )
    attempts = 2
    count: Count = 5
    kind: Annotated[str, AfterValidator(_kind)] | None = None

    def run(self, ctx: Context, job: Job) -> Script:
        def note(catch: Counter[str]) -> None:
            job.notes["caught"] = dict(catch + Counter(job.notes.get("caught")))
            job.progress(min(self._caught(job), self.count), self.count, f"caught {spoken(listed(catch))}")

        while not self.done(ctx, job):
            if usable_rod(ctx) is None:
                yield from obtain(ctx, {ROD: ctx.inventory[ROD] + 1}, job)
            yield from searching(ctx, job.notes, partial(fish, ctx, partial(self.done, ctx, job), note))
        job.result = f"caught {spoken(listed(job.notes['caught']))}"

    def done(self, ctx: Context, job: Job) -> bool:
        return self._caught(job) >= self.count

    def _caught(self, job: Job) -> int:
        """Counted as each reaches the inventory, since a hungry bot may eat it."""
        kinds = [self.kind] if self.kind else FISH
        return sum(count for item, count in job.notes.get("caught", {}).items() if item in kinds)

    def __str__(self) -> str:
        return f"catch {self.count} {spoken(self.kind or 'fish')}"
