"""Terrain as seen from above, in colour."""

from fnmatch import fnmatchcase
from functools import cache

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.terrain import MAX_Y, MIN_Y, Column, Terrain

Pixels = NDArray[np.uint8]
"""Red, green and blue, indexed `[z, x]`."""

UNEXPLORED = (24, 26, 32)

_UNSEEN = ("air", "cave_air", "void_air", "short_grass", "tall_grass", "fern", "large_fern", "vine")
_COLOURS = {
    "water *seagrass kelp* sea_pickle bubble_column": 0x3F76E4,
    "lava fire magma_block": 0xFF6A00,
    "*_portal crying_obsidian purpur* chorus_*": 0x9A5CD0,
    "*nether_brick*": 0x3A1C22,
    "netherrack nether_*_ore nether_wart* crimson_*": 0x853434,
    "warped_*": 0x1E8C84,
    "soul_sand soul_soil": 0x574334,
    "end_stone*": 0xDFE2A6,
    "*torch *lantern glowstone": 0xFFE066,
    "*diamond*": 0x5CDBD5,
    "*gold*": 0xFAEE4D,
    "*iron_ore": 0xD8AF93,
    "*coal* obsidian bedrock": 0x26262B,
    "snow* white_* calcite diorite quartz*": 0xF4F6F8,
    "*ice *glass*": 0xA5C4FF,
    "cherry_leaves pink_* peony lilac allium *amethyst*": 0xF0A8C8,
    "pale_*": 0x9DA596,
    "spruce_leaves dark_oak_leaves": 0x2C5A2E,
    "birch_leaves acacia_leaves": 0x6C933F,
    "*leaves bamboo cactus lily_pad *azalea *_bush melon": 0x35802A,
    "grass_block moss_* sugar_cane": 0x7FB238,
    "red_sand* orange_* *terracotta pumpkin *copper*": 0xC06C33,
    "*sand *sandstone*": 0xEBDDA0,
    "red_* poppy brick* *redstone*": 0xC23B32,
    "dandelion sunflower wheat carrots potatoes beetroots hay_block": 0xDCC740,
    "*dirt* farmland podzol granite dripstone_block brown_*": 0x976D4D,
    "mud* *deepslate* *blackstone* tuff *basalt": 0x55555B,
    "mycelium": 0x8A7590,
    "*stone* andesite gravel clay *furnace": 0x8A8A8A,
    "*_log *_wood *_roots": 0x6B5030,
    "*_planks *_door *_stairs *_slab *_fence* *chest crafting_table barrel ladder": 0xB8945F,
}
"""The first pattern that fits a block's name gives its colour."""
_OTHER = 0xB0A8B8


@cache
def colour_of(state: int) -> tuple[int, ...]:
    name = blocks.name_of(state)
    fitting = (rgb for names, rgb in _COLOURS.items() if any(fnmatchcase(name, n) for n in names.split()))
    return tuple(next(fitting, _OTHER).to_bytes(3))


def _tops(column: Column, ceiling: int) -> tuple[Pixels, NDArray[np.int64]]:
    states = column.states[: max(ceiling + 1 - MIN_Y, 1)]
    level = len(states) - 1 - np.argmin(blocks.mask(_UNSEEN).take(states[::-1]), axis=0)
    kinds, where = np.unique(np.take_along_axis(states, level[None], axis=0)[0], return_inverse=True)
    return np.array([colour_of(state) for state in kinds.tolist()], np.uint8)[where], level


def overhead(
    terrain: Terrain, west: int, north: int, width: int, length: int, ceiling: int = MAX_Y
) -> Pixels:
    """A pixel for each block of an area, lit from the north-west. What is above `ceiling` is cut away."""
    across, down = (range(at >> 4, (at + size + 15) >> 4) for at, size in ((west, width), (north, length)))
    colours = np.full((len(down) * 16, len(across) * 16, 3), UNEXPLORED, np.uint8)
    levels = np.full(colours.shape[:2], np.nan, np.float32)
    for row, cz in enumerate(down):
        for place, cx in enumerate(across):
            if column := terrain.column((cx, cz)):
                part = slice(row * 16, row * 16 + 16), slice(place * 16, place * 16 + 16)
                colours[part], levels[part] = _tops(column, ceiling)
    rise = sum(np.diff(levels, axis=axis, prepend=np.nan) for axis in (0, 1))
    light = 1 + 0.07 * np.clip(np.nan_to_num(rise), -3, 3)
    lit: Pixels = np.minimum(colours * light[..., None], 255).astype(np.uint8)
    return lit[north & 15 :, west & 15 :][:length, :width]
