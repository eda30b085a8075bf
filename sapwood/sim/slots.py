"""Rows of item stacks, as inventories and chests have them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, MutableMapping, Sequence
from itertools import chain

from msgspec.structs import replace

from sapwood.bridge.senses import Stack, tally
from sapwood.errors import SapwoodError
from sapwood.game.items import ITEMS, item_named
from sapwood.game.versions import RENAMED


def resized(stack: Stack, count: int) -> Stack | None:
    return replace(stack, count=count) if count > 0 else None


def stacks_of(item: str | Stack, count: int) -> Iterator[Stack]:
    """So many of an item, or of ones like a stack, as the fewest stacks. A wrong name or count is refused."""
    like = _model(item)
    size = ITEMS[like.item].stack_size
    if not isinstance(count, int) or count < 0:
        raise SapwoodError(f"{count!r} is not a number of {like.item}; give a whole number, 0 or more.")
    return (replace(like, count=min(size, count - done)) for done in range(0, count, size))


def _model(item: str | Stack) -> Stack:
    like = item if isinstance(item, Stack) else Stack(item)
    return replace(like, item=item_named(like.item).name)


def _is(stack: Stack, item: str | Stack) -> bool:
    return stack.is_like(item) if isinstance(item, Stack) else stack.item == item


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

    def room_for(self, like: Stack, where: Iterable[int] | None = None) -> int:
        size = ITEMS[like.item].stack_size
        stacks = (self.stacks[index] for index in where or self.storage)
        return sum(
            size if not stack else size - stack.count if stack.is_like(like) else 0 for stack in stacks
        )

    def add(self, stack: Stack, where: Sequence[int] | None = None) -> int:
        """Top up stacks like it, then start new ones. Returns how many did not fit."""
        size, left, stacks = ITEMS[stack.item].stack_size, stack.count, self.stacks
        slots = where or self.storage
        begun = [(index, there.count) for index in slots if (there := stacks[index]) and there.is_like(stack)]
        for index, count in chain(begun, ((index, 0) for index in slots if stacks[index] is None)):
            if (moved := min(left, size - count)) > 0:
                self.set(index, resized(stack, count + moved))
                left -= moved
            if left <= 0:
                break
        return left

    def holding(self, item: str | Stack, where: Iterable[int] | None = None) -> list[tuple[int, Stack]]:
        """The slots with an item, or with ones like a stack, and what is in them. Plain ones come first."""
        found = [
            (at, stack) for at in where or self.storage if (stack := self.stacks[at]) and _is(stack, item)
        ]
        return sorted(found, key=lambda slot: slot[1].special)

    def take(self, item: str | Stack, count: int, where: Iterable[int] | None = None) -> list[Stack]:
        """Remove up to so many of an item, plain ones first."""
        taken = []
        for index, stack in self.holding(item, where):
            if count > 0:
                taken.append(replace(stack, count=min(count, stack.count)))
                self.set(index, resized(stack, stack.count - count))
                count -= stack.count
        return taken

    def empty(self) -> list[Stack]:
        taken = [stack for stack in self.stacks if stack]
        self.stacks = [None] * len(self.stacks)
        self.changed()
        return taken


class Stock(MutableMapping[str, int]):
    """A live count of what some slots hold. A missing item counts 0, and assigning adds or takes away.

    A name counts every stack of the item, and a `Stack` those with its enchantments and name.
    """

    def __init__(self, *rows: Slots) -> None:
        self._rows = rows

    def __getitem__(self, item: str | Stack) -> int:
        if isinstance(item, Stack):
            return sum(stack.count for stack in self.stacks if stack.is_like(item))
        item = RENAMED.get(item, item)
        return sum(
            [stack.count for row in self._rows for stack in row.stacks if stack and stack.item == item]
        )

    def __setitem__(self, item: str | Stack, count: int) -> None:
        stacks_of(item, count)
        like = _model(item)
        item = like if isinstance(item, Stack) else like.item
        room = sum(row.room_for(like) for row in self._rows)
        if count - self[item] > room:
            raise SapwoodError(f"{count} {like.item} will not fit; there is room for {self[item] + room}.")
        for row in self._rows:
            row.take(item, self[item] - count, range(len(row.stacks)))
            row.add(replace(like, count=count - self[item]))

    def __delitem__(self, item: str | Stack) -> None:
        self[item] = 0

    def __contains__(self, item: object) -> bool:
        return isinstance(item, str | Stack) and self[item] > 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def __repr__(self) -> str:
        return repr(dict(self.copy()))

    @property
    def stacks(self) -> list[Stack]:
        """What is in the slots, with its wear, enchantments and names."""
        return [stack for row in self._rows for stack in row.stacks if stack]

    def copy(self) -> Counter[str]:
        return tally(self.stacks)

    def total(self) -> int:
        return self.copy().total()
