"""Fishing: how a bobber flies, how long a bite takes, and what comes up."""

from functools import cache
from itertools import product
from math import hypot
from random import Random

import msgspec

from sapwood.game import blocks
from sapwood.game.enchantments import roll_enchantments, with_enchantments
from sapwood.game.geometry import Pos, Vec, gaze, shift
from sapwood.game.items import ITEMS
from sapwood.game.stacks import Stack
from sapwood.game.tables import rows
from sapwood.game.terrain import Terrain

ROD, BOBBER, BITE = "fishing_rod", "fishing_bobber", "entity.fishing_bobber.splash"
"""The item, the entity, and the sound that says when to reel in."""
FISH = ("cod", "salmon", "pufferfish", "tropical_fish")
WAIT_TICKS, APPROACH_TICKS, BITE_TICKS = (100, 600), (20, 80), (20, 40)
LINE_LENGTH = 32
GRAVITY, DRAG = 0.03, 0.92
_STEEPEST = 5


class _Catch(msgspec.Struct, frozen=True, array_like=True):
    item: str
    weight: int
    count: int
    most_left: float
    levels: int


class _Haul(msgspec.Struct, frozen=True, array_like=True):
    """Junk, treasure or fish."""

    weight: int
    quality: int
    needs_open_water: bool
    catches: list[_Catch]


@cache
def _hauls() -> list[_Haul]:
    return msgspec.convert(rows("fishing"), list[_Haul])


def _odds(luck: int, open_water: bool) -> list[tuple[_Catch, float]]:
    hauls = [haul for haul in _hauls() if open_water or not haul.needs_open_water]
    weights = [max(0, haul.weight + haul.quality * luck) for haul in hauls]
    return [
        (catch, weight / sum(weights) * catch.weight / sum(each.weight for each in haul.catches))
        for haul, weight in zip(hauls, weights, strict=True)
        for catch in haul.catches
    ]


def average_catch(item: str) -> float:
    """How many of an item a plain rod brings up from open water, for each bite."""
    return sum(catch.count * chance for catch, chance in _odds(0, open_water=True) if catch.item == item)


def roll_catch(rng: Random, luck: int, open_water: bool) -> Stack:
    catches, chances = zip(*_odds(luck, open_water), strict=True)
    [catch] = rng.choices(catches, chances)
    durability = ITEMS[catch.item].durability
    wear = min(int(durability * (1 - rng.uniform(0, catch.most_left))), max(0, durability - 1))
    levels = roll_enchantments(catch.item, catch.levels, rng, loot=True) if catch.levels else {}
    return with_enchantments(Stack(catch.item, catch.count, wear), levels)


def is_open_water(terrain: Terrain, pos: Pos) -> bool:
    """Whether treasure bites at a cell: for two cells around, water two deep and nothing over it."""
    for dx, dy, dz in product(range(-2, 3), range(-1, 3), range(-2, 3)):
        state = terrain.state(*shift(pos, dx, dy, dz))
        if dy > 0 and blocks.name_of(state) not in ("air", "cave_air", "lily_pad"):
            return False
        if dy <= 0 and (not blocks.WATER[state] or blocks.SOLID[state]):
            return False
    return True


def cast_velocity(yaw: float, pitch: float) -> Vec:
    """A bobber's first speed, less its scatter. A steep cast is a faster one."""
    x, y, z = gaze(yaw, pitch)
    level = max(hypot(x, z), 1e-6)
    rise = max(-_STEEPEST, min(_STEEPEST, y / level))
    scale = 0.6 / hypot(1, rise) + 0.5
    return x / level * scale, rise * scale, z / level * scale
