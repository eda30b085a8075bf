"""Finding blocks and mobs: among those that the body knows, or by a bounded search for more."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from sapwood.behaviours.actions.dig import underfoot
from sapwood.behaviours.actions.eat import STARVING
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.move.trek import come_up, trek
from sapwood.behaviours.actions.search_nether import prowl
from sapwood.behaviours.actions.team.mates import is_taken_by_a_mate
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Entity
from sapwood.game import blocks
from sapwood.game.claims import CROPS
from sapwood.game.dimensions import NETHER, OVERWORLD, dimension_of
from sapwood.game.geometry import TICKS_PER_SECOND, Pos, Vec, feet_cell, shift, standing_in
from sapwood.game.mobs import MOBS
from sapwood.game.nature import BUILT, DEPTHS, HOMELANDS, MONSTERS, TRUNKS
from sapwood.game.portals import is_part_of_a_portal
from sapwood.game.routing import Level, Near, Open, Toward
from sapwood.game.routing.brinks import is_deadly
from sapwood.game.survey import RANGE, trudge
from sapwood.game.terrain import Terrain
from sapwood.trees import Failed, Script, phase, script

_MINUTE = 60 * TICKS_PER_SECOND
ROAMING_TICKS = 8 * _MINUTE
TUNNELLING_TICKS = 20 * _MINUTE
PROWLING_TICKS = 60 * _MINUTE  # fortresses are far apart
STALKING_TICKS = 25 * _MINUTE  # long enough for a whole night, whenever it begins
LOOKS = (20, 28, 36, 48, 64, RANGE)
"""It looks no further than it must, since taking stock of a chunk costs as much as ten ticks."""
GAME = ("cow", "pig", "sheep", "rabbit", "mooshroom")
"""The animals whose meat is safe to eat raw."""

_EFFORT_A_TICK = 500  # in blocks looked at, which take some 10 µs each
_EFFORT_OF_A_LAYER, _EFFORT_OF_A_CHUNK = 10, 130
_STRIDE, _TUNNEL_STRIDE, _SHAFT_STRIDE = 40, 10, 16
_DIRECTIONS, _AT_SEA = 8, 12
_WORTH_A_DIG = 10
_TOO_DEEP = 4  # under so much water, a breath does not last the dive and the dig
_LEASH, _TICKS_A_BLOCK = 120, 25  # a search spirals out from where it began, as its leash grows
_ARRIVAL, _WAY_BACK = 8, 400
_BREEDING_PAIR, _SMALL_HERD = 2, 4
_ROAMING_EFFORT = 3000
_DEAD_END_TICKS = 200  # what a leg that fails takes from the search, so that a trapped search ends soon


class NotFound(Failed):
    """No usable source is known. `names` are the blocks or mobs that would do."""

    def __init__(self, names: Collection[str]) -> None:
        self.names = tuple(names)
        endings = {name.rpartition("_")[2] for name in self.names}
        self.what = f"{endings.pop()}s" if len(names) > 2 and len(endings) == 1 else spoken(self.names[0])
        super().__init__(f"I see no {self.what} that I may take and can get to")


class Overland(Toward):
    """Near a place on the map, but not in a cave beneath it."""

    def reached(self, terrain: Terrain, pos: Pos) -> bool:
        if not super().reached(terrain, pos):
            return False
        return bool(blocks.WATER[terrain.state(*pos)]) or Open().reached(terrain, pos)


def look_around(ctx: Context, within: float = RANGE) -> Script:
    """Bring the survey up to date. `sources` knows only what this has seen."""
    for _ in ctx.knowledge.survey.refresh(ctx.me.position, within):
        ctx.claims.effort += _EFFORT_OF_A_CHUNK
        if ctx.claims.effort > _EFFORT_A_TICK:
            yield None


def sources(
    ctx: Context, names: Collection[str], accept: Callable[[Pos], bool] | None = None, most: float = math.inf
) -> Iterator[tuple[float, Pos]]:
    """The blocks of these names that it may take, or that `accept` does, easiest first, after their work.

    Those that are more work than `most` are left out. This ends early once it has taken a tick's share of
    effort, so use `find_sources` to be sure of missing none.
    """
    limit = ctx.claims.effort + _EFFORT_A_TICK
    for source in _sift(ctx, names, accept, most):
        if source:
            yield source
        elif ctx.claims.effort > limit:
            return


@script
def find_sources(
    ctx: Context, names: Collection[str], count: int = 1, accept: Callable[[Pos], bool] | None = None
) -> Script[list[tuple[float, Pos]]]:
    """The first so many `sources`, over as many ticks as that takes."""
    found: list[tuple[float, Pos]] = []
    for source in _sift(ctx, names, accept):
        found += [source] if source else []
        if len(found) >= count:
            break
        if ctx.claims.effort > _EFFORT_A_TICK:
            yield None
    return found


@script
def easiest_source(
    ctx: Context, names: Collection[str], accept: Callable[[Pos], bool] | None = None
) -> Script[Pos | None]:
    """Look around, ever further, for the first of the `sources`."""
    for within in LOOKS:
        yield from look_around(ctx, within)
        for _, pos in (yield from find_sources(ctx, names, accept=accept)):
            return pos
    return None


def _sift(
    ctx: Context, names: Collection[str], accept: Callable[[Pos], bool] | None, most: float = math.inf
) -> Iterator[tuple[float, Pos] | None]:
    """The sources, with None after each effort that gave none."""
    ranked = ctx.knowledge.survey.ranked(
        names,
        ctx.me.position,
        barred=ctx.claims.protected,
        exposed_only=ctx.conduct.exposed_only,
        underground=is_underground(ctx),
        most=most,
    )
    for work, pos in ranked:
        ctx.claims.effort += 1 if pos else _EFFORT_OF_A_LAYER
        suits = pos and not ctx.land.failures.shuns(pos) and (accept(pos) if accept else may_take(ctx, pos))
        yield (work, pos) if pos and suits and not (ctx.team.taken and is_taken_by_a_mate(ctx, pos)) else None


def may_take(ctx: Context, pos: Pos) -> bool:
    """Whether a block is there for the taking: ripe if a crop, a source if a fluid, else wild and safe."""
    state, *touching = ctx.terrain.with_neighbours(*pos)
    name = blocks.name_of(state)
    if name in CROPS:
        return ctx.claims.may_reap(pos)
    if name in ("water", "lava"):
        return blocks.properties(state)["level"] == "0" and ctx.claims.may_draw(pos)
    if name in TRUNKS and ctx.land.works.is_post(pos, name):
        return False
    sunken = blocks.WATER[touching[-1]] and _is_sunken(ctx, pos)
    if sunken or _grows_under_the_sea(ctx, pos, state) or pos in ctx.land.works or _bears_something(ctx, pos):
        return False
    if name == "obsidian" and is_part_of_a_portal(ctx.terrain, pos):
        return False
    return not any(blocks.LAVA[each] for each in touching) and ctx.claims.may_break(pos)


def _is_sunken(ctx: Context, pos: Pos) -> bool:
    return all(blocks.WATER[ctx.terrain.state(*shift(pos, dy=1 + up))] for up in range(_TOO_DEEP))


def _grows_under_the_sea(ctx: Context, pos: Pos, state: int) -> bool:
    """Whether it is a plant far below the body and under open water, where no shaft can be begun."""
    if blocks.SOLID[state] or ctx.me.position[1] - pos[1] <= _WORTH_A_DIG:
        return False
    return _is_wet(ctx, pos[0], pos[2])


def _bears_something(ctx: Context, pos: Pos) -> bool:
    """Whether another player stands on a block, or someone's torch or chest does."""
    above = shift(pos, dy=1)
    if BUILT[ctx.terrain.state(*above)] and not ctx.claims.owns(above):
        return True
    return pos in underfoot(ctx)


def quarry(ctx: Context, names: Collection[str], *, penned: bool = False) -> Iterator[Entity]:
    """The grown mobs of these names that it may go after, easiest first.

    Livestock counts only if `penned`, or if it is the surplus of its own pen.
    """
    found = [
        entity
        for entity in ctx.senses.entities
        if entity.name in names
        and not entity.baby
        and ctx.conduct.may_attack(entity)
        and not ctx.land.failures.shuns(entity.id)
        and entity.id not in ctx.team.taken
        and ctx.claims.may_alter(feet_cell(entity.position))
        and not _deep_in_a_cave(ctx, feet_cell(entity.position))
        and not _is_sunken(ctx, feet_cell(entity.position))
        # A blaze that is killed over a drop takes its rod with it.
        and not (entity.name == "blaze" and is_deadly(ctx.terrain, feet_cell(entity.position)))
    ]
    if found and not penned and (wanted := _wanted_alive(ctx)):
        found = [entity for entity in found if entity.name not in wanted]
    found.sort(key=lambda entity: trudge(ctx.me.position, entity.position))
    spare = set() if penned or not found else _spare_at_home(ctx, names)
    return (entity for entity in found if penned or entity.id in spare or not is_livestock(ctx, entity))


def surplus(ctx: Context, herd: Iterable[Entity], leaving: int = _BREEDING_PAIR) -> list[Entity]:
    """Those of a herd that may be killed, `leaving` so many grown. The named, healthy and young are kept."""
    grown = [each for each in herd if not each.baby and each.health != 0]
    grown.sort(key=lambda each: (ctx.conduct.may_attack(each), -(each.health or math.inf), -each.id))
    return [each for each in reversed(grown[leaving:]) if ctx.conduct.may_attack(each)]


def _wanted_alive(ctx: Context) -> set[str]:
    """The kinds of animal that an order has yet to pen, which it does not hunt for a meal."""
    steps = ctx.conscious.upcoming() if _is_only_peckish(ctx) else ()
    return {mob for step, _ in steps if step.patient and (mob := getattr(step, "mob", None))}


def _is_only_peckish(ctx: Context) -> bool:
    """Whether a hunt would be for its own hunger, which is not yet dire."""
    return ctx.me.food > STARVING and bool(ctx.conscious.reflex or not ctx.conscious.working)


def _spare_at_home(ctx: Context, names: Collection[str]) -> set[int]:
    leaving = _SMALL_HERD if _is_only_peckish(ctx) else _BREEDING_PAIR
    return {
        animal.id
        for pen in ctx.land.farms.pens(ctx.me.position)
        if pen.mob in names
        for animal in surplus(
            ctx, (e for e in ctx.senses.entities if e.name == pen.mob and pen.holds(e.position)), leaving
        )
    }


def is_livestock(ctx: Context, entity: Entity) -> bool:
    """Whether a mob is an animal that someone keeps: shut in, or in a barn or a pen that has a gap."""
    pos = feet_cell(entity.position)
    if entity.name in MOBS and MOBS[entity.name].moves == "swims":  # Any pond would pass for a pen.
        return entity.kind in ("animal", "neutral") and ctx.claims.is_made(pos)
    return entity.kind in ("animal", "neutral") and (ctx.claims.is_penned(pos) or ctx.claims.is_inside(pos))


def _deep_in_a_cave(ctx: Context, pos: Pos) -> bool:
    """Tunnelling down to a mob takes longer than finding another, and leads into all of its kind."""
    return ctx.me.position[1] - pos[1] > _WORTH_A_DIG and not Open().reached(ctx.terrain, pos)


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
        wet = sum(_is_wet(ctx, *ahead(heading, _STRIDE * part)) for part in (0.5, 1, 1.5))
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


def _is_wet(ctx: Context, x: int, z: int) -> bool:
    y = ctx.terrain.surface(x, z)
    return y is not None and bool(blocks.WATER[ctx.terrain.state(x, y, z)])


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
