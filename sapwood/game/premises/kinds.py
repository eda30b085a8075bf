"""The few kinds of block that the rules about shape tell apart."""

import functools

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks, nature
from sapwood.game.tags import TAGS, words

OTHER, AIR, CAVE, FLOWER, PERENNIAL, ROCK, TURF, DUG, PAVING, TRUNK = range(10)
FITTING, HUNG, FARMLAND, BUILT, FENCE, DOOR = range(10, 16)
"""No block is of the kind DUG. It stands for the ground that was where the agent has dug."""

_FURNITURE = words("crafting_table furnace chest barrel dirt_path spawner")
_TURF = words("grass_block dirt podzol mycelium")
_PAVING = (*TAGS["base_stone_overworld"], *words("gravel coarse_dirt sandstone terracotta calcite"))


@functools.cache
def kinds() -> NDArray[np.uint8]:
    """Each state's kind. Later lines override earlier ones."""
    solid, full, built, water, lava = (
        np.frombuffer(table, np.bool_)
        for table in (blocks.SOLID, blocks.FULL, nature.BUILT, blocks.WATER, blocks.LAVA)
    )
    fixed = blocks.mask(name for name, block in blocks.BLOCKS.items() if "facing" in block.properties)
    table = np.full(blocks.STATE_COUNT, OTHER, np.uint8)
    table[(~solid | blocks.mask((*nature.PLANTS, "snow"))) & ~water & ~lava] = AIR
    table[blocks.mask("cave_air")] = CAVE  # only the game makes it, as in a mineshaft or a dungeon
    table[blocks.mask(TAGS["flowers"])] = FLOWER
    table[blocks.mask(nature.PERENNIALS)] = PERENNIAL
    table[blocks.mask((*nature.GROUND, "obsidian")) & full | blocks.mask(("mud", "soul_sand"))] = ROCK
    table[blocks.mask(_TURF)] = TURF
    table[blocks.mask(_PAVING)] = PAVING
    table[blocks.mask(nature.TRUNKS)] = TRUNK
    table[built & solid] = BUILT
    table[built & ~solid | blocks.mask(_FURNITURE) | _ending("_sapling") & ~blocks.mask("bamboo_sapling")] = (
        FITTING
    )
    table[built & ~solid & (fixed | blocks.mask_where("hanging", "true"))] = HUNG
    table[blocks.mask("farmland")] = FARMLAND
    table[_ending("_fence", "_fence_gate", "_wall")] = FENCE
    table[_ending("_door")] = DOOR
    table[blocks.mask("barrier")] = OTHER
    return table


def _ending(*endings: str) -> NDArray[np.bool_]:
    return blocks.mask(name for name in blocks.BLOCKS if name.endswith(endings))
