"""What covers the ground of each biome, and what grows and lives there."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Biome:
    """`top` lies on a few blocks of `soil`, and that on `subsoil`. `bed` replaces `top` under water.

    `patches` are other tops that mottle the ground. `trees` are trees a chunk, at most 16 in all, and
    `plants` are patches a chunk.
    """

    name: str
    top: str = "grass_block"
    soil: str = "dirt"
    subsoil: str = "stone"
    bed: str = "dirt"
    patches: tuple[str, ...] = ()
    trees: Mapping[str, float] = field(default_factory=dict)
    plants: Mapping[str, float] = field(default_factory=dict)
    frozen: bool = False
    grazed: bool = True
    mountainous: bool = False


def _each(names: str, rate: float) -> dict[str, float]:
    return dict.fromkeys(names.split(), rate)


def _nesting(wood: str, rate: float, share: float) -> dict[str, float]:
    """Trees of which a share have a bee nest."""
    return {wood: rate * (1 - share), f"{wood}_with_nest": rate * share}


_TULIPS = "red_tulip orange_tulip white_tulip pink_tulip"
_MUSHROOMS = "brown_mushroom red_mushroom"
_DRY_GRASS = "short_dry_grass tall_dry_grass"
_TEMPERATE = {"short_grass": 1, "dandelion": 0.06, "poppy": 0.06, "pumpkin": 0.006, "sugar_cane": 0.2}
_PLAINS = {
    **_TEMPERATE,
    **_each("azure_bluet oxeye_daisy cornflower", 0.05),
    **_each(_TULIPS, 0.015),
    "short_grass": 3,
    "tall_grass": 0.2,
    "bush": 0.25,
}
_FOREST = {
    **_TEMPERATE,
    **_each("lilac rose_bush peony lily_of_the_valley", 0.03),
    **_each(_MUSHROOMS, 0.01),
}
_FLOWERS = f"{_TULIPS} allium azure_bluet oxeye_daisy cornflower lily_of_the_valley lilac rose_bush peony"
_TAIGA = {**_TEMPERATE, **_each(_MUSHROOMS, 0.03), "fern": 1, "large_fern": 0.2, "sweet_berry_bush": 0.06}
_JUNGLE = {**_TEMPERATE, "short_grass": 3, "fern": 1, "melon": 0.16, "bamboo": 0.1}
_SEA = {"seagrass": 2, "kelp": 0.5}

BIOMES = (
    Biome("plains", trees=_nesting("oak", 0.1, 0.05), plants=_PLAINS),
    Biome("sunflower_plains", trees=_nesting("oak", 0.1, 0.05), plants={**_PLAINS, "sunflower": 0.4}),
    Biome(
        "forest",
        trees={**_nesting("oak", 7, 0.002), **_nesting("birch", 2, 0.002), "azalea": 0.03},
        plants=_FOREST,
    ),
    Biome(
        "flower_forest",
        trees={**_nesting("oak", 3, 0.02), **_nesting("birch", 1, 0.02)},
        plants={**_FOREST, **_each(_FLOWERS, 0.2)},
    ),
    Biome("birch_forest", trees=_nesting("birch", 9, 0.002), plants={**_FOREST, "wildflowers": 1.5}),
    Biome(
        "dark_forest",
        trees={"dark_oak": 7, "oak": 1, "brown_mushroom": 0.2, "red_mushroom": 0.3},
        plants={**_FOREST, **_each(_MUSHROOMS, 0.1)},
    ),
    Biome(
        "pale_garden",
        patches=("pale_moss_block",),
        trees={"pale_oak": 6.75, "pale_oak_with_heart": 0.25},
        plants={"short_grass": 1, "pale_moss_carpet": 1, "closed_eyeblossom": 0.3, "open_eyeblossom": 0.1},
        grazed=False,
    ),
    Biome("taiga", trees={"spruce": 8}, plants=_TAIGA),
    Biome(
        "old_growth_spruce_taiga",
        patches=("podzol", "coarse_dirt"),
        trees={"spruce": 9, "boulder": 0.5},
        plants={**_TAIGA, **_each(_MUSHROOMS, 0.3), "dead_bush": 0.2},
    ),
    Biome("snowy_taiga", trees={"spruce": 7}, plants={"fern": 0.5, "sweet_berry_bush": 0.02}, frozen=True),
    Biome("snowy_plains", trees={"spruce": 0.15}, frozen=True, grazed=False),
    Biome("ice_spikes", top="snow_block", trees={"ice_spike": 1.5}, frozen=True, grazed=False),
    Biome(
        "savanna",
        trees={"acacia": 1, "oak": 0.2},
        plants={**_TEMPERATE, "short_grass": 4, "tall_grass": 0.4},
    ),
    Biome("jungle", trees={"jungle": 7, "jungle_bush": 5, "oak": 1}, plants=_JUNGLE),
    Biome(
        "bamboo_jungle",
        patches=("podzol",),
        trees={"jungle": 1.5, "jungle_bush": 2},
        plants={**_JUNGLE, "bamboo": 2},
    ),
    Biome(
        "desert",
        *("sand", "sand", "sandstone", "sand"),
        plants={"cactus": 0.3, "dead_bush": 0.4, "sugar_cane": 1, **_each(_DRY_GRASS, 1 / 6)},
        grazed=False,
    ),
    Biome(
        "badlands",
        *("red_sand", "terracotta", "terracotta", "red_sand"),
        plants={"cactus": 0.1, "dead_bush": 1, "sugar_cane": 0.2, **_each(_DRY_GRASS, 1 / 12)},
        grazed=False,
    ),
    Biome(
        "swamp",
        trees={"swamp_oak": 2},
        plants={
            **_each(_MUSHROOMS, 0.2),
            **_each("short_grass seagrass lily_pad", 1),
            **_each("blue_orchid sugar_cane", 0.3),
            "firefly_bush": 0.125,
        },
    ),
    Biome(
        "mangrove_swamp",
        *("mud", "mud", "stone", "mud"),
        trees={"mangrove": 6},
        plants={"lily_pad": 0.5, "seagrass": 1},
        grazed=False,
    ),
    Biome(
        "meadow",
        trees={"birch_with_nest": 0.01, "birch": 0.02},
        plants={**_each("allium azure_bluet oxeye_daisy cornflower dandelion poppy", 0.2), "short_grass": 4},
        mountainous=True,
    ),
    Biome("cherry_grove", trees={"cherry": 3}, plants={"pink_petals": 2, "short_grass": 2}, mountainous=True),
    Biome("stony_peaks", "stone", "stone", patches=("calcite", "gravel"), grazed=False, mountainous=True),
    Biome("snowy_slopes", "snow_block", "snow_block", frozen=True, grazed=False, mountainous=True),
    Biome(
        "mushroom_fields",
        top="mycelium",
        trees=_each(_MUSHROOMS, 0.5),
        plants=_each(_MUSHROOMS, 0.3),
        grazed=False,
    ),
    Biome("beach", "sand", "sand", "sandstone", "sand", plants={"sugar_cane": 0.3}, grazed=False),
    Biome("river", bed="sand", plants={"seagrass": 1, "sugar_cane": 0.4}, grazed=False),
    Biome("frozen_river", bed="gravel", frozen=True, grazed=False),
    Biome("ocean", "sand", "sand", bed="gravel", plants=_SEA, grazed=False),
    Biome(
        "warm_ocean", "sand", "sand", "sandstone", "sand", plants={**_SEA, "sea_pickle": 0.2}, grazed=False
    ),
    Biome("frozen_ocean", "gravel", "gravel", bed="gravel", frozen=True, grazed=False),
)
INDEX = {biome.name: index for index, biome in enumerate(BIOMES)}

BY_CLIMATE = (
    ("snowy_plains", "snowy_plains", "snowy_taiga", "snowy_taiga", "taiga"),
    ("plains", "forest", "forest", "taiga", "old_growth_spruce_taiga"),
    ("plains", "plains", "forest", "birch_forest", "dark_forest"),
    ("savanna", "savanna", "forest", "jungle", "jungle"),
    ("desert", "desert", "desert", "badlands", "badlands"),
)
"""Rows from cold to hot, and in each from dry to wet."""

VARIANTS = {
    "snowy_plains": "ice_spikes",
    "plains": "sunflower_plains",
    "forest": "flower_forest",
    "dark_forest": "pale_garden",
    "jungle": "bamboo_jungle",
    "meadow": "cherry_grove",
}
"""What a biome becomes where the land is odd."""
