"""Fishing from a bank."""

import math
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.room import make_room
from sapwood.behaviours.actions.search import NotFound, easiest_source
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity
from sapwood.bridge.commands import Look, Use
from sapwood.bridge.events import Sounded
from sapwood.bridge.senses import Stack
from sapwood.game import blocks, fishing
from sapwood.game.boats import WATERLINE, is_surface
from sapwood.game.fishing import ROD
from sapwood.game.geometry import FACES, SIDES, Pos, Vec, aim, cell, centre, eyes, gaze, shift
from sapwood.game.routing import At
from sapwood.game.terrain import Terrain
from sapwood.game.tools import is_spent
from sapwood.trees import Failed, Script, script, until

_NARROWEST, _WIDEST = 2, 10
_PITCHES = [math.radians(degrees) for degrees in range(-70, 10, 4)]
_FLIGHT_TICKS, _LANDING_TICKS = 40, 30
_PATIENCE = 1_500
_EARSHOT = 2.0
_MOST_MISSES = 5


class _Berth(NamedTuple):
    """Where to stand, and the cell of water to cast at."""

    bank: Pos
    water: Pos


@script
def fish(
    ctx: Context, enough: Callable[[], object], on_catch: Callable[[Counter[str]], None] | None = None
) -> Script:
    """Go to the nearest water and fish until there is `enough`, or no rod. `NotFound` if it knows of none."""
    misses, shore, berth = 0, None, None
    while not enough() and (rod := usable_rod(ctx)):
        if berth is None:
            shore = yield from easiest_source(ctx, ["water"], lambda pos: bool(_berth_at(ctx.terrain, pos)))
            if shore is None or (berth := _berth_at(ctx.terrain, shore)) is None:
                raise NotFound(["water"])
        try:
            if standpoint(ctx) != berth.bank:
                yield from trek(ctx, At(berth.bank))
            catch = yield from _cast(ctx, rod, berth.water)
        except Failed:
            assert shore is not None
            ctx.land.failures.blame(shore)
            misses, berth = misses + 1, None
            if misses > _MOST_MISSES or not ctx.inventory.free:
                raise
        else:
            misses = 0
            if on_catch:
                on_catch(catch)


def usable_rod(ctx: Context) -> Stack | None:
    """The best for catching, but never the last of an enchanted one."""
    rods = (stack for stack in ctx.inventory.slots if stack and stack.item == ROD and not is_spent(stack))
    return max(
        rods,
        key=lambda rod: (rod.level("lure") + rod.level("luck_of_the_sea"), not rod.special),
        default=None,
    )


def _berth_at(terrain: Terrain, pos: Pos) -> _Berth | None:
    """For water at the edge of a bank and under the sky: the cast straight out, to about its middle."""
    x, y, z = pos
    if not is_surface(terrain, x, y, z) or terrain.surface(x, z) != y:
        return None
    berths = []
    for dx, _, dz in (FACES[side] for side in SIDES):
        bank = next((at for up in (1, 2) if _is_bank(terrain, at := shift(pos, -dx, up, -dz))), None)
        width = 0
        while bank and width < _WIDEST and is_surface(terrain, x + dx * width, y, z + dz * width):
            width += 1
        if bank and width >= _NARROWEST:
            berths.append((width, _Berth(bank, shift(pos, dx * (width // 2), 0, dz * (width // 2)))))
    return max(berths)[1] if berths else None


def _is_bank(terrain: Terrain, pos: Pos) -> bool:
    floor, *body = (terrain.state(*shift(pos, dy=dy)) for dy in (-1, 0, 1))
    return bool(blocks.FULL[floor]) and not any(blocks.SOLID[each] or blocks.WATER[each] for each in body)


def _cast(ctx: Context, rod: Stack, water: Pos) -> Script[Counter[str]]:
    """Cast, wait for a bite and reel in. Returns what came up."""
    yield from make_room(ctx, ROD)
    yield from hold(ctx, rod)
    if _bobber(ctx):
        yield from _work_the_rod(ctx, "reel in")
    yield from ctx.do(Look(_aim_for(eyes(ctx.me.position), water)))
    try:
        yield from _work_the_rod(ctx, "cast")
        yield from _await_a_bite(ctx)
        before = ctx.inventory.counts
        yield from _work_the_rod(ctx, "reel in")
    finally:
        if _bobber(ctx):
            ctx.start(Use())
    yield from until(ctx.wait(_LANDING_TICKS), lambda: ctx.inventory.counts - before)
    if not ctx.inventory.counts - before:
        yield from collect_drops(ctx, within=math.dist(ctx.me.position, water) + _EARSHOT)
    if not (catch := ctx.inventory.counts - before):
        raise Failed("what bites gets away")
    return catch


def _work_the_rod(ctx: Context, deed: str) -> Script:
    was_out = _bobber(ctx) is not None
    require((yield from ctx.do(Use())), deed)
    yield from confirm(lambda: (_bobber(ctx) is not None) != was_out, deed)


def _await_a_bite(ctx: Context) -> Script:
    for waited in range(_PATIENCE):
        bites = [e.at for e in ctx.senses.events if type(e) is Sounded and e.sound == fishing.BITE]
        if bites or waited % _FLIGHT_TICKS == 0:
            if (bobber := _bobber(ctx)) is None:
                raise Failed("I lost my line")
            if any(math.dist(at, bobber.position) < _EARSHOT for at in bites):
                return
            if waited and not _is_afloat(ctx.terrain, bobber.position):
                raise Failed("my line does not reach the water")
        yield None
    raise Failed("nothing bites here")


def _is_afloat(terrain: Terrain, point: Vec) -> bool:
    return any(blocks.WATER[terrain.state(*shift(cell(point), dy=dy))] for dy in (0, -1))


def _bobber(ctx: Context) -> Entity | None:
    mine = (e for e in ctx.senses.entities if e.name == fishing.BOBBER and e.owner == ctx.body.name)
    return next(mine, None)


def _aim_for(eye: Vec, water: Pos) -> Vec:
    """The point to look at for a cast to come down on a cell."""
    yaw, _ = aim(eye, target := centre(water))

    def miss(pitch: float) -> float:
        (x, y, z), (vx, vy, vz) = eye, fishing.cast_velocity(yaw, pitch)
        while y > water[1] + WATERLINE:
            vy -= fishing.GRAVITY
            x, y, z = x + vx, y + vy, z + vz
            vx, vy, vz = vx * fishing.DRAG, vy * fishing.DRAG, vz * fishing.DRAG
        return math.dist((x, z), target[::2])

    east, up, south = gaze(yaw, min(_PITCHES, key=miss))
    return eye[0] + east, eye[1] + up, eye[2] + south
