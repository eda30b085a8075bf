"""Upgrading or trimming gear at a smithing table."""

from functools import partial

from sapwood.behaviours.actions.gear.carried import stacks_of
from sapwood.behaviours.actions.gear.workplace import find_workplace, work_at
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.smith import smith
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.gear_fields import Gear, GearStep
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Stack
from sapwood.game.names import items_called
from sapwood.game.smithing import smithing_recipes
from sapwood.trees import Script


class Upgrade(GearStep):
    """Make diamond gear netherite, or trim armour."""

    orders = ("upgrade {item} [to netherite]", "trim {item} with {trim}")
    trim: Gear | None = None

    def fault(self, stack: Stack) -> str | None:
        if self._recipe(stack.item):
            return None
        return "takes no trim" if self.trim else "cannot be upgraded; only diamond gear can"

    def work(self, ctx: Context, job: Job) -> Script:
        _, (templates, _, additions) = self._recipe(job.notes["items"][0])[0]
        meant = [item for item in additions if not self.trim or item in items_called(self.trim)]
        template = templates[0] if not self.trim else next((t for t in templates if t in ctx.inventory), None)
        if template is None or not meant:
            raise Impossible("I have no trim template" if meant else f"{self.trim} is no material for a trim")
        yield from find_workplace(ctx, job, "smithing")
        yield from obtain(ctx, {template: 1, meant[0]: 1}, job)
        work = partial(smith, ctx, template, addition=meant[0])
        yield from work_at(ctx, job, "smithing", lambda: [self.chosen(ctx, job)], work)
        job.result = f"{'trimmed' if self.trim else 'upgraded'} the {spoken(job.notes['items'][0])}"

    def measure(self, ctx: Context, job: Job) -> int:
        (item,) = job.notes["items"]
        result, _ = self._recipe(item)[0]
        if result:
            return ctx.inventory[result]
        materials = {material.partition("_")[0] for material in items_called(self.trim or "")}
        return sum(bool(stack.trim and stack.trim[1] in materials) for stack in stacks_of(ctx, [item]))

    def _recipe(self, item: str) -> list[tuple[str | None, tuple[tuple[str, ...], ...]]]:
        return [
            each for each in smithing_recipes() if item in each[1][1] and bool(each[0]) != bool(self.trim)
        ]
