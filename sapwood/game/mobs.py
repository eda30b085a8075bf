"""Every mob of the game: its size, temper and strength on normal difficulty, and what it drops."""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Literal

import msgspec
from msgspec.structs import replace

from sapwood.game.drops import Drop, read_drops
from sapwood.game.spelling import unknown
from sapwood.game.tables import rows
from sapwood.game.tags import words

Temper = Literal["hostile", "neutral", "animal", "protected"]
"""Attacks on sight; attacks if provoked; never attacks; or is someone's villager, golem, mount or pet."""

_PACE = 43.17  # A mob steers by its speed attribute and accelerates by it too, hence the square below.


class Mob(msgspec.Struct, frozen=True, eq=False):
    """One kind of mob. There is one instance of each, in `MOBS`."""

    name: str
    width: float
    height: float
    temper: Temper
    health: float
    speed: float
    """The game's movement attribute; 0 for what only swims or flies."""
    damage: float
    """Of one hit, arrow or potion; for a creeper, of its blast at point-blank range."""
    drops: tuple[Drop, ...]
    """When a player kills it."""
    natural_drops: tuple[Drop, ...]
    """When anything else does."""
    ranged: bool
    burns_in_daylight: bool
    since: str
    """The release that brought it, or the oldest that is supported."""

    def sized(self, size: int | None) -> "Mob":
        """A slime or a magma cube at the size that the senses give. The table has a big one's strength."""
        return self if size is None else _sized(self, size)

    @property
    def blocks_per_second(self) -> float:
        """Its pace on level ground when it chases."""
        return _PACE * self.speed**2


@lru_cache(maxsize=16)
def _sized(mob: Mob, size: int) -> Mob:
    damage = size + 2 if mob.name == "magma_cube" else size if size > 1 else 0
    return replace(mob, health=float(size**2), damage=float(damage))


_STRENGTH: dict[Temper, dict[str, tuple[float, float, float]]] = {  # Health, speed, damage.
    "hostile": {
        "zombie": (20, 0.23, 3),
        "zombie_villager": (20, 0.23, 3),
        "husk": (20, 0.23, 3),
        "drowned": (20, 0.23, 3),
        "skeleton": (20, 0.25, 4),
        "stray": (20, 0.25, 4),
        "bogged": (16, 0.25, 4),
        "parched": (16, 0.25, 4),
        "creeper": (20, 0.25, 43),
        "spider": (16, 0.3, 2),
        "cave_spider": (12, 0.3, 2),
        "witch": (26, 0.25, 6),
        "slime": (16, 0.3, 4),
        "phantom": (20, 0, 2),
        "silverfish": (8, 0.25, 1),
        "endermite": (8, 0.25, 2),
        "pillager": (24, 0.35, 4),
        "vindicator": (24, 0.35, 13),
        "evoker": (24, 0.5, 6),
        "illusioner": (32, 0.5, 4),
        "vex": (14, 0, 9),
        "ravager": (100, 0.3, 12),
        "guardian": (30, 0, 6),
        "elder_guardian": (80, 0, 8),
        "breeze": (30, 0.63, 1),
        "creaking": (1, 0.4, 3),
        "warden": (500, 0.3, 30),
        "blaze": (20, 0.23, 6),
        "ghast": (10, 0, 12),
        "magma_cube": (16, 0.3, 6),
        "wither_skeleton": (20, 0.25, 8),
        "piglin": (16, 0.35, 8),
        "piglin_brute": (50, 0.35, 13),
        "hoglin": (40, 0.3, 6),
        "zoglin": (40, 0.3, 6),
        "shulker": (30, 0, 4),
        "giant": (100, 0.5, 50),
        "wither": (300, 0.6, 8),
        "ender_dragon": (200, 0, 10),
    },
    "neutral": {
        "enderman": (40, 0.3, 7),
        "zombified_piglin": (20, 0.23, 8),
        "polar_bear": (30, 0.25, 6),
        "panda": (20, 0.15, 6),
        "goat": (10, 0.2, 2),
        "bee": (10, 0.3, 2),
        "dolphin": (10, 0, 3),
        "pufferfish": (3, 0, 3),
        "nautilus": (15, 0, 3),
        "zombie_nautilus": (15, 0, 3),
    },
    "animal": {
        "cow": (10, 0.2, 0),
        "mooshroom": (10, 0.2, 0),
        "pig": (10, 0.25, 0),
        "sheep": (8, 0.23, 0),
        "chicken": (4, 0.25, 0),
        "rabbit": (3, 0.3, 0),
        "fox": (10, 0.3, 0),
        "ocelot": (10, 0.3, 0),
        "armadillo": (12, 0.14, 0),
        "turtle": (30, 0.25, 0),
        "strider": (20, 0.175, 0),
        "frog": (10, 0, 0),
        "tadpole": (6, 0, 0),
        "bat": (6, 0, 0),
        "cod": (3, 0, 0),
        "salmon": (3, 0, 0),
        "tropical_fish": (3, 0, 0),
        "squid": (10, 0, 0),
        "glow_squid": (10, 0, 0),
    },
    "protected": {
        "villager": (20, 0.5, 0),
        "wandering_trader": (20, 0.5, 0),
        "iron_golem": (100, 0.25, 15),
        "snow_golem": (4, 0.2, 0),
        "wolf": (8, 0.3, 4),
        "cat": (10, 0.3, 0),
        "parrot": (6, 0.2, 0),
        "allay": (20, 0, 0),
        "axolotl": (14, 0, 0),
        "sniffer": (14, 0.1, 0),
        "horse": (22, 0.225, 0),
        "skeleton_horse": (15, 0.2, 0),
        "zombie_horse": (25, 0.225, 0),
        "donkey": (22, 0.175, 0),
        "mule": (22, 0.175, 0),
        "llama": (22, 0.175, 1),
        "trader_llama": (22, 0.175, 1),
        "camel": (32, 0.09, 0),
        "camel_husk": (32, 0.09, 0),
        "happy_ghast": (20, 0, 0),
        "copper_golem": (12, 0.2, 0),
    },
}
_RANGED = words(
    "skeleton stray bogged parched witch pillager illusioner evoker blaze ghast breeze shulker guardian "
    "wither"
)
_BURNS = words("zombie zombie_villager drowned skeleton stray bogged phantom zombie_horse zombie_nautilus")
SHEARED_WOOL = Drop("white_wool", (1 / 3,) * 3)

_ENTITIES = rows("entities")
_SINCE = {name: since for name, _, _, since in _ENTITIES}
_LOOT = {name: (read_drops(by_player), read_drops(otherwise)) for name, by_player, otherwise in rows("loot")}

SIZES: Mapping[str, tuple[float, float]] = {name: (width, height) for name, width, height, _ in _ENTITIES}
"""The width and height of every kind of entity, mob or not."""

MOBS: Mapping[str, Mob] = MappingProxyType(
    {
        name: Mob(
            name,
            *SIZES[name],
            temper,
            float(health),
            speed,
            float(damage),
            *_LOOT.get(name, ((), ())),
            ranged=name in _RANGED,
            burns_in_daylight=name in _BURNS,
            since=_SINCE[name],
        )
        for temper, mobs in _STRENGTH.items()
        for name, (health, speed, damage) in mobs.items()
    }
)


def extent(name: str, size: int | None = None, baby: bool = False) -> tuple[float, float]:
    """The width and height of an entity. One of an unknown kind is taken to be as large as a player."""
    width, height = SIZES.get(name, SIZES["player"])
    scale = (size or 1) * (0.5 if baby else 1)
    return width * scale, height * scale


def mob_named(name: str) -> Mob:
    """The mob of exactly this name; a wrong one is refused with the nearest right one."""
    if name not in MOBS:
        raise unknown("mob", name, MOBS)
    return MOBS[name]
