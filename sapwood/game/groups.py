"""Generic names, such as "log" or "food", that stand for any item of a group."""

from collections.abc import Mapping
from types import MappingProxyType

from sapwood.game.items import ITEMS, item_named
from sapwood.game.tags import TAGS, words

_TOO_GOOD_TO_EAT = words("golden_apple enchanted_golden_apple")

GROUPS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "log": TAGS["logs"],
        "planks": TAGS["planks"],
        "leaves": TAGS["leaves"],
        "sapling": TAGS["saplings"],
        "wool": TAGS["wool"],
        "carpet": TAGS["wool_carpets"],
        "bed": TAGS["beds"],
        "banner": TAGS["banners"],
        "boat": TAGS["boats"],
        "sign": TAGS["signs"],
        "door": TAGS["wooden_doors"],
        "trapdoor": TAGS["wooden_trapdoors"],
        "fence": TAGS["wooden_fences"],
        "fence_gate": TAGS["fence_gates"],
        "wooden_slab": TAGS["wooden_slabs"],
        "wooden_stairs": TAGS["wooden_stairs"],
        "flower": TAGS["flowers"],
        "mushroom": words("brown_mushroom red_mushroom"),
        "meat": words(
            "cooked_beef cooked_porkchop cooked_mutton cooked_chicken cooked_rabbit beef porkchop mutton "
            "rabbit"
        ),
        "food": tuple(
            item.name
            for item in ITEMS.values()
            if item.food and not item.unsafe and item.name not in _TOO_GOOD_TO_EAT
        ),
        "building_block": words(
            "cobblestone dirt cobbled_deepslate andesite diorite granite tuff netherrack"
        ),
    }
)


def members(name: str) -> tuple[str, ...]:
    """The items that a name stands for: a group's, or just the one item. A wrong name is refused."""
    return GROUPS.get(name) or (item_named(name).name,)


def count_held(inventory: Mapping[str, int], name: str) -> int:
    """How many of an item, or of any item of a group, an inventory holds."""
    return sum(inventory.get(item, 0) for item in members(name))
