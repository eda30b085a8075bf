"""A blast: it hurts and throws whatever it can see, and leaves a crater."""

from __future__ import annotations

import itertools
from functools import cache
from math import dist
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sapwood.game import blocks
from sapwood.game.geometry import Vec, cell, shift
from sapwood.game.sight import can_see
from sapwood.sim.blocks.breaking import break_block
from sapwood.sim.entities.dropped import Dropped
from sapwood.sim.entities.living import Living
from sapwood.sim.entities.thing import Thing

if TYPE_CHECKING:
    from sapwood.sim.level import Level

_STEP = 0.3
_FADE = 0.225  # What a ray loses at each step, even through air.
_ITEM_HEALTH = 5


def explode(source: Thing, power: float) -> None:
    blast(source.level, source.position, power, source)


def blast(level: Level, centre: Vec, power: float, source: Thing | None = None) -> None:
    by, radius = source if isinstance(source, Living) else None, 2 * power
    level.sound("entity.generic.explode", centre, volume=4)
    for thing in (*level.sectors.around(centre, radius), *level.parts.values()):
        if thing is source or (nearness := 1 - dist(centre, thing.position) / radius) <= 0:
            continue
        impact = nearness * _exposure(thing, centre)
        damage = (impact * impact + impact) / 2 * 7 * radius + 1
        if isinstance(thing, Dropped) and damage >= _ITEM_HEALTH:
            thing.remove()
        elif isinstance(thing, Living) and thing.is_prey:
            thing.hurt(damage, "player_explosion", by, centre)  # A shield stops the harm, but not the throw.
            push = impact / (dist(centre, thing.eyes) or 1.0)
            thing.launch(*(push * (to - start) for to, start in zip(thing.eyes, centre, strict=True)))
    _dig_crater(level, centre, power)


def _exposure(thing: Thing, centre: Vec) -> float:
    """The share of its box that the blast can see."""
    west, low, north, east, high, south = thing.box
    points = list(
        itertools.product(
            (west + 0.01, east - 0.01), (low + 0.01, (low + high) / 2, high), (north + 0.01, south - 0.01)
        )
    )
    start = centre[0], centre[1] + 0.01, centre[2]
    return sum(can_see(thing.level.terrain, start, point) for point in points) / len(points)


def _dig_crater(level: Level, centre: Vec, power: float) -> None:
    """Rays of uneven strength go out in every direction, and break blocks until those have used them up."""
    steps = int(1.3 * power / _FADE) + 1
    reach = int(steps * _STEP) + 2
    low = shift(cell(centre), -reach, -reach, -reach)
    states = level.terrain.box(low, shift(low, *[2 * reach] * 3))
    paths = np.subtract(centre, low) + _rays()[:, None] * _STEP * np.arange(steps)[:, None]
    x, y, z = np.moveaxis(paths.astype(np.intp), -1, 0)
    strength = power * np.random.default_rng(level.random.getrandbits(32)).uniform(0.7, 1.3, (len(paths), 1))
    met = states[y, z, x]
    broken = (strength - np.cumsum(_toughness().take(met) + _FADE, axis=1) + _FADE > 0) & (met != blocks.AIR)
    for offset in sorted(set(zip(x[broken].tolist(), y[broken].tolist(), z[broken].tolist(), strict=True))):
        pos = shift(low, *offset)
        if not level.is_protected(pos):
            break_block(level, pos, "diamond_pickaxe", drops=level.random.random() < 1 / power)


@cache
def _rays() -> NDArray[np.float64]:
    """Toward each point on the surface of a 16-point cube."""
    grid = np.array(list(itertools.product(np.linspace(-1, 1, 16), repeat=3)))
    shell = grid[np.abs(grid).max(axis=1) == 1]
    return np.asarray(shell / np.linalg.norm(shell, axis=1, keepdims=True))


@cache
def _toughness() -> NDArray[np.float64]:
    """By state: the strength that one step through it costs a ray."""
    kinds = list(blocks.BLOCKS.values())
    costs = [0.0 if block.name.endswith("air") else (block.resistance + 0.3) * _STEP for block in kinds]
    return np.repeat(costs, [len(block.states) for block in kinds])
