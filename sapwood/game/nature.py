"""Where things occur, and which blocks nature put there."""

from collections.abc import Mapping

from sapwood.game.blocks import BLOCKS, mask, mask_where
from sapwood.game.dimensions import END, NETHER, OVERWORLD
from sapwood.game.mobs import MOBS
from sapwood.game.tags import FUNGI, TAGS, TREES, each, words

_ORE_DEPTHS = {
    "coal": 45,  # Richest at 96, which is seldom underground.
    "copper": 48,
    "iron": 16,
    "lapis": 0,
    "gold": -16,
    "redstone": -53,  # These two are richest at -59, but lava fills the caves below -54.
    "diamond": -53,
    "emerald": 100,  # In mountains only.
}
ORES: Mapping[str, tuple[str, str]] = {ore: (f"{ore}_ore", f"deepslate_{ore}_ore") for ore in _ORE_DEPTHS}
"""Each ore's block in stone and in deepslate."""

DEPTHS: Mapping[str, int] = {
    **{block: _ORE_DEPTHS[ore] for ore, blocks in ORES.items() for block in blocks},
    **dict.fromkeys(words("stone granite diorite andesite"), 50),
    "deepslate": -4,
    "tuff": -8,
    **dict.fromkeys(words("obsidian lava"), -53),
    **dict.fromkeys(words("amethyst_block amethyst_cluster calcite smooth_basalt"), -16),
}
"""The best height at which to tunnel for a block. Every other natural block is found by walking about."""

HAUNTS: Mapping[str, tuple[str, ...]] = {
    "blaze": ("spawner", "nether_bricks"),
    **dict.fromkeys(words("wither_skeleton nether_wart"), ("nether_bricks",)),
    "enderman": ("warped_nylium",),
    **dict.fromkeys(words("hoglin piglin"), ("crimson_nylium",)),
    "magma_cube": ("basalt",),
    **dict.fromkeys(words("ghast skeleton"), ("soul_soil",)),
}
"""In the Nether, the blocks that mark the places where something is to be found, best first."""

_NETHER_BORN = words(
    "blaze ghast hoglin magma_cube piglin piglin_brute strider wither_skeleton zombified_piglin"
)
HOMELANDS: Mapping[str, tuple[str, ...]] = {
    **dict.fromkeys(_NETHER_BORN, (NETHER,)),
    **dict.fromkeys(words("ender_dragon shulker"), (END,)),
    "skeleton": (OVERWORLD, NETHER),
    "enderman": (OVERWORLD, NETHER, END),
}
"""The dimensions in which a mob comes by itself. Any other does so only in the overworld."""
MONSTERS = frozenset(
    name for name, mob in MOBS.items() if mob.temper == "hostile" or name in ("enderman", "zombified_piglin")
)
"""What there is none of on peaceful."""

GROUND: tuple[str, ...] = (
    *TAGS["dirt"],
    *TAGS["sand"],
    *TAGS["base_stone_overworld"],
    *(block for blocks in ORES.values() for block in blocks),
    *each("*_terracotta", words("white orange yellow brown red light_gray")),
    *words(
        "gravel clay sandstone red_sandstone terracotta calcite smooth_basalt dripstone_block "
        "pointed_dripstone amethyst_block amethyst_cluster budding_amethyst small_amethyst_bud "
        "medium_amethyst_bud large_amethyst_bud snow snow_block powder_snow ice packed_ice blue_ice "
        "magma_block bedrock sculk sculk_vein infested_stone infested_deepslate muddy_mangrove_roots "
        "netherrack soul_sand soul_soil basalt blackstone crimson_nylium warped_nylium nether_quartz_ore "
        "nether_gold_ore ancient_debris end_stone"
    ),
)
PLANTS: tuple[str, ...] = (
    *TAGS["leaves"],
    *TAGS["flowers"],
    *(name for name in BLOCKS if "coral" in name or name.endswith(("_vines", "_vines_plant"))),
    *words(
        "short_grass tall_grass fern large_fern dead_bush cactus sugar_cane bamboo bamboo_sapling vine "
        "lily_pad glow_lichen seagrass tall_seagrass kelp kelp_plant sea_pickle brown_mushroom red_mushroom "
        "mushroom_stem brown_mushroom_block red_mushroom_block pumpkin melon cocoa sweet_berry_bush "
        "pink_petals moss_carpet pale_moss_carpet pale_hanging_moss azalea flowering_azalea big_dripleaf "
        "big_dripleaf_stem small_dripleaf spore_blossom hanging_roots mangrove_roots crimson_roots "
        "warped_roots crimson_fungus warped_fungus nether_sprouts nether_wart_block warped_wart_block "
        "chorus_plant chorus_flower bush firefly_bush wildflowers leaf_litter short_dry_grass tall_dry_grass "
        "cactus_flower creaking_heart"
    ),
)
STALKS: tuple[str, ...] = words("sugar_cane cactus bamboo")
"""These grow again from their lowest block."""
PERENNIALS: tuple[str, ...] = (*STALKS, "sweet_berry_bush")
BEDS: Mapping[str, str] = {
    **dict.fromkeys(words("wheat carrots potatoes beetroots melon_stem pumpkin_stem"), "farmland"),
    **dict.fromkeys(words("torchflower_crop pitcher_crop"), "farmland"),
    "nether_wart": "soul_sand",
}
"""What each crop is sown on."""
TRUNKS: tuple[str, ...] = each("*_log", TREES) + each("*_stem", FUNGI)
_EITHER = (
    *TRUNKS,
    *TAGS["saplings"],
    *words("air cave_air void_air water lava bubble_column fire soul_fire obsidian cobweb bee_nest"),
)

_placed_leaves = mask_where("persistent", "true")

NATURAL: bytes = (mask(GROUND + PLANTS) & ~_placed_leaves).tobytes()
"""By state: ground and wild plants. Leaves that a player placed are not."""
BUILT: bytes = (~mask(GROUND + PLANTS + _EITHER) | _placed_leaves).tobytes()
"""By state: what someone must have placed, farms included.

Air, fluids, trunks, saplings and obsidian are neither natural nor built: their surroundings decide.
"""
