"""What an anvil makes of two stacks and a name, and at what price."""

from math import ceil

from msgspec import Struct
from msgspec.structs import replace

from sapwood.game.enchantments import clash, enchantments, repaired_with, with_enchantments
from sapwood.game.items import ITEMS
from sapwood.game.stacks import Stack

TOO_EXPENSIVE = 40
LONGEST_NAME = 50
_QUARTERS = 4
_MERGING_BONUS, _MERGING_COST = 0.12, 2


class Forging(Struct, frozen=True):
    """`result` costs so many `levels`, and `uses` so many of the addition."""

    result: Stack
    levels: int
    uses: int = 0


def forge(base: Stack, addition: Stack | None, name: str | None) -> Forging | None:
    """The result is called `name`. None if nothing would change. It may be `TOO_EXPENSIVE` to take."""
    work = Forging(base, 0) if addition is None else _mend(base, addition) or _merge(base, addition)
    if work is None or not (work.levels or name != base.name):
        return None
    penalties = base.penalty, addition.penalty if addition else 0
    levels = work.levels + (name != base.name) + sum(penalties)
    if not work.levels:
        return Forging(replace(base, name=name), min(levels, TOO_EXPENSIVE - 1), work.uses)
    return Forging(replace(work.result, name=name, penalty=2 * max(penalties) + 1), levels, work.uses)


def materials_to_mend(stack: Stack) -> int:
    """Each mends a quarter."""
    return min(_QUARTERS, ceil(stack.wear / (ITEMS[stack.item].durability // _QUARTERS)))


def _mend(base: Stack, material: Stack) -> Forging | None:
    if material.item not in repaired_with(base.item) or not base.wear:
        return None
    quarter = ITEMS[base.item].durability // _QUARTERS
    uses = min(material.count, ceil(base.wear / quarter))
    return Forging(replace(base, wear=max(0, base.wear - uses * quarter)), uses, uses)


def _merge(base: Stack, other: Stack) -> Forging | None:
    durability, is_book = ITEMS[base.item].durability, other.item == "enchanted_book"
    if not is_book and (other.item != base.item or not durability):
        return None
    cost, fitted, levels = 0, False, dict(base.enchantments)
    if not is_book and base.wear:
        mended = durability - other.wear + int(durability * _MERGING_BONUS)
        base, cost = replace(base, wear=max(0, base.wear - mended)), _MERGING_COST
    for name, level in other.enchantments:
        known = enchantments().get(name)
        rivals = sum(clash(name, held) for held in levels if known and held in enchantments())
        cost += rivals
        if known and not rivals and (base.item in known.items or base.item == "enchanted_book"):
            had, fitted = levels.get(name, 0), True
            levels[name] = min(known.highest, level + 1 if level == had else max(level, had))
            cost += levels[name] * (max(1, known.anvil_cost // 2) if is_book else known.anvil_cost)
    if other.enchantments and not fitted:
        return None
    return Forging(with_enchantments(base, levels), cost, 1)
