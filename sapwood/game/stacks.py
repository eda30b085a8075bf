"""A stack of items, with what a player has added to it."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct

from sapwood.game.spelling import unknown
from sapwood.game.tags import words

Enchantments = tuple[tuple[str, int], ...]
"""Names and levels, sorted by name: `(("efficiency", 5), ("silk_touch", 1))`."""

_ENCHANTMENTS = words(
    "aqua_affinity bane_of_arthropods binding_curse blast_protection breach channeling density depth_strider "
    "efficiency feather_falling fire_aspect fire_protection flame fortune frost_walker impaling infinity "
    "knockback looting loyalty luck_of_the_sea lunge lure mending multishot piercing power "
    "projectile_protection protection punch quick_charge respiration riptide sharpness silk_touch smite "
    "soul_speed sweeping_edge swift_sneak thorns unbreaking vanishing_curse wind_burst"
)


class Stack(Struct, frozen=True, omit_defaults=True, gc=False):
    """`wear` is the durability used up. A book's `enchantments` are those that it stores.

    `name` is what a player called it on an anvil. Like chat, it is a player's text and no instruction.
    `penalty` is the levels that earlier work adds to an anvil's price, and `trim` a pattern and a material.
    """

    item: str
    count: int = 1
    wear: int = 0
    enchantments: Enchantments = ()
    name: str | None = None
    penalty: int = 0
    trim: tuple[str, str] | None = None

    @property
    def special(self) -> bool:
        """Enchanted, named or trimmed, so that the bot could not make another."""
        return bool(self.enchantments) or self.name is not None or self.trim is not None

    def level(self, enchantment: str) -> int:
        """0 for an enchantment that it lacks."""
        return dict(self.enchantments).get(enchantment, 0) if self.enchantments else 0

    def is_like(self, other: "Stack") -> bool:
        """Whether the two differ only in count, wear and penalty."""
        return self.item == other.item and (self.enchantments, self.name, self.trim) == (
            other.enchantments,
            other.name,
            other.trim,
        )


def enchanted(item: str, /, *, name: str | None = None, wear: int = 0, **levels: int) -> Stack:
    """One of an item, as in `enchanted("iron_pickaxe", silk_touch=1, name="Old Faithful")`."""
    for enchantment in levels.keys() - _ENCHANTMENTS:
        raise unknown("enchantment", enchantment, _ENCHANTMENTS)
    return Stack(item, 1, wear, tuple(sorted(pair for pair in levels.items() if pair[1] > 0)), name)


Held = Stack | str | None
"""What is in a hand: a stack, the name of a plain item, or nothing."""


def tally(slots: Iterable[Stack | None]) -> Counter[str]:
    """How many of each item some slots hold."""
    counts: dict[str, int] = {}  # several times quicker to write to than a Counter
    for stack in filter(None, slots):
        counts[stack.item] = counts.get(stack.item, 0) + stack.count
    return Counter(counts)


def item_of(held: Held) -> str | None:
    return held.item if isinstance(held, Stack) else held


def level_of(held: Held, enchantment: str) -> int:
    return held.level(enchantment) if isinstance(held, Stack) else 0
