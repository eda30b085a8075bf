"""Every mob of the game: its size, temper and strength on normal difficulty, and what it drops.

A mob is one row of `_ROWS`. The simulator plays it by that row, and the agent weighs it by the same one.
"""

from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from sapwood.game.drops import Drop, read_drops
from sapwood.game.items import FIST_DAMAGE, ITEMS
from sapwood.game.spelling import unknown
from sapwood.game.tables import rows

Temper = Literal["hostile", "neutral", "animal", "protected"]
"""Attacks on sight; attacks if provoked; never attacks; or is someone's villager, golem, mount or pet."""
Movement = Literal["walks", "climbs", "swims", "flies"]
Tactic = Literal["weigh", "stand", "avoid", "leave"]
"""What the reflexes do: fight it if that is cheap, and otherwise run; never run, as it cannot be outrun;
never close with it; or leave it to a skill."""
SLEEPLESS_TICKS = 72_000
"""Phantoms come to a player who has neither lain in a bed nor died for this long."""

_PACE = 43.17  # A mob steers by its speed attribute and accelerates by it too, hence the square below.


class Species(msgspec.Struct, frozen=True, eq=False):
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
    since: str
    """The release that brought it, or the oldest that is supported."""
    armour: int
    sight: int
    """From how far it notices and follows a player."""
    shoots: int
    """From how far; 0 for what only strikes."""
    moves: Movement
    burns_in_daylight: bool
    fireproof: bool
    steadiness: float
    """The share of any knockback that it resists."""
    holds: str | None
    """The weapon that it always has. `damage` includes it."""
    inflicts: tuple[str, int] | None
    """The effect of its blows or arrows, and for how many ticks."""
    tactic: Tactic
    recovery: int
    """The ticks from one of its blows to the next."""

    @property
    def ranged(self) -> bool:
        return self.shoots > 0

    def sized(self, size: int | None) -> "Species":
        """A slime or a magma cube at the size that the senses give. The table has a big one's strength."""
        return self if size is None else _sized(self, size)

    def blow(self, held: str | None) -> float:
        """Its `damage` with something in hand."""
        weapon = ITEMS.get(held or "") if held != self.holds else None
        return self.damage + (weapon.damage - FIST_DAMAGE if weapon else 0)

    @property
    def blocks_per_second(self) -> float:
        """Its pace on level ground when it chases."""
        return _PACE * self.speed**2


@lru_cache(maxsize=16)
def _sized(mob: Species, size: int) -> Species:
    damage = size + 2 if mob.name == "magma_cube" else size if size > 1 else 0
    return replace(mob, health=float(size**2), damage=float(damage))


class _Row(NamedTuple):
    health: float
    speed: float
    damage: float
    armour: int = 0
    sight: int = 16
    shoots: int = 0
    moves: Movement = "walks"
    burns_in_daylight: bool = False
    fireproof: bool = False
    steadiness: float = 0.0
    holds: str | None = None
    inflicts: tuple[str, int] | None = None
    tactic: Tactic = "weigh"
    recovery: int = 20


_ZOMBIE = _Row(20, 0.23, 3, armour=2, sight=35, burns_in_daylight=True)
_SKELETON = _Row(20, 0.25, 4, shoots=15, burns_in_daylight=True, holds="bow")
_ROWS: dict[Temper, dict[str, _Row]] = {
    "hostile": {
        "zombie": _ZOMBIE,
        "zombie_villager": _ZOMBIE,
        "husk": _ZOMBIE._replace(burns_in_daylight=False),
        "drowned": _ZOMBIE._replace(moves="swims"),
        "skeleton": _SKELETON,
        "stray": _SKELETON._replace(inflicts=("slowness", 600)),
        "bogged": _SKELETON._replace(health=16, inflicts=("poison", 100)),
        "parched": _SKELETON._replace(health=16, burns_in_daylight=False, inflicts=("weakness", 600)),
        "creeper": _Row(20, 0.25, 43),
        "spider": _Row(16, 0.3, 2, moves="climbs"),
        "cave_spider": _Row(12, 0.3, 2, moves="climbs", inflicts=("poison", 140)),
        "witch": _Row(26, 0.25, 6, shoots=10),
        "slime": _Row(16, 0.3, 4, recovery=10),
        "phantom": _Row(20, 0, 2, sight=64, moves="flies", burns_in_daylight=True, tactic="stand"),
        "silverfish": _Row(8, 0.25, 1),
        "endermite": _Row(8, 0.25, 2),
        "pillager": _Row(24, 0.35, 4, sight=32, shoots=8, holds="crossbow"),
        "vindicator": _Row(24, 0.35, 13, sight=12, holds="iron_axe"),
        "evoker": _Row(24, 0.5, 6, sight=12, shoots=12),
        "illusioner": _Row(32, 0.5, 4, sight=18, shoots=15, holds="bow"),
        "vex": _Row(14, 0, 9, moves="flies", fireproof=True, tactic="stand"),
        "ravager": _Row(100, 0.3, 12, sight=32, steadiness=0.75, tactic="avoid"),
        "guardian": _Row(30, 0, 6, shoots=15, moves="swims"),
        "elder_guardian": _Row(80, 0, 8, shoots=15, moves="swims", tactic="avoid"),
        "breeze": _Row(30, 0.63, 1, sight=24, shoots=16),
        "creaking": _Row(1, 0.4, 3, sight=32, tactic="avoid"),
        "warden": _Row(500, 0.3, 30, sight=24, fireproof=True, steadiness=1, tactic="avoid"),
        "blaze": _Row(20, 0.23, 6, sight=48, shoots=48, moves="flies", fireproof=True),
        "ghast": _Row(10, 0, 12, sight=100, shoots=64, moves="flies", fireproof=True),
        "magma_cube": _Row(16, 0.3, 6, fireproof=True, recovery=10),
        "wither_skeleton": _Row(
            20, 0.25, 8, fireproof=True, holds="stone_sword", inflicts=("wither", 200), tactic="stand"
        ),
        "piglin": _Row(16, 0.35, 8, holds="golden_sword", tactic="stand"),
        "piglin_brute": _Row(50, 0.35, 13, sight=12, holds="golden_axe"),
        "hoglin": _Row(40, 0.3, 6, steadiness=0.6, recovery=40),
        "zoglin": _Row(40, 0.3, 6, fireproof=True, steadiness=0.6),
        "shulker": _Row(30, 0, 4, shoots=16, fireproof=True),
        "giant": _Row(100, 0.5, 50),
        "wither": _Row(
            300, 0.6, 8, armour=4, sight=40, shoots=20, moves="flies", fireproof=True, tactic="avoid"
        ),
        "ender_dragon": _Row(200, 0, 10, moves="flies", fireproof=True, tactic="leave"),
    },
    "neutral": {
        "enderman": _Row(40, 0.3, 7, sight=64, tactic="stand"),
        "zombified_piglin": _Row(20, 0.23, 8, armour=2, sight=35, fireproof=True, holds="golden_sword"),
        "polar_bear": _Row(30, 0.25, 6, sight=20),
        "panda": _Row(20, 0.15, 6),
        "goat": _Row(10, 0.2, 2),
        "bee": _Row(10, 0.3, 2),
        "dolphin": _Row(10, 0, 3, moves="swims"),
        "pufferfish": _Row(3, 0, 3, moves="swims"),
        "nautilus": _Row(15, 0, 3, moves="swims"),
        "zombie_nautilus": _Row(15, 0, 3, moves="swims", burns_in_daylight=True),
    },
    "animal": {
        "cow": _Row(10, 0.2, 0),
        "mooshroom": _Row(10, 0.2, 0),
        "pig": _Row(10, 0.25, 0),
        "sheep": _Row(8, 0.23, 0),
        "chicken": _Row(4, 0.25, 0),
        "rabbit": _Row(3, 0.3, 0),
        "fox": _Row(10, 0.3, 0),
        "ocelot": _Row(10, 0.3, 0),
        "armadillo": _Row(12, 0.14, 0),
        "turtle": _Row(30, 0.25, 0),
        "strider": _Row(20, 0.175, 0, fireproof=True),
        "frog": _Row(10, 0, 0),
        "tadpole": _Row(6, 0, 0, moves="swims"),
        "bat": _Row(6, 0, 0),
        "cod": _Row(3, 0, 0, moves="swims"),
        "salmon": _Row(3, 0, 0, moves="swims"),
        "tropical_fish": _Row(3, 0, 0, moves="swims"),
        "squid": _Row(10, 0, 0, moves="swims"),
        "glow_squid": _Row(10, 0, 0, moves="swims"),
    },
    "protected": {
        "villager": _Row(20, 0.5, 0),
        "wandering_trader": _Row(20, 0.5, 0),
        "iron_golem": _Row(100, 0.25, 15, steadiness=1),
        "snow_golem": _Row(4, 0.2, 0),
        "wolf": _Row(8, 0.3, 4),
        "cat": _Row(10, 0.3, 0),
        "parrot": _Row(6, 0.2, 0),
        "allay": _Row(20, 0, 0),
        "axolotl": _Row(14, 0, 0, moves="swims"),
        "sniffer": _Row(14, 0.1, 0),
        "horse": _Row(22, 0.225, 0),
        "skeleton_horse": _Row(15, 0.2, 0),
        "zombie_horse": _Row(25, 0.225, 0, burns_in_daylight=True),
        "donkey": _Row(22, 0.175, 0),
        "mule": _Row(22, 0.175, 0),
        "llama": _Row(22, 0.175, 1),
        "trader_llama": _Row(22, 0.175, 1),
        "camel": _Row(32, 0.09, 0),
        "camel_husk": _Row(32, 0.09, 0),
        "happy_ghast": _Row(20, 0, 0),
        "copper_golem": _Row(12, 0.2, 0),
    },
}
SHEARED_WOOL = Drop("white_wool", (1 / 3,) * 3)

_ENTITIES = rows("entities")
_SINCE = {name: since for name, _, _, since in _ENTITIES}
_LOOT = {name: (read_drops(by_player), read_drops(otherwise)) for name, by_player, otherwise in rows("loot")}
_NO_LOOT = (), ()

SIZES: Mapping[str, tuple[float, float]] = {name: (width, height) for name, width, height, _ in _ENTITIES}
"""The width and height of every kind of entity, mob or not."""

MOBS: Mapping[str, Species] = MappingProxyType(
    {
        name: Species(
            name,
            *SIZES[name],
            temper,
            drops=_LOOT.get(name, _NO_LOOT)[0],
            natural_drops=_LOOT.get(name, _NO_LOOT)[1],
            since=_SINCE[name],
            **row._replace(health=float(row.health), damage=float(row.damage))._asdict(),
        )
        for temper, mobs in _ROWS.items()
        for name, row in mobs.items()
    }
)


def extent(name: str, size: int | None = None, baby: bool = False) -> tuple[float, float]:
    """The width and height of an entity. One of an unknown kind is taken to be as large as a player."""
    width, height = SIZES.get(name, SIZES["player"])
    scale = (size or 1) * (0.5 if baby else 1)
    return width * scale, height * scale


def mob_named(name: str) -> Species:
    """The mob of exactly this name; a wrong one is refused with the nearest right one."""
    if name not in MOBS:
        raise unknown("mob", name, MOBS)
    return MOBS[name]
