"""The animals that a chunk starts with."""

import random
from collections.abc import Callable
from typing import NamedTuple

from sapwood.game.geometry import Pos

_CHANCE = 0.1
_SIZE = 4
_WEIGHTS = {"sheep": 12, "pig": 10, "chicken": 10, "cow": 8}
_WILD = {  # What can be tamed: how many come together, and their share of the biome's herds in the game.
    "forest": ("wolf", 4, 5 / 45),
    **dict.fromkeys(("taiga", "snowy_taiga", "old_growth_spruce_taiga"), ("wolf", 4, 8 / 60)),
    "jungle": ("parrot", 2, 40 / 91),
    "bamboo_jungle": ("parrot", 2, 40 / 170),
}
_MOST_WILD = max(share for _, _, share in _WILD.values())


class Herd(NamedTuple):
    """Animals of one kind, and the cell that each stands in."""

    mob: str
    cells: tuple[Pos, ...]


def herds(rng: random.Random, biome: Callable[[], str], pasture: Callable[[], list[Pos]]) -> tuple[Herd, ...]:
    """As in the game, one chunk in ten has a herd of four. `pasture` gives the cells with room for one."""
    luck = rng.random() / _CHANCE
    if luck < 1:
        [mob], size = rng.choices(list(_WEIGHTS), list(_WEIGHTS.values())), _SIZE
    elif luck < 1 + _MOST_WILD and luck < 1 + (wild := _WILD.get(biome(), ("", 0, 0)))[2]:
        mob, size, _ = wild
    else:
        return ()
    return (Herd(mob, tuple(rng.sample(cells, size))),) if len(cells := pasture()) >= size else ()
