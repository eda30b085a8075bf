"""What grows on the ground and in the water: patches of plants, and snow."""

import random
from array import array
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from sapwood.game import blocks
from sapwood.game.terrain import MIN_Y, ChunkKey, States
from sapwood.sim.generation.landscape import FROZEN, SEA_LEVEL
from sapwood.sim.generation.region import Region

_state = cache(blocks.state)
_EARTH = ("grass_block", "dirt", "podzol", "coarse_dirt", "mud", "mycelium", "pale_moss_block")
_SAND = ("sand", "red_sand")
_SEABED = (*_EARTH, *_SAND, "gravel", "clay")
_SPREAD = 4
_UP = 256
_AROUND = (-16, -1, 1, 16)


class _Plant(NamedTuple):
    """`stalk` gives the states from the ground up, for a depth of water. `tries` are made for each patch."""

    stalk: Callable[[random.Random, int], list[int]]
    tries: int = 7
    on: tuple[str, ...] = _EARTH
    aquatic: bool = False


def _single(name: str, **properties: str | int) -> Callable[[random.Random, int], list[int]]:
    if "half" in blocks.block_named(name).properties:
        stalk = [_state(name, half="lower"), _state(name, half="upper")]
    else:
        stalk = [_state(name, **properties)]
    return lambda rng, depth: stalk


def _stack(name: str, least: int, most: int) -> Callable[[random.Random, int], list[int]]:
    return lambda rng, depth: [_state(name)] * rng.randint(least, most)


def _cactus(rng: random.Random, depth: int) -> list[int]:
    return _stack("cactus", 1, 3)(rng, depth) + [_state("cactus_flower")] * (rng.random() < 1 / 4)


def _kelp(rng: random.Random, depth: int) -> list[int]:
    return [_state("kelp_plant")] * rng.randrange(min(depth, 10)) + [_state("kelp")]


_UNUSUAL = {
    "short_grass": _Plant(_single("short_grass"), tries=12),
    "dead_bush": _Plant(_single("dead_bush"), 3, (*_EARTH, *_SAND, "terracotta")),
    "sweet_berry_bush": _Plant(_single("sweet_berry_bush", age=3)),
    "pink_petals": _Plant(_single("pink_petals", flower_amount=3), tries=14),
    "cactus": _Plant(_cactus, 3, _SAND),
    **{name: _Plant(_single(name), on=_SAND) for name in ("short_dry_grass", "tall_dry_grass")},
    "sugar_cane": _Plant(_stack("sugar_cane", 2, 4), 30, (*_EARTH, *_SAND)),
    "bamboo": _Plant(_stack("bamboo", 5, 14), tries=9),
    "seagrass": _Plant(_single("seagrass"), 10, _SEABED, aquatic=True),
    "sea_pickle": _Plant(_single("sea_pickle", pickles=2), 5, _SEABED, aquatic=True),
    "kelp": _Plant(_kelp, 14, _SEABED, aquatic=True),
    "lily_pad": _Plant(lambda rng, depth: [_state("water")] * depth + [_state("lily_pad")], 4, _SEABED, True),
}


@cache
def _plant(name: str) -> _Plant:
    return _UNUSUAL.get(name) or _Plant(_single(name))


def sow(states: States, region: Region, key: ChunkKey, rng: random.Random) -> None:
    """Grow the patches of the biome at one place in the chunk, wherever their ground suits them."""
    biome = region.biome(key, rng.randrange(16), rng.randrange(16))
    heights: list[int] = region.land.height[region.window(key)].ravel().tolist()
    cells = states.reshape(-1).data
    for name, rate in biome.plants.items():
        for _ in range(int(rate + rng.random())):
            _patch(cells, heights, name, rng)


def _patch(cells: memoryview, heights: list[int], name: str, rng: random.Random) -> None:
    plant = _plant(name)
    west, north = rng.uniform(-_SPREAD, 16 - _SPREAD), rng.uniform(-_SPREAD, 16 - _SPREAD)
    medium = _state("water") if plant.aquatic else blocks.AIR
    free, fussy = {medium, blocks.AIR}, name in ("sugar_cane", "cactus")
    for _ in range(plant.tries):
        x, z = int(west + rng.random() * 2 * _SPREAD) & 15, int(north + rng.random() * 2 * _SPREAD) & 15
        ground = heights[z * 16 + x]
        foot = (ground + 1 - MIN_Y) * _UP + z * 16 + x
        if cells[foot] != medium or blocks.name_of(cells[foot - _UP]) not in plant.on:
            continue
        if fussy and not (0 < x < 15 and 0 < z < 15 and _suits(name, cells, foot)):
            continue
        stalk = plant.stalk(rng, max(SEA_LEVEL - ground, 1))
        room = slice(foot, foot + len(stalk) * _UP, _UP)
        if free.issuperset(cells[room]):
            cells[room] = array("H", stalk)


def _suits(name: str, cells: memoryview, foot: int) -> bool:
    """Sugar cane needs water beside its ground, and a cactus needs nothing beside itself."""
    if name == "sugar_cane":
        return any(blocks.WATER[cells[foot - _UP + step]] for step in _AROUND)
    return all(cells[foot + step] == blocks.AIR for step in _AROUND)


def snow_over(states: States, region: Region, key: ChunkKey) -> None:
    window = region.window(key)
    places = np.flatnonzero(FROZEN[region.land.biome[window]])
    if len(places):
        cells = states.reshape(-1)
        ground = (region.land.height[window].ravel()[places].astype(np.int64) - MIN_Y) * _UP + places
        ground = ground[
            (cells[ground + _UP] == blocks.AIR) & np.frombuffer(blocks.FULL, np.bool_)[cells[ground]]
        ]
        cells[ground + _UP] = _state("snow")
        cells[ground[cells[ground] == _state("grass_block")]] = _state("grass_block", snowy=True)
