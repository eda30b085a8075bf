"""Destroying the crystals that heal the dragon: with arrows from the ground, or else by climbing up."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.endgame.breath import costs_of_fumes, fumes
from sapwood.behaviours.actions.fight.archery import arrows, shoot_at
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.move.travel import travel
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.actions.results import LAG_TICKS, require
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.bridge.commands import Attack
from sapwood.game.ballistics import BOW, arc_to, box_at, likelihood, muzzle
from sapwood.game.end import CRYSTAL
from sapwood.game.geometry import ENTITY_REACH, Pos, Vec, box_distance, cell, eyes, standing_in
from sapwood.game.mobs import SIZES
from sapwood.game.routing import At
from sapwood.game.sight import can_reach_entity, obstacle
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, phase

_RANGES, _ANGLES = (20, 28, 38, 48, 58), 20
_CORNER_RANGES = range(6, 13)
_CORNER_GAP = 1.72
"""A cage overhangs its round pillar, which leaves a hole in its floor this far out toward each corner."""
_BLAST = 13
_HEIGHTS = 1.0, 1.6
_GOOD_ENOUGH, _SHOTS_A_STAND = 0.8, 4
_STANDS_A_TICK = 2
_SPARE_BLOCKS = 24
INLAND = 70  # Farther from the fountain, a wing could throw it off the island.


def crystals(ctx: Context) -> list[Entity]:
    """Those in view, nearest first."""
    found = (entity for entity in ctx.senses.entities if entity.name == CRYSTAL)
    return sorted(found, key=lambda crystal: math.dist(crystal.position[::2], ctx.me.position[::2]))


def destroy(ctx: Context, job: Job, crystal: Entity) -> Script:
    """One go at a crystal, which may leave it standing."""
    stand = (yield from _choose_stand(ctx, crystal)) if arrows(ctx) else None
    if stand is None:
        yield from phase("climb to a crystal", _climb(ctx, job, crystal))
    else:
        yield from phase("shoot a crystal", _shoot(ctx, crystal, *stand))


def _shoot(ctx: Context, crystal: Entity, stand: Pos, mark: Vec) -> Script:
    def is_gone() -> bool:
        return ctx.senses.entity(crystal.id) is None

    try:
        yield from travel(ctx, At(stand), avoid=costs_of_fumes(ctx), until=is_gone)
        for _ in range(min(_SHOTS_A_STAND, arrows(ctx))):
            if (flight := (yield from shoot_at(ctx, crystal.id, mark))) is None:
                break
            if (yield from wait_until(is_gone, math.ceil(flight) + LAG_TICKS // 2)):
                return
    except Failed as failure:
        ctx.journal.note("step", f"no shot from {stand}: {failure}")
    ctx.land.failures.blame((crystal.id, stand))


def _choose_stand(ctx: Context, crystal: Entity) -> Script[tuple[Pos, Vec] | None]:
    """The nearest place with a good shot, or else the one with the best, and the point to aim at."""
    box, clouds = box_at(crystal.position, *SIZES[CRYSTAL]), fumes(ctx)
    best, best_chance = None, 0.0
    options = sorted(_options(ctx, crystal), key=lambda option: math.dist(option[:2], ctx.me.position[::2]))
    for index, (x, z, marks) in enumerate(options):
        ground = ctx.terrain.surface(x, z)
        if ground is None or ctx.terrain.name((x, ground, z)) != "end_stone" or math.hypot(x, z) > INLAND:
            continue
        feet = standing_in(stand := (x, ground + 1, z))
        is_safe = math.dist(feet, crystal.position) > _BLAST and not any(
            each.covers(feet, 3) for each in clouds
        )
        for mark in marks if is_safe and not ctx.land.failures.shuns((crystal.id, stand)) else ():
            arc = arc_to(muzzle(feet), mark, BOW)
            if arc and (chance := likelihood(ctx.terrain, arc, box)) > best_chance:
                best, best_chance = (stand, mark), chance
        if best_chance >= _GOOD_ENOUGH:
            break
        if index % _STANDS_A_TICK == 0:
            yield None
    return best


def _options(ctx: Context, crystal: Entity) -> Iterator[tuple[int, int, list[Vec]]]:
    """Places on the map, each with the points that might be aimed at from it."""
    x, y, z = crystal.position
    if ctx.terrain.name(cell((x, y + 2, z))) == "iron_bars":
        for east, south, far in product((1, -1), (1, -1), _CORNER_RANGES):
            hole = x + east * _CORNER_GAP, y - 1, z + south * _CORNER_GAP
            yield math.floor(x) + east * far, math.floor(z) + south * far, [hole]
        return
    marks = [(x, y + height, z) for height in _HEIGHTS]
    yield math.floor(ctx.me.position[0]), math.floor(ctx.me.position[2]), marks
    for far, index in product(_RANGES, range(_ANGLES)):
        angle = math.tau * index / _ANGLES
        yield math.floor(x + far * math.cos(angle)), math.floor(z + far * math.sin(angle)), marks


@dataclass(frozen=True)
class _UnderTheRim:
    """In reach of a crystal, and wholly below the bedrock that it stands on, which takes the blast."""

    crystal: Vec

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        return self.gap(pos) == 0

    def gap(self, pos: Pos) -> float:
        box = box_at(self.crystal, *SIZES[CRYSTAL])
        level = self.crystal[1] - 2
        far = box_distance(eyes((pos[0] + 0.5, level, pos[2] + 0.5)), box[:3], box[3:]) - ENTITY_REACH + 0.1
        return max(far, 0) + 3 * abs(pos[1] - level)

    def __str__(self) -> str:
        return "the top of the pillar"


def _climb(ctx: Context, job: Job, crystal: Entity) -> Script:
    x, y, z = crystal.position
    short = round(y - ctx.me.position[1]) - sum(ctx.inventory[item] for item in SCAFFOLDS)
    if short > 0:
        yield from obtain(ctx, {"end_stone": ctx.inventory["end_stone"] + short + _SPARE_BLOCKS}, job)
    yield from travel(ctx, _UnderTheRim(crystal.position))
    while not can_reach_entity(ctx.terrain, eye := eyes(ctx.me.position), crystal.position, *SIZES[CRYSTAL]):
        bars = obstacle(ctx.terrain, eye, (x, y + 1.8, z))
        if bars is None or ctx.terrain.name(bars) != "iron_bars":
            raise Failed("I cannot get at the crystal")
        yield from break_block(ctx, bars)
    require((yield from ctx.do(Attack(crystal.id))), "break the crystal")
