"""The game's rules for keeping animals and watering crops."""

from collections.abc import Iterable, Mapping

import numpy as np

from sapwood.game import blocks
from sapwood.game.geometry import Pos, shift
from sapwood.game.items import ITEMS
from sapwood.game.tags import words
from sapwood.game.terrain import Terrain

FODDER: Mapping[str, tuple[str, ...]] = {
    "cow": ("wheat",),
    "sheep": ("wheat",),
    "pig": words("carrot potato beetroot"),
    "chicken": words("wheat_seeds beetroot_seeds melon_seeds pumpkin_seeds"),
}
"""What each farm animal follows and breeds on."""

TAMING: Mapping[str, tuple[tuple[str, ...], int]] = {
    "wolf": (("bone",), 3),
    "cat": (("cod", "salmon"), 3),
    "parrot": (FODDER["chicken"], 10),
}
"""The treats that tame each pet, and how many it takes on average."""

LURE_RANGE, LURE_STOP = 10, 2.5
"""An animal follows its food from so far away, and comes so close."""

LOVE_TICKS, BARREN_TICKS, YOUTH_TICKS = 600, 6_000, 24_000
"""How long a fed animal looks for a mate, a parent will not breed again, and the young take to grow."""

FIELD_CROPS = ("wheat", "carrots", "potatoes", "beetroots")
WATERING_RANGE = 4

_WATER = np.frombuffer(blocks.WATER, np.bool_)


def is_watered(terrain: Terrain, soil: Pos) -> bool:
    """Whether there is water near enough to keep farmland moist: at its level, or one above."""
    low = shift(soil, -WATERING_RANGE, 0, -WATERING_RANGE)
    return bool(_WATER.take(terrain.box(low, shift(soil, WATERING_RANGE, 1, WATERING_RANGE))).any())


def hoe_of(items: Iterable[str]) -> str | None:
    return next((item for item in items if item in ITEMS and ITEMS[item].tool == "hoe"), None)
