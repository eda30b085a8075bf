"""What a player carries, holds and wears."""

from collections.abc import Callable
from random import Random

from msgspec.structs import replace

from sapwood.bridge.commands import Slot
from sapwood.bridge.senses import CARRIED_SLOTS, Equipment, Inventory, Stack
from sapwood.game.digging import wear_chance
from sapwood.game.items import ITEMS
from sapwood.sim.slots import Slots, resized

HOTBAR = range(9)
OFFHAND = CARRIED_SLOTS
ARMOUR = range(OFFHAND + 1, OFFHAND + 5)
_WORN: dict[Slot, int] = {"offhand": OFFHAND, "head": 37, "chest": 38, "legs": 39, "feet": 40}


class Pack(Slots):
    """The carried slots, then the offhand, then the armour. `broke` is called when something wears out."""

    def __init__(self, broke: Callable[[], object], random: Random) -> None:
        super().__init__(ARMOUR.stop, self._forget, range(CARRIED_SLOTS))
        self.selected = 0
        self.shown: Inventory | None = None
        """The last snapshot, while it is still true."""
        self._broke, self._random = broke, random

    @property
    def held(self) -> str | None:
        return self.item_in(self.selected)

    @property
    def in_hand(self) -> Stack | None:
        return self.stacks[self.selected]

    def item_in(self, index: int) -> str | None:
        stack = self.stacks[index]
        return stack.item if stack else None

    def index_of(self, slot: Slot) -> int:
        return _WORN.get(slot, self.selected)

    def snapshot(self) -> Inventory:
        equipment = Equipment(self.stacks[self.selected], *self.stacks[OFFHAND:])
        self.shown = Inventory(tuple(self.stacks[:CARRIED_SLOTS]), equipment)
        return self.shown

    def select(self, index: int) -> None:
        self.selected = index
        self.changed()

    def swap(self, a: int, b: int) -> None:
        self.stacks[a], self.stacks[b] = self.stacks[b], self.stacks[a]
        self.changed()

    def first_empty(self, where: range) -> int | None:
        return next((index for index in where if self.stacks[index] is None), None)

    def collect(self, stack: Stack) -> int:
        """Pick a stack up, and say how many did not fit. A stack in the offhand is topped up too."""
        return self.add(stack, [OFFHAND, *self.storage] if self.item_in(OFFHAND) == stack.item else None)

    def use_up(self, index: int) -> None:
        if stack := self.stacks[index]:
            self.set(index, resized(stack, stack.count - 1))

    def wear_out(self, index: int, amount: int) -> None:
        stack = self.stacks[index]
        if stack and amount and (durability := ITEMS[stack.item].durability):
            if (chance := wear_chance(stack)) < 1:
                amount = sum(self._random.random() < chance for _ in range(amount))
            worn_out = stack.wear + amount >= durability
            self.set(index, None if worn_out else replace(stack, wear=stack.wear + amount))
            if worn_out:
                self._broke()

    def _forget(self) -> None:
        self.shown = None
