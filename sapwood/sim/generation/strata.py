"""The bare ground of a chunk: rock, soil, water and caves."""

from functools import cache

import numpy as np

from sapwood.game import blocks
from sapwood.game.terrain import COLUMN_SHAPE, MAX_Y, MIN_Y, WORLD_HEIGHT, ChunkKey, States
from sapwood.sim.generation.biomes import INDEX
from sapwood.sim.generation.caves import LAVA_LEVEL
from sapwood.sim.generation.landscape import FROZEN, SEA_LEVEL, SOIL, SUBSOIL
from sapwood.sim.generation.region import Region

_YS = np.arange(MIN_Y, MIN_Y + WORLD_HEIGHT, dtype=np.int16)[:, None, None]
_SOIL_DEPTH, _SUBSOIL_DEPTH = 3, 6
_BEDROCK_LAYERS = 5
_DEEPSLATE_FADE = 8
"""Deepslate gives way to stone from y=0 up to here."""
_BANDS = ("", "orange_", "", "", "yellow_", "", "brown_", "", "orange_", "red_", "", "white_", "light_gray_")


def lay(region: Region, key: ChunkKey, rng: np.random.Generator) -> States:
    window = region.window(key)
    height, biome = region.land.height[window].copy(), region.land.biome[window]
    states = np.zeros(COLUMN_SHAPE, np.uint16)
    _rock(states, rng)

    levels = slice(int(height.min()) - _SUBSOIL_DEPTH - MIN_Y, max(int(height.max()), SEA_LEVEL) + 1 - MIN_Y)
    states[_DEEPSLATE_FADE - MIN_Y : levels.stop] = blocks.state("stone")
    crust, ys = states[levels], _YS[levels]
    depth = height - ys
    np.copyto(crust, SUBSOIL[biome], where=depth <= _SUBSOIL_DEPTH)
    np.copyto(crust, SOIL[biome], where=depth <= _SOIL_DEPTH)
    np.copyto(crust, region.land.top[window], where=depth == 0)
    if (badlands := biome == INDEX["badlands"]).any():
        bare = (depth > 0) | (height > SEA_LEVEL + 12)
        np.copyto(crust, _terracotta()[ys % len(_BANDS)], where=badlands & bare & (ys >= SEA_LEVEL - 3))
    np.copyto(
        crust, np.where(ys > SEA_LEVEL, blocks.AIR, blocks.state("water")).astype(np.uint16), where=depth < 0
    )
    states[SEA_LEVEL - MIN_Y][FROZEN[biome] & (height < SEA_LEVEL)] = blocks.state("ice")

    lows, highs = region.caves.low[:, *window].copy(), region.caves.high[:, *window].copy()
    hollow = lows <= highs
    floors = lows.min(axis=(1, 2), where=hollow, initial=MAX_Y).tolist()
    roofs = highs.max(axis=(1, 2), where=hollow, initial=MIN_Y).tolist()
    for low, high, floor, roof in zip(lows, highs, floors, roofs, strict=True):
        if floor <= roof:
            levels = slice(floor - MIN_Y, roof + 1 - MIN_Y)
            states[levels] *= (low > _YS[levels]) | (high < _YS[levels])  # air is state 0
    depths = states[: LAVA_LEVEL + 1 - MIN_Y]
    depths[depths == blocks.AIR] = blocks.state("lava")
    return states


def _rock(states: States, rng: np.random.Generator) -> None:
    deepslate, stone = blocks.state("deepslate"), blocks.state("stone")
    states[:-MIN_Y] = deepslate
    for start, layers, below, above in (
        (0, _BEDROCK_LAYERS, blocks.state("bedrock"), deepslate),
        (-MIN_Y, _DEEPSLATE_FADE, deepslate, stone),
    ):
        higher = rng.random((layers, 16, 16)) < np.arange(layers)[:, None, None] / layers
        states[start : start + layers] = np.array([below, above], np.uint16).take(higher.view(np.uint8))


@cache
def _terracotta() -> States:
    return np.array([blocks.state(f"{colour}terracotta") for colour in _BANDS], np.uint16)
