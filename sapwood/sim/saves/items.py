"""Saved item stacks. 1.20.5 replaced their `Count` and `tag` with `count` and `components`."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct, field

from sapwood.bridge.senses import Stack
from sapwood.game.items import ITEMS
from sapwood.game.potions import POTIONS, bottled
from sapwood.game.versions import present_name
from sapwood.sim.saves.folder import convert, warn

_TEXT_AS_NBT = 4325
"""The data version of 1.21.5. Before it, a name is a string of JSON."""


class _Enchantment(Struct):
    """Plugins add an empty one, for the glint alone."""

    id: str = ""
    lvl: int = 1


class _Tag(Struct, rename="pascal"):
    damage: int = 0
    enchantments: list[_Enchantment] = []
    stored_enchantments: list[_Enchantment] = []
    potion: str = ""
    repair_cost: int = 0
    display: dict[str, Any] = field(default={}, name="display")


class _Components(Struct, rename="minecraft:{}".format):
    damage: int = 0
    enchantments: dict[str, int | dict[str, int]] = {}
    stored_enchantments: dict[str, int | dict[str, int]] = {}
    custom_name: Any = None
    repair_cost: int = 0
    potion_contents: str | dict[str, Any] = ""


class _Stack(Struct):
    id: str
    slot: int = field(default=0, name="Slot")
    count: int = 1
    components: _Components = field(default_factory=_Components)
    old_count: int | None = field(default=None, name="Count")
    tag: _Tag = field(default_factory=_Tag)


def stacks_in(items: object, version: int, source: str) -> Iterator[tuple[int, Stack]]:
    """The slot and the stack of each entry in a container's `Items`."""
    for saved in convert(items, list[_Stack], source):
        item, tag, components = present_name(saved.id), saved.tag, saved.components
        count = saved.count if saved.old_count is None else saved.old_count
        if item not in ITEMS:
            warn(f"The simulator has no item {saved.id!r}, and leaves it out of containers.")
        elif count > 0:
            levels = {each.id: each.lvl for each in (*tag.enchantments, *tag.stored_enchantments) if each.id}
            levels |= _levels(components.enchantments) | _levels(components.stored_enchantments)
            enchantments = tuple(sorted((_enchantment(name), level) for name, level in levels.items()))
            name = plain_text(components.custom_name or tag.display.get("Name"), version)
            item, wear = (
                _filled(item, components.potion_contents or tag.potion),
                components.damage or tag.damage,
            )
            yield (
                saved.slot,
                Stack(item, count, wear, enchantments, name, components.repair_cost or tag.repair_cost),
            )


def _filled(item: str, contents: str | dict[str, Any]) -> str:
    """A bottle's item by the potion in it. One with effects of its own counts as water."""
    potion = contents.get("potion") if isinstance(contents, dict) else contents
    name = bottled(str(potion).removeprefix("minecraft:"), item)
    return name if name in POTIONS else item


def plain_text(text: object, version: int) -> str | None:
    """The words of a name that an anvil or a command gave, without their colours."""
    if isinstance(text, str) and version < _TEXT_AS_NBT:
        try:
            text = msgspec.json.decode(text)
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            return str(text) or None
    return _words(text) or None


def _words(text: object) -> str:
    if isinstance(text, dict):
        return _words([text.get("text", text.get("fallback", text.get("translate"))), text.get("extra")])
    if isinstance(text, list):
        return "".join(map(_words, text))
    return "" if text is None else str(text)


def _levels(component: dict[str, int | dict[str, int]]) -> dict[str, int]:
    """Until 1.21.5 they are one step down, under `levels`."""
    inner = component.get("levels", component)
    found = inner.items() if isinstance(inner, dict) else ()
    return {name: level for name, level in found if isinstance(level, int) and name != "show_in_tooltip"}


def _enchantment(name: str) -> str:
    name = name.removeprefix("minecraft:")
    return "sweeping_edge" if name == "sweeping" else name  # renamed in 1.20.5
