"""Getting down to a portal. A third of them lie under water, so it may have to go down ashore, and tunnel."""

import math
from contextlib import suppress
from itertools import product

from sapwood.behaviours.actions.endgame.stronghold import journey
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.roaming import roam
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.game import blocks
from sapwood.game.geometry import Pos, feet_cell, standing_in
from sapwood.game.routing import Near, Toward
from sapwood.game.survey import RANGE
from sapwood.trees import Failed, Script, phase

AT_HAND = 7
_RUIN, _BURIED_BELOW = 48, 45
_SHAFT, _IS_DOWN = "shaft", "is down"
_GRID, _BANK = 8, 3
_SKY = 128
_MOST_LEGS, _LEASH, _SLACK = 60, 80, 8
_PLACES_A_TICK = 12


def descend(ctx: Context, job: Job, portal: Pos) -> Script:
    """The stronghold's own masonry is nobody's, so it may be dug through."""
    (x, y, z), notes = portal, job.notes
    ctx.claims.note_ruin((x - _RUIN, y - _RUIN, z - _RUIN), (x + _RUIN, max(y + 8, _BURIED_BELOW), z + _RUIN))
    if math.dist(ctx.me.position, portal) <= AT_HAND:
        return
    notes[_IS_DOWN] = notes.get(_IS_DOWN, False) and is_underground(ctx)
    try:
        if not notes[_IS_DOWN] and math.dist(ctx.me.position, portal) > _RUIN / 2:
            yield from _sink_a_shaft(ctx, job, portal)
        notes[_IS_DOWN] = True
        yield from trek(ctx, Near(standing_in(portal), AT_HAND - 2))
    except Failed:
        notes[_IS_DOWN] = False
        ctx.land.failures.blame((_SHAFT, *notes.pop(_SHAFT, ())))
        raise


def _sink_a_shaft(ctx: Context, job: Job, portal: Pos) -> Script:
    if _SHAFT not in job.notes:
        if not job.notes.get("has been over it"):  # Walking is quicker than tunnelling.
            yield from journey(ctx, job, portal[0], portal[2])
            job.notes["has been over it"] = True
        job.notes[_SHAFT] = yield from phase("look for dry ground", _find_dry_ground(ctx, portal))
    x, z = job.notes[_SHAFT]
    if not is_underground(ctx) or math.dist(ctx.me.position[::2], (x, z)) > RANGE:
        yield from journey(ctx, job, x, z)
        yield from trek(ctx, Toward(x, z, 1))
    yield from trek(ctx, Near(standing_in((x, portal[1], z)), _GRID))


def _find_dry_ground(ctx: Context, portal: Pos) -> Script[list[int]]:
    """The place nearest the portal that has no water or lava between the sky and the portal's depth."""
    span = range(-RANGE // _GRID, RANGE // _GRID + 1)
    for leg in range(_MOST_LEGS):
        east, south = (part // _GRID for part in feet_cell(ctx.me.position)[::2])
        places = [((east + dx) * _GRID, (south + dz) * _GRID) for dx, dz in product(span, span)]
        for index, (x, z) in enumerate(sorted(places, key=lambda place: math.dist(place, portal[::2])), 1):
            if not ctx.land.failures.shuns((_SHAFT, x, z)) and _is_dry(ctx, (x, portal[1], z)):
                return [x, z]
            if index % _PLACES_A_TICK == 0:
                yield None
        with suppress(Failed):
            yield from roam(ctx, portal, _LEASH + _SLACK * leg)
    raise Failed("I can find no dry ground from which to dig down to the portal")


def _is_dry(ctx: Context, bottom: Pos) -> bool:
    x, y, z = bottom
    return ctx.terrain.knows(bottom) and not any(
        blocks.WATER[state] or blocks.LAVA[state]
        for dx, dz in product((0, -_BANK, _BANK), repeat=2)
        for state in ctx.terrain.shaft(x + dx, z + dz, y + _GRID, _SKY)
    )
