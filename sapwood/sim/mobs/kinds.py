"""Which class plays which mob."""

from __future__ import annotations

import pkgutil
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

import sapwood.sim.mobs
from sapwood.game.geometry import Vec
from sapwood.game.mobs import mob_named
from sapwood.sim.mobs.animals import Animal
from sapwood.sim.mobs.mob import PLAYED_BY, Mob
from sapwood.sim.mobs.monster import Monster

if TYPE_CHECKING:
    from sapwood.sim.level import Level


@cache
def own_classes() -> dict[str, type[Mob]]:
    """The mobs that have ways of their own, from every file of this package."""
    for module in pkgutil.iter_modules(sapwood.sim.mobs.__path__):
        import_module(f"sapwood.sim.mobs.{module.name}")
    return PLAYED_BY


def class_of(name: str) -> type[Mob]:
    """A mob with no class of its own closes in and strikes, or strolls and panics."""
    return own_classes().get(name) or (
        Monster if mob_named(name).temper in ("hostile", "neutral") else Animal
    )


def create(level: Level, name: str, at: Vec) -> Mob:
    return class_of(name)(level, mob_named(name), at)


@cache
def visitors() -> list[type[Mob]]:
    """The classes that come to players by a rule of their own, and not by the spawn tables."""
    return [kind for kind in dict.fromkeys(own_classes().values()) if "visit" in vars(kind)]
