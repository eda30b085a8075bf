"""Into the End by a stronghold's portal, and out of it by the fountain."""

import math

from sapwood.behaviours.actions.dig import break_block
from sapwood.behaviours.actions.endgame.descent import AT_HAND, descend
from sapwood.behaviours.actions.endgame.stronghold import (
    EYE,
    PORTAL_AT,
    fetch_eyes,
    find_portal_room,
    findings,
)
from sapwood.behaviours.actions.move.reach import reach
from sapwood.behaviours.actions.move.travel import standpoint
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.actions.results import confirm
from sapwood.behaviours.actions.use import use_on
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.bridge.commands import Move
from sapwood.game import blocks
from sapwood.game.end import FRAME, PORTAL, frame_ring
from sapwood.game.geometry import OPPOSITE, Pos, beside, shift, standing_in
from sapwood.game.routing import AnyOf, At, Near, Toward
from sapwood.trees import Failed, Script, phase

FRAMES, SPARE_EYES = 12, 2
"""A fifth of throws break the eye, and to be one short costs a second trip to the Nether."""

_CROSSING_TICKS = 60
_IN_SIGHT_OF_IT_ALL, _FROM_THE_EDGE = 24, 4


def eyes_lacking(ctx: Context, portal: Pos) -> int:
    """How many frames are empty, as it last saw them."""
    if all(ctx.terrain.name(pos) == FRAME for pos, _ in frame_ring(portal)):
        findings(ctx)["empty frames"] = [len(_empty_frames(ctx, portal))]
    return findings(ctx).get("empty frames", [FRAMES])[0]


def enter_the_end(ctx: Context, job: Job) -> Script:
    yield from fetch_eyes(ctx, job)
    portal = yield from find_portal_room(ctx, job, FRAMES + SPARE_EYES)
    if (lacking := eyes_lacking(ctx, portal)) > ctx.inventory[EYE]:
        yield from fetch_eyes(ctx, job, lacking)
    yield from phase("dig down to the portal", descend(ctx, job, portal))
    if ctx.terrain.name(portal) != PORTAL:
        yield from _break_the_spawner(ctx, portal)
        yield from phase("set the eyes", _set_eyes(ctx, portal))
    ways_in = {shift(pos, dy=1): beside(pos, inward) for pos, inward in frame_ring(portal)}
    beside_it = {
        beside(top, OPPOSITE[inward]): top
        for top, (_, inward) in zip(ways_in, frame_ring(portal), strict=True)
    }
    yield from trek(ctx, AnyOf(*map(At, ways_in), *map(At, beside_it)))
    top = beside_it.get(here := standpoint(ctx), here)
    if top in ways_in:
        over_the_portal = shift(ways_in[top], dy=1)  # Its own scaffold may hang there.
        for pos in shift(top, dy=1), top, shift(over_the_portal, dy=1), over_the_portal:
            if blocks.SOLID[ctx.terrain.state(*pos)] and ctx.claims.may_break(pos):
                yield from break_block(ctx, pos)
        yield from _jump_in(ctx, (top, ways_in[top]))


def leave_the_end(ctx: Context, job: Job) -> Script:
    yield from go_to_the_fountain(ctx)
    if (foot := fountain(ctx)) is None or not is_lit(ctx):
        raise Impossible("the way out of the End opens only once the dragon is dead")
    rim = {
        shift(foot, 3 * x, 1, 3 * z): shift(foot, 2 * x, 0, 2 * z)
        for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1))
    }
    yield from trek(ctx, AnyOf(*map(At, rim)))
    if (here := standpoint(ctx)) in rim:
        yield from _jump_in(ctx, (rim[here],))


def go_to_the_fountain(ctx: Context) -> Script:
    """To where all of the pillars are in view. It keeps out of tunnels, where it cannot dodge."""
    x, _, z = ctx.me.position
    if (far := math.hypot(x, z)) <= _IN_SIGHT_OF_IT_ALL + 2:
        return
    line = [(round(x * (1 - step / far)), round(z * (1 - step / far))) for step in range(int(far))]
    tops = ((x, y, z) for x, z in line if (y := ctx.terrain.surface(x, z)) is not None)
    land = [shift(top, dy=1) for top in tops if ctx.terrain.name(top) == "end_stone"]
    if ashore := land[_FROM_THE_EDGE:]:
        yield from phase("get on to the island", trek(ctx, Near(standing_in(ashore[0]), 2)))
    yield from phase("go to the middle of the island", trek(ctx, Toward(0, 0, _IN_SIGHT_OF_IT_ALL)))


def fountain(ctx: Context) -> Pos | None:
    """The cell of its column that is level with the rim, if that is in view."""
    shaft, bedrock = list(ctx.terrain.shaft(3, 0, 1, 127)), blocks.state("bedrock")
    return (0, 1 + shaft.index(bedrock), 0) if bedrock in shaft else None


def is_lit(ctx: Context) -> bool:
    """Whether the fountain shows that the dragon is dead."""
    foot = fountain(ctx)
    return foot is not None and ctx.terrain.name(shift(foot, dx=1)) == PORTAL


def _break_the_spawner(ctx: Context, portal: Pos) -> Script:
    """Its silverfish would push the body into the lava."""
    for spawner in ctx.terrain.find(["spawner"], portal, AT_HAND):
        if ctx.claims.may_alter(spawner):
            yield from reach(ctx, spawner)
            yield from break_block(ctx, spawner)


def _set_eyes(ctx: Context, portal: Pos) -> Script:
    while empty := _empty_frames(ctx, portal):
        frame = min(empty, key=lambda pos: math.dist(pos, ctx.me.position))
        yield from use_on(ctx, EYE, frame, "set an eye in its frame")
        yield from confirm(lambda: _empty_frames(ctx, portal) != empty, "set an eye in its frame")
        eyes_lacking(ctx, portal)
    try:
        yield from confirm(lambda: ctx.terrain.name(portal) == PORTAL, "open the portal")
    except Failed:
        del findings(ctx)[PORTAL_AT]
        raise


def _empty_frames(ctx: Context, portal: Pos) -> list[Pos]:
    return [
        pos
        for pos, _ in frame_ring(portal)
        if blocks.properties(ctx.terrain.state(*pos)).get("eye") == "false"
    ]


def _jump_in(ctx: Context, steps: tuple[Pos, ...]) -> Script:
    dimension = ctx.senses.dimension
    yield from ctx.do(Move(steps))
    if not (yield from wait_until(lambda: ctx.senses.dimension != dimension, _CROSSING_TICKS)):
        raise Failed("the portal did not take me anywhere")
