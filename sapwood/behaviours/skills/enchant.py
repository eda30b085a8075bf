"""Enchanting something that is carried."""

from typing import Annotated

from pydantic import AfterValidator, Field

from sapwood.behaviours.actions.gear.anvil import use_anvil
from sapwood.behaviours.actions.gear.carried import described, stacks_of
from sapwood.behaviours.actions.gear.enchant import enchant
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.gear_fields import GearStep
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Stack
from sapwood.game.enchantments import enchantability, enchantments, read_enchantment
from sapwood.trees import Script

_BOOK = "enchanted_book"


class Enchant(GearStep):
    """Enchant carried gear."""

    orders = ("enchant {item} [with {enchantment}] [at level {level}]",)
    enchantment: Annotated[str, AfterValidator(read_enchantment)] | None = None
    level: Annotated[int, Field(ge=1, le=30)] | None = None

    def fault(self, stack: Stack) -> str | None:
        if not self.enchantment:
            return "is enchanted already" if stack.enchantments else self._unfit(stack)
        takes_it = stack.item in ("book", *enchantments()[self.enchantment].items)
        return None if takes_it else f"does not take {spoken(self.enchantment)}"

    def work(self, ctx: Context, job: Job) -> Script:
        stack, before = self.chosen(ctx, job), self._results(ctx, job)
        if self._books(ctx) and stack.item != "book":
            yield from use_anvil(ctx, job, lambda: [self.chosen(ctx, job), *self._books(ctx)[:1]])
        elif stack.enchantments or self._unfit(stack):
            raise Impossible(
                f"a table does not take it, and I have no book of {spoken(self.enchantment or '')}"
            )
        else:
            yield from enchant(ctx, job, lambda: [self.chosen(ctx, job)], self.enchantment, self.level or 0)
        had = [each.enchantments for each in before]
        for made in (each for each in self._results(ctx, job) if each.enchantments not in had):
            job.result = f"the {spoken(stack.item)} has {described(made)}"

    def measure(self, ctx: Context, job: Job) -> int:
        return sum(level for stack in self._results(ctx, job) for _, level in stack.enchantments)

    def _results(self, ctx: Context, job: Job) -> list[Stack]:
        return stacks_of(ctx, [_BOOK]) if job.notes["items"] == ["book"] else self.alike(ctx, job)

    def _books(self, ctx: Context) -> list[Stack]:
        return [book for book in stacks_of(ctx, [_BOOK]) if book.level(self.enchantment or "")]

    def _unfit(self, stack: Stack) -> str | None:
        return None if enchantability(stack.item) else "cannot be enchanted at a table"
