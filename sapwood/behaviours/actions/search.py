"""Finding, among the blocks and mobs that the body knows, those that it may take."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator

from sapwood.behaviours.actions.dig import underfoot
from sapwood.behaviours.actions.eat import STARVING
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.team.mates import is_taken_by_a_mate
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge import Entity
from sapwood.game import blocks
from sapwood.game.claims import CROPS
from sapwood.game.geometry import Pos, feet_cell, shift
from sapwood.game.mobs import MOBS
from sapwood.game.nature import BUILT, TRUNKS
from sapwood.game.portals import is_part_of_a_portal
from sapwood.game.routing import Open
from sapwood.game.routing.brinks import is_deadly
from sapwood.game.survey import RANGE, trudge
from sapwood.trees import Failed, Script, script

LOOKS = (20, 28, 36, 48, 64, RANGE)
"""It looks no further than it must, since taking stock of a chunk costs as much as ten ticks."""
GAME = ("cow", "pig", "sheep", "rabbit", "mooshroom")
"""The animals whose meat is safe to eat raw."""

_EFFORT_A_TICK = 500  # in blocks looked at, which take some 10 µs each
_EFFORT_OF_A_LAYER, _EFFORT_OF_A_CHUNK = 10, 130
_WORTH_A_DIG = 10
_TOO_DEEP = 4  # under so much water, a breath does not last the dive and the dig
_BREEDING_PAIR, _SMALL_HERD = 2, 4


class NotFound(Failed):
    """No usable source is known. `names` are the blocks or mobs that would do."""

    def __init__(self, names: Collection[str]) -> None:
        self.names = tuple(names)
        endings = {name.rpartition("_")[2] for name in self.names}
        self.what = f"{endings.pop()}s" if len(names) > 2 and len(endings) == 1 else spoken(self.names[0])
        super().__init__(f"I see no {self.what} that I may take and can get to")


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
    return is_wet(ctx, pos[0], pos[2])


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


def is_wet(ctx: Context, x: int, z: int) -> bool:
    y = ctx.terrain.surface(x, z)
    return y is not None and bool(blocks.WATER[ctx.terrain.state(x, y, z)])
