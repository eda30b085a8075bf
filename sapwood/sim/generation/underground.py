"""What is found in the rock besides ore: pools, geodes, and the growths of lush and dripstone caves."""

import random
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.terrain import MIN_Y, ChunkKey, States
from sapwood.sim.generation.landscape import Heights
from sapwood.sim.generation.region import Region

_GEODE_CHANCE = 1 / 24
_POOL_CHANCES = {"lava": 1 / 9, "water": 1 / 6}
_COVER = 14
"""The rock left over a pool or a geode."""
_GEODE_SHELLS = (("smooth_basalt", 6.4), ("calcite", 5.4), ("amethyst_block", 4.4), ("air", 3.3))
_BUDS = ("small_amethyst_bud", "medium_amethyst_bud", "large_amethyst_bud", "amethyst_cluster")


class _Lining(NamedTuple):
    """The states that line a kind of cave, each with the share of the floor or the roof that it takes."""

    floor: Mapping[int, float]
    standing: Mapping[int, float]
    hanging: Mapping[int, float]


@cache
def _linings() -> dict[str, _Lining]:
    state = blocks.state
    return {
        "plain": _Lining({}, {}, {state("glow_lichen", up=True): 0.008}),
        "lush": _Lining(
            {state("moss_block"): 0.7, state("clay"): 0.25},
            {
                state("moss_carpet"): 0.12,
                state("short_grass"): 0.15,
                state("azalea"): 0.03,
                state("flowering_azalea"): 0.02,
                state("big_dripleaf"): 0.02,
            },
            {
                state("cave_vines", berries=True): 0.05,
                state("hanging_roots"): 0.02,
                state("spore_blossom"): 0.01,
            },
        ),
        "dripstone": _Lining(
            {state("dripstone_block"): 0.6},
            {state("pointed_dripstone", vertical_direction="up"): 0.06},
            {state("pointed_dripstone", vertical_direction="down"): 0.1},
        ),
    }


def line_caves(states: States, region: Region, key: ChunkKey) -> None:
    window, caves = region.window(key), region.caves
    climate = caves.climate[window][8, 8]
    lining = _linings()["lush" if climate > 1.1 else "dripstone" if climate < -1.1 else "plain"]
    cells, solid = states.reshape(-1), np.frombuffer(blocks.FULL, np.bool_)
    roomy = caves.roomy[:, *window].ravel().nonzero()[0]
    places = roomy % 256
    luck, head = region.rolls[window].take(places), _indices(caves.high[:, *window].take(roomy), places)
    roofed = solid.take(cells.take(head + 256))
    if lining.floor or lining.standing:
        feet = _indices(caves.low[:, *window].take(roomy), places)
        floored = solid.take(cells.take(feet - 256))
        _share(cells, feet[floored] - 256, luck[floored], lining.floor)
        _share(cells, feet[floored], luck[floored], lining.standing)
    _share(cells, head[roofed], 1 - luck[roofed], lining.hanging)


def _indices(ys: Heights, places: NDArray[np.intp]) -> NDArray[np.intp]:
    return (ys.astype(np.intp) - MIN_Y) * 256 + places


def _share(
    cells: States, at: NDArray[np.int64], rolls: NDArray[np.floating], shares: Mapping[int, float]
) -> None:
    start = 0.0
    for state, share in shares.items():
        cells[at[(rolls >= start) & (rolls < start + share)]] = state
        start += share


def hollow_out(states: States, lowest_ground: int, rng: random.Random) -> None:
    """Perhaps add pools and a geode, each wholly inside the chunk."""
    for liquid, chance in _POOL_CHANCES.items():
        if rng.random() < chance:
            _pool(states, rng.randint(0 if liquid == "lava" else -40, lowest_ground - _COVER), liquid, rng)
    if rng.random() < _GEODE_CHANCE:
        _geode(states, rng.randint(-50, min(30, lowest_ground - _COVER)), rng)


def _around(states: States, y: int, radii: tuple[float, float, float]) -> tuple[States, NDArray[np.floating]]:
    """The 15 levels about `y`, and each cell's distance from their middle, in units of the radii."""
    dy, across = np.arange(-7, 8)[:, None, None], np.arange(16) - 7.5
    distance = np.sqrt((across / radii[0]) ** 2 + (dy / radii[1]) ** 2 + (across[:, None] / radii[2]) ** 2)
    return states[y - 7 - MIN_Y : y + 8 - MIN_Y], distance


def _pool(states: States, y: int, liquid: str, rng: random.Random) -> None:
    levels, distance = _around(states, y, (rng.uniform(3, 5), 3, rng.uniform(3, 5)))
    basin = levels[:7]
    # The rim holds the liquid in where the pool meets a cave.
    basin[(distance[:7] < 1.45) & (basin == blocks.AIR)] = blocks.state("stone" if y > 0 else "deepslate")
    levels[distance < 1] = blocks.AIR
    basin[distance[:7] < 1] = blocks.state(liquid)


def _geode(states: States, y: int, rng: random.Random) -> None:
    levels, distance = _around(states, y, (1, 1, 1))
    for name, radius in _GEODE_SHELLS:
        levels[distance < radius] = blocks.state(name)
    floor = np.argwhere((levels[:-1] == blocks.state("amethyst_block")) & (levels[1:] == blocks.AIR))
    for level, z, x in rng.sample(floor.tolist(), 8):
        levels[level, z, x] = blocks.state("budding_amethyst")
        levels[level + 1, z, x] = blocks.state(rng.choice(_BUDS), facing="up")
