"""What a smithing table makes of a template, a piece of gear and an addition."""

from functools import cache

from msgspec.structs import replace

from sapwood.game.stacks import Stack
from sapwood.game.tables import rows

TRIM_TEMPLATE = "_armor_trim_smithing_template"
"""How the name of a trim's template ends."""


@cache
def smithing_recipes() -> list[tuple[str | None, tuple[tuple[str, ...], ...]]]:
    """Each upgrade's result, or None for the trims, and the items that each of the three slots takes."""
    return [(item, tuple(map(tuple, parts))) for item, parts in rows("smithing")]


def smith(template: Stack, base: Stack, addition: Stack) -> Stack | None:
    """The gear keeps its wear, enchantments and name."""
    for item, parts in smithing_recipes():
        if all(stack.item in part for stack, part in zip((template, base, addition), parts, strict=True)):
            if item is not None:
                return replace(base, item=item)
            trim = template.item.removesuffix(TRIM_TEMPLATE), addition.item.partition("_")[0]
            return None if trim == base.trim else replace(base, trim=trim)
    return None
