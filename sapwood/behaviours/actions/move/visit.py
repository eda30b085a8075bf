"""Going to a position or a player, however far or high."""

import math
from collections.abc import Callable
from typing import TypeVar

from sapwood.behaviours.actions.crossing.go_to import go_to_dimension
from sapwood.behaviours.actions.crossing.through import go_through
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import held
from sapwood.behaviours.actions.move.reach import Meet, close_in
from sapwood.behaviours.actions.move.trek import trek
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.sites import PORTAL_SITE
from sapwood.game import blocks
from sapwood.game.dimensions import OVERWORLD, dimension_of
from sapwood.game.geometry import Pos, Vec, feet_cell, shift, standing_in
from sapwood.game.portals import PORTAL
from sapwood.game.routing import At, Destination, Ground, Means, Near, Toward, shapes
from sapwood.trees import Failed, Script, script, until

T = TypeVar("T")

_SPARE_BLOCKS = 4
_IN_VIEW = 32  # from this close, the spot itself can be judged
_NOTICING_TICKS, _ARRIVING_TICKS = 21, 100
MOST_DEAD_ENDS = 10


@script
def go_to(ctx: Context, pos: Pos) -> Script:
    """Go to a cell; or to the nearest foothold, if it is in a block or in mid-air."""
    if math.dist(pos[::2], ctx.me.position[::2]) > _IN_VIEW:
        yield from trek(ctx, Toward(pos[0], pos[2], _IN_VIEW / 2))
    yield from _climbing(ctx, pos[1], lambda: trek(ctx, foothold(ctx, pos)))


def _climbing(ctx: Context, height: float, journey: Callable[[], Script[T]]) -> Script[T]:
    """Make a journey. If it fails below its goal, dig up enough blocks to pillar with and try once more."""
    try:
        return (yield from journey())
    except Failed:
        rise = math.ceil(height - ctx.me.position[1])
        if not 1 < rise <= _IN_VIEW or held(ctx, "building_block") >= rise + _SPARE_BLOCKS:
            raise
    yield from obtain(ctx, {"building_block": rise + _SPARE_BLOCKS})
    return (yield from journey())


def foothold(ctx: Context, pos: Pos) -> Destination:
    """Where to stand so as to be at a cell."""
    for rise in (0, 1, -1, 2, -2, -3):
        cell = shift(pos, dy=rise)
        floor, feet, _ = shaft = [ctx.terrain.state(*shift(cell, dy=dy)) for dy in (-1, 0, 1)]
        posture = shapes.posture(shapes.shaft_at(ctx.terrain, cell))
        steady = posture and ((posture.standing and blocks.HEIGHT[floor] <= 16) or blocks.WATER[feet])
        if steady and not any(blocks.HARMFUL[state] for state in shaft):
            return At(cell)
    return Near(standing_in(pos), 1.5)


def _beneath(ctx: Context, position: Vec) -> Vec:
    """The ground under someone who is flying or falling. Anyone else is where they are."""
    x, y, z = feet_cell(position)
    ground = Ground(ctx.terrain, Means())
    if ground.holds(ground.footing(position)):
        return position
    level = next((level for level in range(y, y - _IN_VIEW, -1) if ground.holds((x, level, z))), y)
    return position[0], level, position[2]


def is_with(ctx: Context, name: str, radius: float = 4.0) -> bool:
    """Whether the body stands by a player, with no wall between."""
    player = ctx.senses.player(name)
    return player is not None and Meet(_beneath(ctx, player.position), radius).holds(
        ctx.terrain, ctx.me.position
    )


def _follow_across(ctx: Context, name: str, locate: Callable[[], object]) -> Script:
    """Go through the portal at which a player vanished, or back to the dimension where they last were."""
    sightings, here = ctx.knowledge.sightings, ctx.senses.dimension
    yield from until(ctx.wait(_NOTICING_TICKS), locate)
    if locate():
        return
    left, portal = sightings.gone_through.get(name.casefold(), ("", None))
    if portal and left == here and PORTAL[ctx.terrain.state(*portal)]:
        ctx.land.sites.note(PORTAL_SITE, portal)
        return (yield from go_through(ctx, portal))
    if portal:
        yield from until(ctx.wait(_ARRIVING_TICKS), locate)
        sightings.gone_through.pop(name.casefold(), None)
    last = sightings.dimension_of(name) or OVERWORLD
    if not locate() and (portal or ctx.senses.is_online(name)) and dimension_of(last) != dimension_of(here):
        yield from go_to_dimension(
            ctx, next(reversed(ctx.conscious.in_hand()), Job()), dimension_of(last).name
        )


@script
def go_to_player(ctx: Context, name: str, radius: float = 2.5) -> Script:
    """Go and stand by a player. If they are out of sight, it looks where it last saw them."""

    def locate() -> Vec | None:
        player = ctx.senses.player(name)
        return _beneath(ctx, player.position) if player else None

    def meet() -> Script[bool]:
        return close_in(ctx, locate, trek, radius)

    while not (yield from _climbing(ctx, (locate() or ctx.me.position)[1], meet)):
        yield from _follow_across(ctx, name, locate)
        if not ctx.senses.is_online(name):
            raise Impossible(f"{name} is not on the server")
        if pos := ctx.knowledge.sightings.last(name, ctx.senses.dimension):
            yield from trek(
                ctx, Near(standing_in(pos), 4), until=lambda: ctx.senses.tick % 10 == 0 and locate()
            )
        if locate() is None:
            raise Impossible(f'I cannot see {name}; tell me where to go with "goto X Y Z"')
