"""Brings a structure to life when a chunk of it is first seen: its loot, spawners and inhabitants."""

from __future__ import annotations

import random
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from sapwood.bridge.senses import Stack
from sapwood.game.geometry import standing_in
from sapwood.game.mobs import MOBS
from sapwood.game.tables import rows
from sapwood.game.trading import VILLAGER
from sapwood.sim.blocks import growth
from sapwood.sim.blocks.containers import containers_at
from sapwood.sim.mobs.cage import Cage
from sapwood.sim.mobs.villager import Villager
from sapwood.sim.slots import stacks_of
from sapwood.sim.structures.drawing import (
    Furnishing,
    Inhabitant,
    LiveBlock,
    LootChest,
    Resident,
    SpawnerBlock,
)

if TYPE_CHECKING:
    from sapwood.sim.level import Level


def furnish(level: Level, furnishings: Iterable[Furnishing]) -> None:
    for furnishing in furnishings:
        match furnishing:
            case LootChest(at, table):
                for container in containers_at(level, at)[:1]:
                    size = len(container.slots.stacks)
                    slots = level.random.sample(range(size), size)
                    for slot, stack in zip(slots, roll_chest(table, level.random), strict=False):
                        container.slots.set(slot, stack)
            case SpawnerBlock(at, mob):
                Cage(level, at, mob)
            case Inhabitant(at, mob):
                level.summon(mob, standing_in(at))
            case Resident():
                _move_in(level, furnishing)
            case LiveBlock(at, state):
                level.light.note(at, state)
                growth.begin(level, at, state)


def _move_in(level: Level, resident: Resident) -> None:
    villager = Villager(level, MOBS[VILLAGER], standing_in(resident.at))
    villager.variant, villager.profession = resident.variant, resident.profession
    villager.bed, villager.job_site, villager.bell = resident.bed, resident.job_site, resident.bell
    if resident.baby:
        villager.make_young()


def is_chest_table(name: str) -> bool:
    return name in _tables()


def roll_chest(table: str, rng: random.Random) -> Iterator[Stack]:
    """One outcome of one of the game's chest tables."""
    for fewest_rolls, most_rolls, entries in _tables()[table]:
        weights = [weight for _, weight, _, _ in entries]
        for item, _, fewest, most in rng.choices(entries, weights, k=rng.randint(fewest_rolls, most_rolls)):
            if item:
                yield from stacks_of(item, rng.randint(fewest, most))


@cache
def _tables() -> dict[str, list[Any]]:
    return dict(rows("chests"))
