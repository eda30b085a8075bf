"""Experience: the points in each level, and those that each deed earns."""

from collections.abc import Mapping
from functools import cache
from random import Random
from typing import Any

from sapwood.game.tables import rows

BREEDING_POINTS, FISHING_POINTS = (1, 7), (1, 6)
_YOUNG_MONSTER = 2.5
_ORES = {
    "coal": (0, 2),
    "lapis": (2, 5),
    "redstone": (1, 5),
    "diamond": (3, 7),
    "emerald": (3, 7),
}
DIGGING_POINTS: Mapping[str, tuple[int, int]] = {
    **{f"{rock}{ore}_ore": points for ore, points in _ORES.items() for rock in ("", "deepslate_")},
    "nether_quartz_ore": (2, 5),
    "nether_gold_ore": (0, 1),
    "spawner": (15, 43),
    "sculk": (1, 1),
}
"""The least and the most for a block that is harvested without Silk Touch."""


def points_in(level: int) -> int:
    """What it takes to go from this level to the next."""
    return 2 * level + 7 if level < 15 else 5 * level - 38 if level < 30 else 9 * level - 158


@cache
def _points(deed: str) -> dict[str, Any]:
    return {name: points for kind, name, points in rows("experience") if kind == deed}


def for_killing(mob: str, rng: Random, *, baby: bool = False) -> int:
    least, most = _points("kill").get(mob, (0, 0))
    if baby:
        return int(most * _YOUNG_MONSTER) if least == most else 0
    return rng.randint(least, most)


def for_smelting(product: str, count: int, rng: Random) -> int:
    """A part of a point is the chance of a whole one."""
    return int(_points("smelt").get(product, 0) * count + rng.random())
