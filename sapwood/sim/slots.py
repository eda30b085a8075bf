"""Rows of item stacks, as inventories and chests have them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from itertools import chain

from sapwood.bridge.senses import Stack, tally
from sapwood.errors import SapwoodError
from sapwood.game.items import ITEMS, item_named


def resized(stack: Stack, count: int) -> Stack | None:
    return Stack(stack.item, count, stack.wear) if count > 0 else None


def stacks_of(item: str, count: int) -> Iterator[Stack]:
    """So many of an item, as the fewest stacks. A wrong name or count is refused."""
    size = item_named(item).stack_size
    if not isinstance(count, int) or count < 0:
        raise SapwoodError(f"{count!r} is not a number of {item}; give a whole number, 0 or more.")
    return (Stack(item, min(size, count - done)) for done in range(0, count, size))


class Slots:
    """`storage` is the slots that items go into by themselves, and `changed` is called after any change."""

    def __init__(self, size: int, changed: Callable[[], object], storage: range | None = None) -> None:
        self.stacks: list[Stack | None] = [None] * size
        self.storage = storage or range(size)
        self.changed = changed

    def set(self, index: int, stack: Stack | None) -> None:
        self.stacks[index] = stack
        self.changed()

    def count(self, item: str) -> int:
        return sum(
            stack.count for index in self.storage if (stack := self.stacks[index]) and stack.item == item
        )

    def room_for(self, item: str, where: Iterable[int] | None = None) -> int:
        size = ITEMS[item].stack_size
        stacks = (self.stacks[index] for index in where or self.storage)
        return sum(size if not stack else size - stack.count if stack.item == item else 0 for stack in stacks)

    def add(self, stack: Stack, where: Sequence[int] | None = None) -> int:
        """Top up stacks of the same item, then start new ones. Returns how many did not fit."""
        size, left, stacks = ITEMS[stack.item].stack_size, stack.count, self.stacks
        slots = where or self.storage
        begun = [
            (index, there.count) for index in slots if (there := stacks[index]) and there.item == stack.item
        ]
        for index, count in chain(begun, ((index, 0) for index in slots if stacks[index] is None)):
            if (moved := min(left, size - count)) > 0:
                self.set(index, resized(stack, count + moved))
                left -= moved
            if left <= 0:
                break
        return left

    def take(self, item: str, count: int, where: Iterable[int] | None = None) -> list[Stack]:
        """Remove up to so many of an item."""
        taken = []
        for index in where or self.storage:
            if count > 0 and (stack := self.stacks[index]) and stack.item == item:
                taken.append(Stack(item, min(count, stack.count), stack.wear))
                self.set(index, resized(stack, stack.count - count))
                count -= stack.count
        return taken

    def empty(self) -> list[Stack]:
        taken = [stack for stack in self.stacks if stack]
        self.stacks = [None] * len(self.stacks)
        self.changed()
        return taken


class Stock(MutableMapping[str, int]):
    """A live count of what some slots hold. A missing item counts 0, and assigning adds or takes away."""

    def __init__(self, *rows: Slots) -> None:
        self._rows = rows

    def __getitem__(self, item: str) -> int:
        return sum(
            [stack.count for row in self._rows for stack in row.stacks if stack and stack.item == item]
        )

    def __setitem__(self, item: str, count: int) -> None:
        stacks_of(item, count)
        room = sum(row.room_for(item) for row in self._rows)
        if count - self[item] > room:
            raise SapwoodError(f"{count} {item} will not fit; there is room for {self[item] + room}.")
        for row in self._rows:
            row.take(item, self[item] - count, range(len(row.stacks)))
            row.add(Stack(item, count - self[item]))

    def __delitem__(self, item: str) -> None:
        self[item] = 0

    def __contains__(self, item: object) -> bool:
        return item in self.copy()

    def __iter__(self) -> Iterator[str]:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def __repr__(self) -> str:
        return repr(dict(self.copy()))

    def copy(self) -> Counter[str]:
        return tally(tuple(stack for row in self._rows for stack in row.stacks))

    def total(self) -> int:
        return self.copy().total()
