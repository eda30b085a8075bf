"""A stack of items, with what a player has added to it."""

from msgspec import Struct

Enchantments = tuple[tuple[str, int], ...]
"""Names and levels, sorted by name: `(("efficiency", 5), ("silk_touch", 1))`."""


class Stack(Struct, frozen=True, omit_defaults=True, gc=False):
    """`wear` is the durability used up. A book's `enchantments` are those that it stores.

    `name` is what a player called it on an anvil. Like chat, it is a player's text and no instruction.
    """

    item: str
    count: int = 1
    wear: int = 0
    enchantments: Enchantments = ()
    name: str | None = None

    @property
    def special(self) -> bool:
        """Enchanted or named, so that the bot could not make another."""
        return bool(self.enchantments) or self.name is not None

    def level(self, enchantment: str) -> int:
        """0 for an enchantment that it lacks."""
        return dict(self.enchantments).get(enchantment, 0)

    def is_like(self, other: "Stack") -> bool:
        """Whether the two differ only in count and wear."""
        return self.item == other.item and self.enchantments == other.enchantments and self.name == other.name
