"""What the bot has picked up that is someone else's, and must give back."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from sapwood.bridge import Inventory, Senses
from sapwood.game.drops import DESPAWN_TICKS
from sapwood.game.stacks import Stack
from sapwood.mind.memory import Memory

_KEPT = 256
_THROW_TICKS = 60


class Debt(Struct, frozen=True):
    """`had` is set while the stack is being thrown back: how many of its item were held just before."""

    owner: str
    stack: Stack
    had: int = 0


class Debts:
    """They outlast a restart, and a death for as long as what it dropped could still be fetched."""

    def __init__(self, memory: Memory) -> None:
        self.changed = 0
        """The tick of the latest pickup or throw."""
        self._memory = memory
        self._debts = memory.shelf("debts", Debt, _KEPT)
        self._covered = 0
        self._hidden: tuple[Inventory, Inventory] | None = None

    def __bool__(self) -> bool:
        return bool(self._debts)

    def payable(self, inventory: Inventory) -> list[Debt]:
        """The debts, cut down to what is held."""
        left, debts = Counter(inventory.counts), []
        for debt in self._debts.values():
            if count := min(debt.stack.count, left[debt.stack.item]):
                left[debt.stack.item] -= count
                debts.append(replace(debt, stack=replace(debt.stack, count=count)))
        return debts

    def incur(self, owner: str, stack: Stack, tick: int) -> None:
        known = self._debts.get(_key(Debt(owner, stack)))
        self._put(Debt(owner, replace(stack, count=stack.count + (known.stack.count if known else 0))))
        self.changed = tick

    def about_to_pay(self, debt: Debt, senses: Senses) -> None:
        """What leaves the inventory next goes toward a debt, even if a crash comes between."""
        self._put(replace(self._debts[_key(debt)], had=senses.inventory[debt.stack.item]))
        self.changed = senses.tick

    def observe(self, senses: Senses) -> None:
        if not self._debts or not senses.online:
            self._covered = senses.tick
            return
        for debt in [debt for debt in self._debts.values() if debt.had]:
            gone = debt.had - senses.inventory[debt.stack.item]
            if gone > 0 or senses.tick > self.changed + _THROW_TICKS:
                self._put(Debt(debt.owner, replace(debt.stack, count=debt.stack.count - max(gone, 0))))
        if all(senses.inventory[debt.stack.item] >= debt.stack.count for debt in self._debts.values()):
            self._covered = senses.tick
        elif senses.tick > self._covered + DESPAWN_TICKS:
            held = self.payable(senses.inventory)
            self._debts.clear()
            for debt in held:
                self._put(debt)
            self._hidden = None

    def own(self, inventory: Inventory) -> Inventory:
        """An inventory without what is owed. A slot with nothing else is left out, as it is not free."""
        if not self._debts:
            return inventory
        if self._hidden is None or self._hidden[0] is not inventory:
            self._hidden = inventory, self._without_debts(inventory)
        return self._hidden[1]

    def _without_debts(self, inventory: Inventory) -> Inventory:
        slots = list(inventory.slots)
        for debt in self._debts.values():
            owed = debt.stack.count
            alike = [(n, held) for n, held in enumerate(slots) if held and held.is_like(debt.stack)]
            for index, held in sorted(alike, key=lambda pair: (pair[1].wear != debt.stack.wear, -pair[0])):
                slots[index] = replace(held, count=max(held.count - owed, 0))
                owed = max(owed - held.count, 0)
        return Inventory(tuple(held for held in slots if held is None or held.count), inventory.equipment)

    def _put(self, debt: Debt) -> None:
        if debt.stack.count > 0:
            self._debts[_key(debt)] = debt
        else:
            self._debts.pop(_key(debt), None)
        self._hidden = None
        self._memory.save_within(0)


def _key(debt: Debt) -> str:
    stack = debt.stack
    return f"{debt.owner} {stack.item} {stack.enchantments} {stack.name}"
