"""Mending gear on an anvil."""

from pydantic import field_validator

from sapwood.behaviours.actions.gear.anvil import use_anvil
from sapwood.behaviours.actions.gear.carried import stacks_of
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.gear_fields import Gear, GearStep
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Stack
from sapwood.game.anvil import materials_to_mend
from sapwood.game.enchantments import repaired_with
from sapwood.game.items import ITEMS
from sapwood.game.names import items_called
from sapwood.trees import Failed, Script


class Repair(GearStep):
    """Mend worn gear on an anvil."""

    orders = ("repair [{item}]", "mend|fix {item}")
    item: Gear = "gear"

    @field_validator("item")
    @classmethod
    def _wears(cls, name: str) -> str:
        if name != "gear" and not any(ITEMS[item].durability for item in items_called(name)):
            raise ValueError(f"An anvil repairs tools, weapons and armour, and no {name}.")
        return name

    def fault(self, stack: Stack) -> str | None:
        return None if stack.wear else "needs no repair"

    def candidates(self, ctx: Context) -> list[Stack]:
        """The most worn first, of the enchanted and named if any is worn."""
        fit = super().candidates(ctx)
        return sorted(fit, key=lambda stack: (not stack.special, -stack.wear / ITEMS[stack.item].durability))

    def work(self, ctx: Context, job: Job) -> Script:
        stack = self.chosen(ctx, job)
        if not self._spares(ctx, job):
            materials = repaired_with(stack.item)
            wanted = (
                {materials[0]: materials_to_mend(stack)}
                if materials
                else {stack.item: ctx.inventory[stack.item] + 1}
            )
            yield from obtain(ctx, wanted, job)

        def choose() -> tuple[Stack, Stack]:
            if not (spares := self._spares(ctx, job)):
                raise Failed("I have nothing left to mend it with")
            return self.chosen(ctx, job), spares[0]

        yield from use_anvil(ctx, job, choose)
        job.result = f"repaired the {spoken(stack.item)}"

    def measure(self, ctx: Context, job: Job) -> int:
        return sum(stack.penalty for stack in self.alike(ctx, job))  # which each repair raises

    def _spares(self, ctx: Context, job: Job) -> list[Stack]:
        """Its material, or for what has none, a plain one of its kind."""
        stack = self.chosen(ctx, job)
        found = stacks_of(ctx, repaired_with(stack.item) or [stack.item])
        if stack in found:
            found.remove(stack)
        return sorted((each for each in found if not each.special), key=lambda each: -each.count)
