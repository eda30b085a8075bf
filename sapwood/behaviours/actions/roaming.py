"""A bounded search for a block or mob that is not in view: over the land, or by tunnel."""

import math
from collections.abc import Callable, Collection
from typing import Any

from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.search import NotFound, is_wet, look_around, quarry
from sapwood.behaviours.actions.search_nether import prowl
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.game import blocks
from sapwood.game.dimensions import NETHER, OVERWORLD, dimension_of
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, Vec, feet_cell, shift, standing_in
from sapwood.game.mobs import MOBS
from sapwood.game.nature import DEPTHS, HOMELANDS, MONSTERS, TRUNKS
from sapwood.game.routing import Level, Near, Open, Toward
from sapwood.game.survey import RANGE
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, phase, script

_MINUTE = 60 * TICKS_PER_SECOND
ROAMING_TICKS = 8 * _MINUTE
TUNNELLING_TICKS = 20 * _MINUTE
PROWLING_TICKS = 60 * _MINUTE  # fortresses are far apart
STALKING_TICKS = 25 * _MINUTE  # long enough for a whole night, whenever it begins
_STRIDE, _TUNNEL_STRIDE, _SHAFT_STRIDE = 40, 10, 16
_DIRECTIONS, _AT_SEA = 8, 12
_LEASH, _TICKS_A_BLOCK = 120, 25  # a search spirals out from where it began, as its leash grows
_ARRIVAL, _WAY_BACK = 8, 400
_ROAMING_EFFORT = 3000
_DEAD_END_TICKS = 200  # what a leg that fails takes from the search, so that a trapped search ends soon


class Overland(Toward):
    """Near a place on the map, but not in a cave beneath it."""

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        if not super().reached(terrain, pos):
            return False
        return bool(blocks.WATER[terrain.state(*pos)]) or Open().reached(terrain, pos)


def check_it_lives_here(ctx: Context, mob: str) -> None:
    """Refuse a search for a mob that is not in view, and that this difficulty or dimension never has."""
    if mob in MONSTERS and ctx.senses.difficulty == "peaceful":
        raise Impossible("there are no monsters on peaceful")
    homelands = HOMELANDS.get(mob, (OVERWORLD,))
    is_in_view = any(entity.name == mob for entity in ctx.senses.entities)
    if not is_in_view and dimension_of(ctx.senses.dimension).name not in homelands:
        where = spoken(homelands[0].removeprefix("the_"))
        raise Impossible(f"I see no {spoken(mob)}, and they live only in the {where}")


def search(ctx: Context, missing: NotFound, notes: dict[str, Any]) -> Script:
    """Go one leg further in search of something, or give up if the search in `notes` has used its time.

    Call `found(notes)` once it has borne fruit.
    """
    depth = next((DEPTHS[name] for name in missing.names if name in DEPTHS), None)
    # Where buried blocks are known, walking shows far more of them than tunnelling does.
    tunnelling = depth is not None and ctx.conduct.exposed_only
    stalking = not MONSTERS.isdisjoint(missing.names)
    limit = TUNNELLING_TICKS if tunnelling else STALKING_TICKS if stalking else ROAMING_TICKS
    # A glimpse of a cobweb does not cut short the hunt for a spider.
    limit = notes["search time"] = max(limit, notes.get("search time", 0))
    prowling = ctx.senses.dimension == NETHER
    if notes.setdefault("searched", 0) >= (PROWLING_TICKS if prowling else limit):
        raise Impossible(f"I searched and found no {missing.what} that I may take and can get to")
    if notes.setdefault("searched in", ctx.senses.dimension) != ctx.senses.dimension:
        found(notes)
        return
    origin = notes.setdefault("searched from", list(ctx.me.position))
    began = ctx.senses.tick
    try:
        if prowling:
            yield from look_around(ctx)
            yield from prowl(ctx, missing.names, lambda: any(quarry(ctx, missing.names)))
        elif tunnelling and depth is not None:
            yield from _tunnel(ctx, depth)
        elif place := far_find(ctx, missing.names):
            yield from _go_back_to(ctx, place)
        else:
            mobs = [name for name in missing.names if name in MOBS]
            leash = _LEASH + notes["searched"] / _TICKS_A_BLOCK
            sighted = (lambda: any(quarry(ctx, mobs))) if mobs else None
            yield from roam(ctx, tuple(origin), leash, sighted, ashore=stalking and "drowned" not in mobs)
    except Failed:
        notes["searched"] += _DEAD_END_TICKS
    finally:
        notes["searched"] += ctx.senses.tick - began + TICKS_PER_SECOND
    yield None


def far_find(ctx: Context, names: Collection[str]) -> Pos | None:
    """Where it last dug one of these, if that is out of sight but still worth the walk."""
    explored, here = ctx.land.explored, ctx.me.position
    others = () if set(names).isdisjoint(TRUNKS) else TRUNKS  # Most plans can do with any wood.
    place = explored.find_of(names, here) or explored.find_of(others, here)
    is_worth_it = place and RANGE / 2 < math.dist(place, ctx.me.position) <= _WAY_BACK
    return place if is_worth_it and not ctx.land.failures.shuns(("find", place)) else None


def _go_back_to(ctx: Context, place: Pos) -> Script:
    ctx.land.failures.blame(("find", place), 0.25)  # beforehand, so that interruptions count too
    yield from come_up(ctx)
    yield from trek(ctx, Overland(place[0], place[2], 2 * _ARRIVAL))
    ctx.land.failures.blame(("find", place))  # If there is none left here, the search goes on.


def found(notes: dict[str, Any]) -> None:
    """End a search, so that the next has its full time."""
    for key in "searched", "searched from", "searched in", "search time", "seeking":
        notes.pop(key, None)


@script
def searching(ctx: Context, notes: dict[str, Any], attempt: Callable[[], Script[object]]) -> Script:
    """Run an attempt, and search a leg further each time that it raises `NotFound`."""
    while True:
        try:
            yield from attempt()
        except NotFound as missing:
            yield from phase(f"search for {missing.what}", search(ctx, missing, notes))
        else:
            return


def roam(
    ctx: Context,
    origin: Vec,
    leash: float = _LEASH,
    until: Callable[[], object] | None = None,
    *,
    ashore: bool = False,
) -> Script:
    """Walk one leg over the surface toward ground that it has not seen, within `leash` of `origin`.

    To keep `ashore`, where monsters spawn, it would rather go over old ground than out to sea.
    """
    yield from come_up(ctx)
    explored, (x, _, z) = ctx.land.explored, ctx.me.position
    resolve = 8 if ctx.team.members else 2  # Each member keeps to its own heading, or all would go one way.

    def ahead(heading: float, distance: float) -> tuple[int, int]:
        return round(x + math.cos(heading) * distance), round(z + math.sin(heading) * distance)

    def dullness(heading: float) -> float:
        far_x, far_z = ahead(heading, 2.5 * _STRIDE)
        around = ((far_x // 16 + dx, far_z // 16 + dz) for dx in range(-4, 5) for dz in range(-4, 5))
        seen = sum(key in explored.chunks for key in around)
        strayed = max(0.0, math.dist(ahead(heading, _STRIDE), origin[::2]) - leash)
        wet = sum(is_wet(ctx, *ahead(heading, _STRIDE * part)) for part in (0.5, 1, 1.5))
        barred = ctx.land.failures.shuns(ahead(heading, _STRIDE))
        return (
            seen
            + strayed / 2
            + wet * (_AT_SEA if ashore else 1)
            + 100 * barred
            - resolve * math.cos(heading - explored.heading)
        )

    explored.heading = min((math.tau * n / _DIRECTIONS for n in range(_DIRECTIONS)), key=dullness)
    aim = ahead(explored.heading, _STRIDE)
    glance = until and (lambda: ctx.senses.tick % TICKS_PER_SECOND == 0 and until())
    yield None  # choosing has looked at far chunks, which is enough for one tick
    try:
        yield from trek(
            ctx,
            (Toward if ctx.senses.dimension == NETHER else Overland)(*aim, _ARRIVAL),
            until=glance,
            effort=_ROAMING_EFFORT,
        )
    except Failed:
        ctx.land.failures.blame(aim)
        explored.heading += math.pi / 2
        raise


def _tunnel(ctx: Context, depth: int) -> Script:
    """Branch-mine one leg: toward the best depth first, then straight on."""
    explored, here = ctx.land.explored, feet_cell(ctx.me.position)
    rise = max(-_SHAFT_STRIDE, min(_SHAFT_STRIDE, depth - here[1]))
    # A depth that lies in the open air cannot be tunnelled at.
    if abs(rise) > 2 and not ctx.land.failures.shuns(here) and (rise < 0 or is_underground(ctx)):
        try:
            return (yield from trek(ctx, Level(here[1] + rise)))
        except Failed:
            ctx.land.failures.blame(here)
            raise
    dx, dz = ((1, 0), (0, 1), (-1, 0), (0, -1))[round(explored.heading / (math.pi / 2)) % 4]
    try:
        yield from trek(ctx, Near(standing_in(shift(here, dx * _TUNNEL_STRIDE, 0, dz * _TUNNEL_STRIDE)), 2))
    except Failed:
        explored.heading += math.pi / 2
        raise
