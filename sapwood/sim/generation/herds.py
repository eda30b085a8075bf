"""The animals that a chunk starts with."""

import random
from collections.abc import Callable
from typing import NamedTuple

from sapwood.game.geometry import Pos
from sapwood.game.terrain import ChunkKey
from sapwood.sim.generation.biomes import Biome
from sapwood.sim.generation.region import Region

_CHANCE = 0.1
_SIZE = 4
_WEIGHTS = {"sheep": 12, "pig": 10, "chicken": 10, "cow": 8}
_WILD = {  # What can be tamed: how many come together, and their share of the biome's herds in the game.
    "forest": ("wolf", 4, 5 / 45),
    **dict.fromkeys(("taiga", "snowy_taiga", "old_growth_spruce_taiga"), ("wolf", 4, 8 / 60)),
    "jungle": ("parrot", 2, 40 / 91),
    "bamboo_jungle": ("parrot", 2, 40 / 170),
}
_RABBITS = {  # Herds, for each that a grassy chunk has.
    "desert": 12 / 13,
    **dict.fromkeys(("snowy_plains", "ice_spikes"), 0.7 * 10 / 11),
    "snowy_slopes": 4 / 9,
    **dict.fromkeys(("meadow", "cherry_grove"), 2 / 5),
    "flower_forest": 4 / 44,
    **dict.fromkeys(("taiga", "snowy_taiga", "old_growth_spruce_taiga"), 4 / 60),
}


class Herd(NamedTuple):
    """Animals of one kind, and the cell that each stands in."""

    mob: str
    cells: tuple[Pos, ...]


def herds(rng: random.Random, biome: Biome, footholds: Callable[[], list[Pos]]) -> tuple[Herd, ...]:
    """As in the game, one chunk in ten has a herd of four. `footholds` gives the cells with room for one."""
    luck = rng.random() / _CHANCE
    if luck < 1 and biome.grazed:
        [mob], size = rng.choices(list(_WEIGHTS), list(_WEIGHTS.values())), _SIZE
    elif biome.name in _WILD and luck < 1 + _WILD[biome.name][2]:
        mob, size, _ = _WILD[biome.name]
    elif rng.random() < _CHANCE * _RABBITS.get(biome.name, 0):
        mob, size = "rabbit", rng.randint(2, 3)
    else:
        return ()
    return (Herd(mob, tuple(rng.sample(cells, size))),) if len(cells := footholds()) >= size else ()


def swarms(rng: random.Random, biome: Biome, region: Region, key: ChunkKey) -> tuple[Herd, ...]:
    """Two or three bees in front of each tree of a chunk that has a nest."""
    if not any(kind.endswith("_nest") for kind in biome.trees):
        return ()
    feet = [tree.at for tree in region.trees(key, "_nest")]
    return tuple(
        Herd("bee", ((x, y + 1, z + 2),) * rng.randint(2, 3)) for x, y, z in feet if (x >> 4, z >> 4) == key
    )
