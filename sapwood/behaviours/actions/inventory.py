"""What is held, how much more would fit, and what is in the hand."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Inventory
from sapwood.bridge.commands import Equip, Slot
from sapwood.bridge.senses import Stack
from sapwood.game.groups import count_held, members
from sapwood.game.items import ITEMS
from sapwood.game.stacks import Held, item_of, tally
from sapwood.trees import Script, script

_HANDFUL = 8
WORN: tuple[Slot, ...] = ("offhand", "head", "chest", "legs", "feet")


def held(ctx: Context, name: str) -> int:
    """How many of an item, or of any item of a group, the body has."""
    return count_held(ctx.inventory.counts, name)


def holds(ctx: Context, name: str, count: int) -> bool:
    return held(ctx, name) >= count


def stock(ctx: Context) -> Counter[str]:
    """What is held, less any item of a newer game or a mod, of which the rules know nothing."""
    return Counter({item: count for item, count in ctx.inventory.counts.items() if item in ITEMS})


def stack_size(item: str) -> int:
    return ITEMS[item].stack_size if item in ITEMS else 1


def handful(name: str) -> int:
    """How many "some" of an item or a group are."""
    return _HANDFUL if stack_size(members(name)[0]) > 1 else 2


def room_for(inventory: Inventory, item: str) -> int:
    """How many more of an item would fit."""
    return fits(inventory.slots, item)


def fits(slots: Sequence[Stack | None], item: str) -> int:
    """How many more of an item some slots would take."""
    size = stack_size(item)
    alike = (stack for stack in slots if stack and stack.item == item and not stack.special)
    return slots.count(None) * size + sum(size - stack.count for stack in alike)


def portions(counts: Iterable[tuple[str, int]], among: Collection[str], total: int) -> list[tuple[str, int]]:
    """Up to `total` in all of the items `among` some counts, the most plentiful first."""
    taken = []
    for item, count in sorted((pair for pair in counts if pair[0] in among), key=lambda pair: -pair[1]):
        if (share := min(count, total)) > 0:
            taken.append((item, share))
            total -= share
    return taken


def to_part_with(inventory: Inventory, among: Collection[str], total: int) -> list[tuple[str, int]]:
    """As `portions` of what is held, with every plain item before any enchanted or named one."""
    plain = portions(inventory.plain.items(), among, total)
    return plain + portions(tally(inventory.special).items(), among, total - sum(n for _, n in plain))


def take_off(ctx: Context, wanted: Mapping[str, int]) -> Script:
    """Move worn items to the carried slots, as far as those lack so many. No chest takes from the body."""
    for slot in WORN:
        stack = getattr(ctx.inventory.equipment, slot)
        if stack and tally(ctx.inventory.slots)[stack.item] < wanted.get(stack.item, 0):
            yield from hold(ctx, None, slot)


@script
def hold(ctx: Context, item: Held, slot: Slot = "hand") -> Script:
    """Have in a slot one like a stack, or an item (a plain one if there is one), or nothing."""
    name, like = item_of(item), item if isinstance(item, Stack) and item.special else None

    def is_there() -> bool:
        there: Stack | None = getattr(ctx.inventory.equipment, slot)
        if there is None or there.item != name:
            return there is None and name is None
        return there.is_like(like) if like else not (there.special and name in ctx.inventory.plain)

    if not is_there():
        deed = f"take up the {spoken(name)}" if name else "put it away"
        require((yield from ctx.do(Equip(name, slot, like))), deed)
        yield from confirm(is_there, deed)
