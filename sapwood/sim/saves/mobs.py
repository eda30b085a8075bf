"""Saved animals, villagers and monsters."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field

from sapwood.game.geometry import WORLD_BORDER, Vec
from sapwood.game.mobs import MOBS
from sapwood.game.tags import COLOURS
from sapwood.sim.mobs.animals import Sheep
from sapwood.sim.mobs.kinds import create
from sapwood.sim.mobs.monster import Monster
from sapwood.sim.saves.folder import convert
from sapwood.sim.saves.items import plain_text

if TYPE_CHECKING:
    from sapwood.sim.level import Level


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
        mob.feel_for_ground()


def _with_passengers(entities: list[_Entity]) -> Iterator[_Entity]:
    for entity in entities:
        yield entity
        yield from _with_passengers(entity.passengers)
