"""What a survival player can make of a blueprint."""

from functools import cache

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.blueprints.blueprint import KEEP, Blueprint
from sapwood.game.gradual import Gradual
from sapwood.game.items import item_for_block
from sapwood.game.nature import PLANTS
from sapwood.game.placement.clicks import aims
from sapwood.game.placement.support import CROPS
from sapwood.game.tags import TAGS

TURF = ("dirt", "grass_block", "podzol", "mycelium", "dirt_path", "farmland")
WATER_SOURCE = blocks.state("water")


def buildable(blueprint: Blueprint) -> Gradual[Blueprint]:
    """The same with the nearest that can be placed: dirt for turf, and nothing for lava or a spawner."""
    table, states = np.zeros(blocks.STATE_COUNT, "<u2"), blueprint.states
    used = np.bincount(states.reshape(-1)).nonzero()[0]
    yield states.size // 200
    for state in used.tolist():
        table[state] = _within_means(state)
        # Working out how to click is slow only for what has a facing.
        yield 700 if {"facing", "rotation"} & blocks.block_of(state).properties.keys() else 150
    return replace(blueprint, packed=table.take(states).tobytes())


def _within_means(state: int) -> int:
    name = blocks.name_of(state)
    if state in (blocks.AIR, KEEP, WATER_SOURCE):
        return state
    if name in TURF:
        return blocks.state("dirt")
    if name.startswith("potted_") or name.endswith("_cauldron"):
        state = blocks.state(item_for_block(name) or name)
    elif name.startswith("attached_"):
        state = blocks.state(name.removeprefix("attached_"))
    unobtainable = blocks.BLOCKS[name].hardness is None or name.endswith("spawner")
    return state if not unobtainable and aims(state) else KEEP


@cache
def garden() -> NDArray[np.bool_]:
    """By state, what a building is whole without: crops, flowers and the like, and still water."""
    grown = (*PLANTS, *CROPS, *TAGS["saplings"], "nether_wart", "torchflower_crop", "pitcher_crop")
    flags = blocks.mask(grown) & ~np.frombuffer(blocks.SOLID, np.bool_)
    flags[WATER_SOURCE] = True
    return flags


@cache
def second_halves() -> NDArray[np.bool_]:
    """By state, what appears by itself when the first half of a door, bed or tall plant is placed."""
    return blocks.mask_where("half", "upper") | blocks.mask_where("part", "head")
