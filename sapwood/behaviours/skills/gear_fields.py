"""What the skills that work on gear share."""

from abc import abstractmethod
from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.containers import shut
from sapwood.behaviours.actions.gear.carried import stacks_called, stacks_of
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Stack
from sapwood.game.names import items_called, read_item, read_set, split_count
from sapwood.trees import Script


def _gear(text: str) -> str:
    name = split_count(text)[1]
    if name != "gear" and not items_called(name):
        read_item(text)  # for its error
    return name


Gear = Annotated[str, AfterValidator(_gear)]
"""A name as loose as "pickaxe", "armor" or "gear", which what is carried settles."""


class GearStep(Step):
    """A base for skills that work on one thing that is carried, or on each piece of a set such as "armor"."""

    item: Gear

    @abstractmethod
    def fault(self, stack: Stack) -> str | None:
        """Why it cannot work on a stack, if it cannot."""

    @abstractmethod
    def work(self, ctx: Context, job: Job) -> Script:
        """Work on `self.chosen(ctx, job)`."""

    @abstractmethod
    def measure(self, ctx: Context, job: Job) -> int:
        """A figure of what is held that the work raises, and nothing else does."""

    def run(self, ctx: Context, job: Job) -> Script:
        yield from shut(ctx)
        if "items" not in job.notes:
            fit = list(dict.fromkeys(stack.item for stack in self.candidates(ctx)))
            job.notes["items"] = fit if read_set(self.item) else fit[:1]
        if len(job.notes["items"]) > 1:
            pieces = [self.model_copy(update={"item": spoken(item)}) for item in job.notes["items"]]
            results = []
            for piece in pieces:
                results.append((yield from ctx.do(piece)))
            job.result = "; ".join(results)
            return
        if "before" not in job.notes:
            job.notes["before"] = self.measure(ctx, job)
            yield from job.save()
        if self.measure(ctx, job) <= job.notes["before"]:
            yield from self.work(ctx, job)

    def done(self, ctx: Context, job: Job) -> bool:
        if not job.finished or ctx.senses.window:
            return False
        return len(job.notes["items"]) > 1 or self.measure(ctx, job) > job.notes["before"]

    def candidates(self, ctx: Context) -> list[Stack]:
        """What it could work on, best first."""
        stacks = stacks_called(ctx, self.item)
        if not stacks:
            raise Impossible(f"I have no {self.item}")
        if not (fit := [stack for stack in stacks if self.fault(stack) is None]):
            raise Impossible(f"the {spoken(stacks[0].item)} {self.fault(stacks[0])}")
        return fit

    def chosen(self, ctx: Context, job: Job) -> Stack:
        (item,) = job.notes["items"]
        if stack := next((stack for stack in self.candidates(ctx) if stack.item == item), None):
            return stack
        raise Impossible(f"I have lost the {spoken(item)}")

    def alike(self, ctx: Context, job: Job) -> list[Stack]:
        """Every stack of the item that it works on."""
        return stacks_of(ctx, job.notes["items"])
