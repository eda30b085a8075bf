"""Getting through doors, gates and hatches, and leaving them as they were."""

import math
from collections.abc import Collection
from contextlib import suppress

from sapwood.behaviours.actions.dig import underfoot
from sapwood.behaviours.actions.results import confirm, require
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.conscious.plans.saving import save_notes
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Move, Use
from sapwood.game import blocks, wiring
from sapwood.game.geometry import PLAYER_HEIGHT, PLAYER_WIDTH, Pos, Vec, centre, eyes, feet_cell, off_centre
from sapwood.game.routing import Ground, Means
from sapwood.game.routing.passages import Passages
from sapwood.game.sight import can_reach_block
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, script

_HERD = 8.0  # an animal this near a gate could get through while it is walked through and shut
_AT_THE_GATE = 1.6
_PATIENCE = 40  # ticks for which it lets animals move off
_HOLDING_TICKS = 60
_UP_AGAINST, _THROUGH = 0.1, -0.05  # from the front of the body to a shut gate
_HALF = PLAYER_WIDTH / 2


def passages(ctx: Context) -> Passages:
    """What can be passed as the world is now, by a body that has chosen its route already."""
    return Passages(Ground(ctx.terrain, Means(treads=True, tramples=True)))


@script
def swing(ctx: Context, door: Pos, handle: Pos | None = None) -> Script:
    """Open a shut door, gate or hatch, or shut an open one: by hand, or by the switch at `handle`."""
    state, deed = ctx.terrain.state, f"use the {spoken(ctx.terrain.name(door))}"
    was_open = wiring.is_open(state(*door))
    if handle is None or handle == door:
        handle = _part_in_reach(ctx.terrain, door, ctx.me.position) or door
    if not wiring.PLATE[state(*handle)]:
        require((yield from ctx.do(Use(handle))), deed)
    yield from confirm(lambda: wiring.is_open(state(*door)) != was_open, deed)


@script
def swing_for_now(ctx: Context, door: Pos, here: Pos) -> Script:
    """Swing a door that is in the way of a body in a cell, so that it is put back whatever happens."""
    if (handle := passages(ctx).handle(door, here)) is None:
        raise Failed(f"I cannot work the {spoken(ctx.terrain.name(door))} from here")
    if door in underfoot(ctx):
        raise Failed("Someone is standing on the hatch")
    before = ctx.terrain.state(*door)
    if handle == door or ctx.terrain.name(handle) == "lever":  # a button or a plate lets go by itself
        yield from _note(ctx, door)
    if ctx.terrain.state(*door) == before:
        yield from swing(ctx, door, handle)


def put_back(ctx: Context, but: Collection[Pos] = ()) -> Script:
    """Put back those of the doors that it has swung that it can from where it is."""
    for door in ctx.land.doors.disturbed():
        if door not in but and (handle := handle_from(ctx, door, ctx.me.position)):
            with suppress(Failed):
                yield from swing(ctx, door, handle)


def stay_in_doorway(ctx: Context) -> Script:
    """Where a journey ends in a doorway, shut a gate around the body, and hold a door for a moment."""
    for door in ctx.land.doors.disturbed():
        if not _is_in_the_way(ctx.terrain, door, ctx.me.position):
            continue
        if ctx.terrain.name(door).endswith("_gate") and wiring.is_open(ctx.terrain.state(*door)):
            with suppress(Failed):
                yield from swing(ctx, door)
        else:
            ctx.land.doors.held = door, ctx.tick + _HOLDING_TICKS


def is_held(ctx: Context, door: Pos) -> bool:
    """Whether the body came to a doorway just now for some purpose, and is still there."""
    held = ctx.land.doors.held
    lately = held is not None and held[0] == door and ctx.tick < held[1]
    return lately and _is_in_the_way(ctx.terrain, door, ctx.me.position)


def handle_from(ctx: Context, door: Pos, position: Vec) -> Pos | None:
    """What a body at a position can swing a door by, if it would be neither in its way nor standing on it."""
    if _is_in_the_way(ctx.terrain, door, position):
        return None
    handle = passages(ctx).handle(door, feet_cell(position))
    return handle if handle and _part_in_reach(ctx.terrain, handle, position) else None


def keeps_animals(ctx: Context, door: Pos) -> bool:
    """Whether a door or gate is shut, can be worked by hand, and has animals near it."""
    state = ctx.terrain.state(*door)
    by_hand = not (wiring.IRON[state] or wiring.HATCH[state])
    return by_hand and not wiring.is_open(state) and _has_animals(ctx, door, _HERD)


@script
def slip_through(ctx: Context, gate: Pos, beyond: Pos) -> Script:
    """Walk up against a gate, open it, and shut it again as soon as the body is in the gateway.

    A block that appears inside a player does not hold them, so the gate need be open for only a tick or two.
    """
    yield from wait_until(
        lambda: ctx.percepts.threats or not _has_animals(ctx, gate, _AT_THE_GATE), _PATIENCE
    )
    yield from _note(ctx, gate)
    shut, axis = ctx.terrain.state(*gate), 0 if beyond[0] != gate[0] else 2
    if not blocks.SOLID[shut] or wiring.is_open(shut):
        raise Failed("Someone else was at the gate")
    sign, bar = beyond[axis] - gate[axis], blocks.boxes(shut)[0]
    face = gate[axis] + bar[axis if sign > 0 else axis + 3]
    walk = ctx.start(Move((gate, beyond)))

    def come_within(gap: float) -> Script:
        while (face - ctx.me.position[axis]) * sign - _HALF > gap:
            if ctx.result(walk):
                raise Failed("The way was blocked")
            yield None

    try:
        yield from come_within(_UP_AGAINST)
        if not wiring.is_open(ctx.terrain.state(*gate)):
            yield from swing(ctx, gate)
        if ctx.result(walk):  # the server was so slow that the legs gave up
            walk = ctx.start(Move((gate, beyond)))
        yield from come_within(_THROUGH)
        if wiring.is_open(ctx.terrain.state(*gate)):
            yield from swing(ctx, gate)
        while (result := ctx.result(walk)) is None:
            yield None
        require(result, "get through the gate")
    finally:
        ctx.cancel(walk)


def _note(ctx: Context, door: Pos) -> Script:
    if ctx.land.doors.swinging(door):
        yield from save_notes(ctx.mind)


def _has_animals(ctx: Context, pos: Pos, within: float) -> bool:
    middle = centre(pos)
    kept = (entity for entity in ctx.senses.entities if entity.kind in ("animal", "neutral"))
    return any(math.dist(entity.position, middle) < within for entity in kept)


def _part_in_reach(terrain: Terrain, pos: Pos, position: Vec) -> Pos | None:
    return next(
        (part for part in wiring.parts_of(terrain, pos) if can_reach_block(terrain, eyes(position), part)),
        None,
    )


def _is_in_the_way(terrain: Terrain, door: Pos, position: Vec) -> bool:
    if off_centre(position, door) >= 0.5 + _HALF:
        return False
    return door[1] - PLAYER_HEIGHT < position[1] <= door[1] + max(len(wiring.parts_of(terrain, door)), 1.5)
