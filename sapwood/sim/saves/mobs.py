"""Saved animals, villagers and monsters."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from sapwood.game.geometry import WORLD_BORDER, Vec
from sapwood.game.mobs import MOBS
from sapwood.game.tags import COLOURS
from sapwood.game.trading import JOB_SITES, RANKS
from sapwood.sim.mobs.animals import Sheep
from sapwood.sim.mobs.kinds import create
from sapwood.sim.mobs.monster import Monster
from sapwood.sim.mobs.trader import Listing, Trader
from sapwood.sim.mobs.villager import Villager
from sapwood.sim.saves.folder import convert
from sapwood.sim.saves.items import plain_text, stacks_in

if TYPE_CHECKING:
    from sapwood.sim.level import Level


_AIR = "minecraft:air"


class _Place(Struct):
    pos: tuple[int, int, int]


class _Memory(Struct):
    value: _Place


class _Brain(Struct):
    memories: dict[str, Any] = {}


class _Career(Struct):
    profession: str = ""
    level: int = 1
    type: str = "plains"


class _Recipe(Struct, rename="camel"):
    buy: dict[str, Any]
    sell: dict[str, Any]
    buy_b: dict[str, Any] = {}
    uses: int = 0
    max_uses: int = 4
    xp: int = 1
    price_multiplier: float = 0.0
    demand: int = 0


class _Offers(Struct, rename="pascal"):
    recipes: list[_Recipe] = []


class _Entity(Struct, rename="pascal"):
    """Other kinds of entity use some of these names for other things, hence `Any`."""

    id: str = field(default="", name="id")
    pos: Vec | None = None
    health: Any = None
    age: Any = 0
    is_baby: Any = 0
    custom_name: Any = None
    owner: Any = None
    tame: Any = 0
    color: Any = 0
    sheared: Any = 0
    persistence_required: Any = 0
    villager_data: Any = None
    offers: Any = None
    xp: Any = 0
    brain: Any = None
    passengers: list[_Entity] = []


class _Entities(Struct, rename="pascal"):
    data_version: int = 0
    entities: list[_Entity] = []


def bring_back(level: Level, root: dict[str, Any], source: str) -> None:
    """Put the mobs of one chunk where they were. Boats, frames, dropped items and the like are left out."""
    chunk = convert(root, _Entities, source)
    for saved in _with_passengers(chunk.entities):
        species = MOBS.get(saved.id.removeprefix("minecraft:"))
        if species is None or saved.pos is None or not all(abs(part) < WORLD_BORDER for part in saved.pos):
            continue
        health = convert(species.health if saved.health is None else saved.health, float, source)
        if not health > 0 or (species.temper == "hostile" and level.difficulty == "peaceful"):
            continue
        young = convert(saved.age, int, source) < 0 or saved.is_baby
        colour = COLOURS[convert(saved.color, int, source) % len(COLOURS)]
        mob = create(level, species.name, saved.pos)
        mob.label = plain_text(saved.custom_name, chunk.data_version)
        mob.tamed, mob.health = bool(saved.owner or saved.tame), min(health, mob.health)
        if young:
            mob.make_young()
        if isinstance(mob, Sheep):
            mob.colour, mob.sheared = colour, bool(saved.sheared)
        if isinstance(mob, Monster) and species.temper == "hostile":
            mob.persistent = bool(saved.persistence_required or mob.label)
        if isinstance(mob, Villager):
            _restore_career(mob, saved, source)
        if isinstance(mob, Trader) and saved.offers:
            recipes = convert(saved.offers, _Offers, source).recipes
            mob.listings = list(_listings(recipes, chunk.data_version, source))
        mob.feel_for_ground()


def _restore_career(villager: Villager, saved: _Entity, source: str) -> None:
    career = convert(saved.villager_data or {}, _Career, source)
    profession = career.profession.removeprefix("minecraft:")
    villager.profession = profession if profession in JOB_SITES else None
    villager.rank, villager.variant = (
        min(max(career.level, 1), len(RANKS)),
        career.type.removeprefix("minecraft:"),
    )
    villager.experience = convert(saved.xp, int, source)
    memories = convert(saved.brain or {}, _Brain, source).memories
    villager.bed, villager.job_site, villager.bell = (
        convert(memories[key], _Memory, source).value.pos if key in memories else None
        for key in ("minecraft:home", "minecraft:job_site", "minecraft:meeting_point")
    )


def _listings(recipes: list[_Recipe], version: int, source: str) -> Iterator[Listing]:
    """One with an item that the simulator lacks is left out."""
    for each in recipes:
        saved = [stack for stack in (each.sell, each.buy, each.buy_b) if stack.get("id", _AIR) != _AIR]
        stacks = [stack for _, stack in stacks_in(saved, version, source)]
        if len(stacks) == len(saved) > 1:
            figures = each.max_uses, each.xp, each.price_multiplier, each.uses, each.demand
            yield Listing(stacks[0], tuple(stacks[1:]), *figures)


def _with_passengers(entities: list[_Entity]) -> Iterator[_Entity]:
    for entity in entities:
        yield entity
        yield from _with_passengers(entity.passengers)
