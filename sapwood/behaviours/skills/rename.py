"""Naming something on an anvil."""

from typing import Annotated

from pydantic import AfterValidator

from sapwood.behaviours.actions.gear.anvil import use_anvil
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.gear_fields import GearStep
from sapwood.bridge.refusals import is_a_name
from sapwood.bridge.senses import Stack
from sapwood.game.anvil import LONGEST_NAME
from sapwood.trees import Script


def _name(text: str) -> str:
    if not is_a_name(name := text.strip().strip("\"'")):
        raise ValueError(f"An anvil takes a name of 1 to {LONGEST_NAME} plain characters.")
    return name


class Rename(GearStep):
    """Name an item on an anvil."""

    orders = ("rename|name {item} to|as {name...}", "rename|name {item} {name...}")
    name: Annotated[str, AfterValidator(_name)]

    def fault(self, stack: Stack) -> str | None:
        return "has that name already" if stack.name == self.name else None

    def work(self, ctx: Context, job: Job) -> Script:
        return use_anvil(ctx, job, lambda: [self.chosen(ctx, job)], self.name)

    def measure(self, ctx: Context, job: Job) -> int:
        return sum(stack.name == self.name for stack in self.alike(ctx, job))
