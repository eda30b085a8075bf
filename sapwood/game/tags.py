"""Families of items and blocks, under the names of the game's own tags. The commonest member comes first."""

from collections.abc import Mapping
from types import MappingProxyType


def words(text: str) -> tuple[str, ...]:
    """The names in a space-separated table cell."""
    return tuple(text.split())


def each(pattern: str, kinds: tuple[str, ...]) -> tuple[str, ...]:
    """Every name in `pattern` with its `*` filled by every kind: `each("*_log *_wood", TREES)`."""
    return tuple(name.replace("*", kind) for name in pattern.split() for kind in kinds)


TREES = words("oak birch spruce jungle acacia dark_oak cherry mangrove pale_oak")
FUNGI = words("crimson warped")
WOODS = (*TREES, "bamboo", *FUNGI)
COLOURS = words(
    "white orange magenta light_blue yellow lime pink gray light_gray cyan purple blue brown green red black"
)
_BURNING_LOGS = each("*_log *_wood stripped_*_log stripped_*_wood", TREES)
_SMALL_FLOWERS = words(
    "dandelion poppy blue_orchid allium azure_bluet red_tulip orange_tulip white_tulip pink_tulip "
    "oxeye_daisy cornflower lily_of_the_valley wither_rose torchflower open_eyeblossom closed_eyeblossom "
    "golden_dandelion"
)
_TALL_FLOWERS = words("sunflower lilac rose_bush peony pitcher_plant")

TAGS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "logs": _BURNING_LOGS + each("*_stem *_hyphae stripped_*_stem stripped_*_hyphae", FUNGI),
        "logs_that_burn": _BURNING_LOGS,
        "planks": each("*_planks", WOODS),
        "leaves": each("*_leaves", (*TREES, "azalea", "flowering_azalea")),
        "saplings": tuple(
            "mangrove_propagule" if tree == "mangrove" else f"{tree}_sapling" for tree in TREES
        ),
        "wooden_slabs": each("*_slab", WOODS),
        "wooden_stairs": each("*_stairs", WOODS),
        "wooden_doors": each("*_door", WOODS),
        "wooden_trapdoors": each("*_trapdoor", WOODS),
        "wooden_fences": each("*_fence", WOODS),
        "fence_gates": each("*_fence_gate", WOODS),
        "wooden_buttons": each("*_button", WOODS),
        "wooden_pressure_plates": each("*_pressure_plate", WOODS),
        "wooden_shelves": each("*_shelf", WOODS),
        "signs": each("*_sign", WOODS),
        "hanging_signs": each("*_hanging_sign", WOODS),
        "boats": (*each("*_boat", TREES), "bamboo_raft"),
        "chest_boats": (*each("*_chest_boat", TREES), "bamboo_chest_raft"),
        "wool": each("*_wool", COLOURS),
        "wool_carpets": each("*_carpet", COLOURS),
        "beds": each("*_bed", COLOURS),
        "banners": each("*_banner", COLOURS),
        "small_flowers": _SMALL_FLOWERS,
        "tall_flowers": _TALL_FLOWERS,
        "flowers": _SMALL_FLOWERS + _TALL_FLOWERS,
        "crops": words("wheat carrots potatoes beetroots"),
        "coals": words("coal charcoal"),
        "sand": words("sand red_sand"),
        "dirt": words(
            "dirt grass_block coarse_dirt podzol mycelium rooted_dirt moss_block pale_moss_block mud"
        ),
        "base_stone_overworld": words("stone deepslate granite diorite andesite tuff"),
        "stone_tool_materials": words("cobblestone cobbled_deepslate blackstone"),
    }
)
