"""Which monsters spawn where, from the `spawners` of 26.1's biomes and its structures' overrides."""

from functools import cache
from typing import NamedTuple


class Spawn(NamedTuple):
    """`weight` is its share of the tries, and a pack has from `least` to `most`."""

    mob: str
    weight: int
    least: int = 4
    most: int = 4


_OVERWORLD = (
    Spawn("spider", 100),
    Spawn("zombie", 95),
    Spawn("zombie_villager", 5, 1, 1),
    Spawn("skeleton", 100),
    Spawn("creeper", 100),
    Spawn("slime", 100),
    Spawn("enderman", 10, 1),
    Spawn("witch", 5, 1, 1),
)


def _overworld(*changes: Spawn) -> tuple[Spawn, ...]:
    return tuple({spawn.mob: spawn for spawn in (*_OVERWORLD, *changes)}.values())


_TABLES: dict[str, tuple[Spawn, ...]] = {  # By dimension, biome or structure.
    "overworld": _OVERWORLD,
    "mushroom_fields deep_dark": (),
    "desert": _overworld(
        Spawn("zombie", 19),
        Spawn("zombie_villager", 1, 1, 1),
        Spawn("husk", 80),
        Spawn("skeleton", 50),
        Spawn("parched", 50),
    ),
    "snowy_plains ice_spikes": _overworld(Spawn("skeleton", 20), Spawn("stray", 80)),
    "swamp mangrove_swamp": _overworld(Spawn("skeleton", 70), Spawn("bogged", 30)),
    "river": _overworld(Spawn("drowned", 100, 1, 1)),
    "frozen_river": _overworld(Spawn("drowned", 1, 1, 1)),
    "ocean warm_ocean lukewarm_ocean cold_ocean frozen_ocean deep_ocean deep_lukewarm_ocean deep_cold_ocean "
    "deep_frozen_ocean": _overworld(Spawn("drowned", 5, 1, 1)),
    "nether_wastes the_nether": (
        Spawn("ghast", 50),
        Spawn("zombified_piglin", 100),
        Spawn("magma_cube", 2),
        Spawn("enderman", 1),
        Spawn("piglin", 15),
    ),
    "soul_sand_valley": (Spawn("skeleton", 20, 5, 5), Spawn("ghast", 50), Spawn("enderman", 1)),
    "crimson_forest": (Spawn("zombified_piglin", 1, 2), Spawn("hoglin", 9, 3), Spawn("piglin", 5, 3)),
    "warped_forest": (Spawn("enderman", 1),),
    "basalt_deltas": (Spawn("ghast", 40, 1, 1), Spawn("magma_cube", 100, 2, 5)),
    "fortress": (
        Spawn("blaze", 10, 2, 3),
        Spawn("zombified_piglin", 5),
        Spawn("wither_skeleton", 8, 5, 5),
        Spawn("skeleton", 2, 5, 5),
        Spawn("magma_cube", 3),
    ),
    "the_end": (Spawn("enderman", 10),),
}
_BY_PLACE = {place: table for places, table in _TABLES.items() for place in places.split()}


class SpawnCost(NamedTuple):
    mobs: tuple[str, ...]
    charge: float
    budget: float


SPAWN_COSTS = {
    "warped_forest": SpawnCost(("enderman",), 1.0, 0.12),
    "soul_sand_valley": SpawnCost(("enderman", "ghast", "skeleton"), 0.7, 0.15),
}


@cache
def spawns_in(*places: str | None) -> tuple[Spawn, ...]:
    """The table of the first place that has one. Give the structure, then the biome, then the dimension."""
    return next((_BY_PLACE[place] for place in places if place in _BY_PLACE), ())
