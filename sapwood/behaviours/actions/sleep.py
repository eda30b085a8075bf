"""Sleeping in a bed."""

import math
from collections.abc import Iterator
from contextlib import suppress

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.home import home_near
from sapwood.behaviours.actions.move.travel import standpoint, travel
from sapwood.behaviours.actions.place import place_for_now
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Use
from sapwood.game import blocks
from sapwood.game.geometry import SIDES, Face, Pos, beside, shift, standing_in
from sapwood.game.mobs import SLEEPLESS_TICKS
from sapwood.game.routing import Near, Open, Reach
from sapwood.game.tags import TAGS
from sapwood.trees import Failed, Script

BED_RANGE = 32
HOME_RANGE = 64
"""From how far it goes home for the night."""
_AT_HAND, _AT_HOME = 4, 12
_BEDSIDE = 2.3  # the game allows three blocks
_PACKING_TICKS = 10
_RESTED = "last in bed"


def has_bed(ctx: Context, within: float = BED_RANGE) -> bool:
    """Whether there is a bed to sleep in. Outside the overworld, one would explode."""
    return ctx.senses.has_days and bool(_carried(ctx) or _free_bed(ctx, within))


def is_a_bed_near(ctx: Context, within: float) -> bool:
    """Whether one stands ready, at home or within a distance."""
    return _free_bed(ctx, within) is not None


def is_a_bed_at_hand(ctx: Context, within: float) -> bool:
    """Whether the one that it would sleep in is carried, or is within a distance."""
    bed = _free_bed(ctx, within)
    return math.dist(bed, ctx.me.position) <= within if bed else has_bed(ctx, within)


def expects_phantoms(ctx: Context) -> bool:
    """Whether it is in the open, and has been up so long that they may come.

    A server does not tell how long, so it counts from joining, and believes a phantom that it sees.
    """
    sleepless = ctx.tick - ctx.blackboard.get(_RESTED, 0) >= SLEEPLESS_TICKS
    haunted = any(threat.entity.name == "phantom" for threat in ctx.percepts.around)
    return (sleepless or haunted) and Open().reached(ctx.terrain, standpoint(ctx))


def lie_down(ctx: Context, within: float = BED_RANGE) -> Script[Pos]:
    """Get into a free bed, or one that is carried, and return where it is."""
    if not ctx.senses.has_days:
        raise Impossible("A bed would explode here")
    bed = _free_bed(ctx, within) or (yield from _make_bed(ctx))
    yield from travel(ctx, Near(standing_in(bed), _BEDSIDE))
    yield from travel(ctx, Reach(bed))
    result = yield from ctx.do(Use(bed))
    if not result.ok:
        raise Failed(f"I could not sleep: {result.detail or 'the server did not allow it'}")
    yield None
    yield from confirm(lambda: ctx.me.sleeping or not ctx.senses.night, "sleep")
    ctx.blackboard[_RESTED] = ctx.tick
    return bed


def pack_up_bed(ctx: Context, bed: Pos) -> Script:
    """Take a bed along again, if it is one that the agent set down for the night."""
    if ctx.claims.owns(bed):
        with suppress(Failed):
            yield from break_block(ctx, bed)
            yield from ctx.wait(_PACKING_TICKS)
            yield from collect_drops(ctx, TAGS["beds"])


def _carried(ctx: Context) -> str | None:
    return next((bed for bed in TAGS["beds"] if bed in ctx.inventory), None)


def _free_bed(ctx: Context, within: float) -> Pos | None:
    """The one that it stands by, or else one at home, or else the nearest."""
    occupied, here = blocks.mask_where("occupied", "true"), ctx.me.position
    home = home_near(ctx, HOME_RANGE)
    around = [(here, _AT_HAND), (home, _AT_HOME), (here, within)] if home else [(here, within)]
    beds = (bed for point, radius in around for bed in ctx.terrain.find(TAGS["beds"], point, radius))
    return next((bed for bed in beds if not occupied[ctx.terrain.state(*bed)]), None)


def _make_bed(ctx: Context) -> Script[Pos]:
    if (item := _carried(ctx)) is None:
        taken = next(ctx.terrain.find(TAGS["beds"], ctx.me.position, BED_RANGE), None)
        raise Impossible(f"I have no bed, and {'every one near is taken' if taken else 'I see none near'}")
    for foot, facing in _berths(ctx):
        with suppress(Failed):
            yield from place_for_now(ctx, item, foot, looking=facing)
            return foot
    raise Failed("There is no room for a bed here")


def _berths(ctx: Context) -> Iterator[tuple[Pos, Face]]:
    """Where beside the body a bed's foot can go, and the way that its head then lies."""
    state = ctx.terrain.state

    def free(pos: Pos) -> bool:
        empty = blocks.REPLACEABLE[state(*pos)] and not blocks.WATER[state(*pos)]
        return bool(
            empty and blocks.FULL[state(*shift(pos, dy=-1))] and not blocks.SOLID[state(*shift(pos, dy=1))]
        )

    here = standpoint(ctx)
    for foot in (shift(beside(here, side), dy=up) for up in (0, 1, -1) for side in SIDES):
        for facing in SIDES:
            head = beside(foot, facing)
            if head[::2] != here[::2] and free(foot) and free(head):
                yield foot, facing
