"""Merging two things on an anvil."""

from sapwood.behaviours.actions.gear.anvil import use_anvil
from sapwood.behaviours.actions.gear.carried import described, stacks_called, stacks_of
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.gear_fields import Gear, GearStep
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import Stack
from sapwood.game.anvil import forge
from sapwood.game.items import ITEMS
from sapwood.game.names import items_called
from sapwood.trees import Script

_BOOK = "enchanted_book"


class Combine(GearStep):
    """Merge gear with its like or a book."""

    orders = ("combine|merge {item} [with {other}]", "apply {other} to {item}")
    other: Gear | None = None

    def fault(self, stack: Stack) -> str | None:
        return None if ITEMS[stack.item].durability or stack.item == _BOOK else "cannot be combined"

    def candidates(self, ctx: Context) -> list[Stack]:
        books = stacks_of(ctx, [_BOOK]) if _is_a_book(self.item) else []
        fit = books or super().candidates(ctx)
        return sorted(fit, key=lambda stack: self._partner(ctx, stack) is None)

    def work(self, ctx: Context, job: Job) -> Script:
        def choose() -> tuple[Stack, Stack]:
            stack = self.chosen(ctx, job)
            if (partner := self._partner(ctx, stack)) is None:
                raise Impossible(
                    f"I have no {self.other or 'other one'} that goes with the {spoken(stack.item)}"
                )
            return stack, partner

        yield from use_anvil(ctx, job, choose)
        made = max(self.alike(ctx, job), key=lambda stack: stack.penalty)
        job.result = f"the {spoken(made.item)} has {described(made)}" if made.enchantments else ""

    def measure(self, ctx: Context, job: Job) -> int:
        return sum(stack.penalty for stack in self.alike(ctx, job))  # which each merging raises

    def _partner(self, ctx: Context, stack: Stack) -> Stack | None:
        name = self.other or stack.item
        others = stacks_of(ctx, [_BOOK]) if _is_a_book(name) else stacks_called(ctx, name)
        if stack in others:
            others.remove(stack)
        return next((other for other in others if forge(stack, other, stack.name)), None)


def _is_a_book(name: str) -> bool:
    return not items_called(name).isdisjoint(("book", _BOOK))
