"""Picking up what an earthwork drops."""

import math
from contextlib import suppress

from sapwood.behaviours.actions.build.chores import Chore
from sapwood.behaviours.actions.drops import Over, lying
from sapwood.behaviours.actions.inventory import room_for
from sapwood.behaviours.actions.move.travel import find_route, travel
from sapwood.behaviours.actions.room import JUNK, make_room
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.context import Context
from sapwood.bridge import Entity, Handle
from sapwood.bridge.commands import Move
from sapwood.game import blocks
from sapwood.game.earthworks import Earthwork
from sapwood.game.geometry import (
    SIDES,
    Pos,
    beside,
    box_distance,
    cell,
    feet_cell,
    off_centre,
    shift,
    standing_in,
)
from sapwood.trees import Failed, Script

_GRASP = 1.3
_AROUND = 2.5  # how far outside the work a drop may have bounced
_LANDING_TICKS, _PICKUP_TICKS = 12, 12
_EFFORT = 600


class Stroll:
    """Steps toward the nearest drop while the hands dig, so that neither collecting nor moving on takes time.

    It keeps to level, open floor that is not about to be dug.
    """

    def __init__(self, ctx: Context, to_dig: set[Pos]) -> None:
        self._ctx, self._to_dig = ctx, to_dig
        self._step: tuple[Handle, Pos] | None = None

    @property
    def to(self) -> Pos | None:
        """The cell that it is on the way to."""
        return self._step[1] if self._step and self._step[0] in self._ctx.motor.running else None

    def allows(self, chore: Chore) -> bool:
        return (to := self.to) is None or chore.suits(self._ctx.terrain, to)

    def go_on(self, chore: Chore) -> None:
        """Take a step, if there is one from which this chore can still be done."""
        ctx = self._ctx
        here = feet_cell(ctx.me.position)
        if self.to or not ctx.me.on_ground or not self._is_safe(here):
            return
        level = (drop for drop in lying(ctx) if abs(drop.position[1] - here[1]) < 2 and _fits(ctx, drop))
        beyond = (drop.position[::2] for drop in level if off_centre(drop.position, here) > _GRASP)
        if (point := next(beyond, None)) is None:
            return

        def distance(pos: Pos) -> float:
            return math.dist(standing_in(pos)[::2], point)

        for step in sorted((beside(here, side) for side in SIDES), key=distance):
            if distance(step) < distance(here) and self._is_safe(step) and chore.suits(ctx.terrain, step):
                self._step = ctx.start(Move((step,))), step
                return

    def finish(self) -> Script:
        yield from wait_until(lambda: self.to is None, 2 * _LANDING_TICKS)
        self.stop()

    def stop(self) -> None:
        if self._step:
            self._ctx.cancel(self._step[0])

    def _is_safe(self, pos: Pos) -> bool:
        terrain = self._ctx.terrain
        feet, floor, *around, head = terrain.with_neighbours(*pos)
        firm = blocks.FULL[floor] and shift(pos, dy=-1) not in self._to_dig
        harmless = not any(blocks.HARMFUL[state] for state in (floor, *around))
        return bool(firm) and harmless and feet == head == blocks.AIR


def sweep(ctx: Context, work: Earthwork) -> Script:
    """Pick up what lies on the site and can be walked to. Junk makes room for anything better."""
    tried: set[int] = set()
    yield from ctx.wait(_LANDING_TICKS)
    while drop := next((each for each in spoil(ctx, work) if each.id not in tried), None):
        assert drop.stack is not None
        tried.add(drop.id)
        if not _fits(ctx, drop) and drop.stack.item in JUNK:
            tried.update(each.id for each in spoil(ctx, work) if each.stack and each.stack.item in JUNK)
            continue
        with suppress(Failed):
            yield from _pick_up(ctx, drop, drop.stack.item)
        yield None


def spoil(ctx: Context, work: Earthwork) -> list[Entity]:
    """The drops on a site, nearest first, but for those that have fallen into water or down a hole."""
    (west, bottom, north), high = work.low, shift(work.high, 1, 1, 1)
    low = west, min(bottom, ctx.me.position[1]) - 1, north
    return [
        drop
        for drop in lying(ctx, within=64)
        if box_distance(drop.position, low, high) <= _AROUND
        and drop.position[1] >= low[1]
        and not blocks.WATER[ctx.terrain.state(*cell(drop.position))]
    ]


def _pick_up(ctx: Context, drop: Entity, item: str) -> Script:
    def is_gone() -> bool:
        return ctx.senses.entity(drop.id) is None

    route = yield from find_route(ctx, goal := Over(drop.position), alter=False, effort=_EFFORT)
    if route is None or not route.complete:
        return
    yield from make_room(ctx, item)
    yield from travel(ctx, goal, alter=False, effort=_EFFORT, until=is_gone)
    yield from wait_until(is_gone, _PICKUP_TICKS)


def _fits(ctx: Context, drop: Entity) -> bool:
    return bool(ctx.inventory.free or (drop.stack and room_for(ctx.inventory, drop.stack.item)))
