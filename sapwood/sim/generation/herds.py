"""The animals that a chunk starts with."""

import random
from collections.abc import Callable
from typing import NamedTuple

from sapwood.game.geometry import Pos

_CHANCE = 0.1
_SIZE = 4
_WEIGHTS = {"sheep": 12, "pig": 10, "chicken": 10, "cow": 8}


class Herd(NamedTuple):
    """Animals of one kind, and the cell that each stands in."""

    mob: str
    cells: tuple[Pos, ...]


def herds(rng: random.Random, pasture: Callable[[], list[Pos]]) -> tuple[Herd, ...]:
    """As in the game, one chunk in ten has a herd of four. `pasture` gives the cells with room for one."""
    if rng.random() >= _CHANCE or len(cells := pasture()) < _SIZE:
        return ()
    [mob] = rng.choices(list(_WEIGHTS), list(_WEIGHTS.values()))
    return (Herd(mob, tuple(rng.sample(cells, _SIZE))),)
