"""Keeping animals: the pen, their food, and leading them in."""

import math
from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import product

from sapwood.behaviours.actions.build.construct import construct
from sapwood.behaviours.actions.build.materials import is_at_hand
from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.farm.ground import go_near
from sapwood.behaviours.actions.farm.kept import sift
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.hunt import walk_up
from sapwood.behaviours.actions.inventory import hold
from sapwood.behaviours.actions.move.doors import swing, swing_for_now
from sapwood.behaviours.actions.move.travel import find_route, standpoint, travel
from sapwood.behaviours.actions.postpone import wait_for_morning
from sapwood.behaviours.actions.reap import seed_of
from sapwood.behaviours.actions.results import require
from sapwood.behaviours.actions.roaming import searching
from sapwood.behaviours.actions.search import NotFound, quarry
from sapwood.behaviours.actions.wait import wait_until
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.farms import PEN_SIDE, AnimalPen
from sapwood.behaviours.words import spoken
from sapwood.bridge.commands import Failure, Move, Use
from sapwood.bridge.senses import SUNSET, Entity
from sapwood.game import blocks, wiring
from sapwood.game.blueprints import Blueprint
from sapwood.game.geometry import Pos, shift, standing_in
from sapwood.game.husbandry import FODDER
from sapwood.game.routing import At
from sapwood.trees import Failed, Script

_AT_HEEL, _STRAYING, _COMPANY = 4.5, 8.0, 16.0
_ARM, _TOUCHING = 2.5, 1.0
_STRIDE = 3  # cells between one look back and the next
_PATIENCE = 160  # ticks; an animal that has lost interest ignores its food for 100
_MOST_BALKS = 4
_SHORT_WAY = 400  # cells for the router to look at
_CLEAR_OF_THE_GATE = 1.2
_IN_THE_DARK = 32  # how far it goes for animals by night


def fence_of(wood: str) -> Blueprint:
    edges, last = (0, PEN_SIDE - 1), PEN_SIDE - 1
    ring = ((x, 0, z) for x, z in product(range(PEN_SIDE), repeat=2) if x in edges or z in edges)
    cells = dict.fromkeys(ring, blocks.state(f"{wood}_fence"))
    cells[PEN_SIDE // 2, 0, last] = blocks.state(f"{wood}_fence_gate", facing="north")
    return Blueprint.from_cells("pen", cells)


def is_sound(ctx: Context, pen: AnimalPen) -> bool:
    """Whether the fence is whole, in any wood, and the gate shut."""
    ring = fence_of(pen.wood).cells(pen.low)
    whole = all(ctx.terrain.name(pos).endswith(("_fence", "_fence_gate")) for pos in ring)
    return whole and not wiring.is_open(ctx.terrain.state(*pen.gate))


def fence_in(ctx: Context, job: Job, pen: AnimalPen) -> Script:
    """Build or repair the fence, and shut the gate."""
    yield from go_near(ctx, pen.middle)
    if not is_sound(ctx, pen):
        yield from construct(ctx, fence_of(pen.wood), pen.low, job)


def stock_of(ctx: Context, pen: AnimalPen, mob: str | None) -> list[Entity]:
    """The living animals of a kind in a pen, young and grown."""
    return [e for e in ctx.senses.entities if e.name == mob and e.health != 0 and pen.holds(e.position)]


def fetch_fodder(ctx: Context, job: Job, mob: str, count: int) -> Script[str]:
    """Hold so many of something that an animal eats, and return what: the one that is easiest to come by."""
    foods, stored = FODDER[mob], supplies(ctx)
    if (key := f"fodder for {mob}") not in job.notes:
        grown = {seed_of(field.crop) for field in ctx.land.farms.fields(ctx.me.position)}
        choices = [food for food in foods if ctx.inventory[food] + stored[food] >= count]
        choices += [food for food in foods if food in grown or f"{food}_seeds" in grown]

        def look_for_one() -> Script:
            for food in foods:
                if not choices and (yield from is_at_hand(ctx, {food: count})):
                    choices.append(food)
            if not choices:
                raise NotFound(foods)

        if not choices and len(foods) > 1:
            yield from searching(ctx, job.notes.setdefault("fodder search", {}), look_for_one)
        job.notes[key] = (choices or foods)[0]
    yield from obtain(ctx, {job.notes[key]: count}, job)
    return str(job.notes[key])


def put_away(ctx: Context, foods: Collection[str]) -> Script:
    """Have no food in the hand, or the animals would crowd after it to the gate."""
    if (hand := ctx.inventory.equipment.hand) and hand.item in foods:
        others = (stack for stack in ctx.inventory.slots if stack and stack.item not in foods)
        with suppress(Failed):
            yield from hold(ctx, None if ctx.inventory.free else next(others, None))


def use_on_animal(ctx: Context, item: str, animal: Entity, deed: str) -> Script:
    """From over the fence if it can. A small animal may be hidden by that, and then it goes in."""
    for distance in _ARM, _TOUCHING, _TOUCHING:
        with suppress(Failed):  # From higher ground it may be in reach all the same.
            yield from walk_up(ctx, animal, distance)
        yield from hold(ctx, item)
        if (result := (yield from ctx.do(Use(animal.id)))).failure is not Failure.OUT_OF_REACH:
            break
        yield from put_away(ctx, FODDER[animal.name])
    require(result, deed)


def leave_pen(ctx: Context, foods: Collection[str] = ()) -> Script:
    """Leave its own pen, if it is in one."""
    yield from put_away(ctx, foods)
    for pen in ctx.land.farms.pens(ctx.me.position, PEN_SIDE):
        if pen.holds(ctx.me.position):
            yield from travel(ctx, At(shift(pen.porch, dz=1)), alter=False, sprint=False)


def lead_in(ctx: Context, pen: AnimalPen, mob: str, food: str, count: int) -> Script:
    """Make one trip for up to so many wild animals. Raises `NotFound` if it sees none."""
    animals = list(quarry(ctx, [mob], penned=True))
    wild = yield from sift(ctx, animals, 1, kept=False)
    is_close = wild and math.dist(wild[0].position, pen.middle) <= _IN_THE_DARK
    if not is_close and ctx.senses.time >= SUNSET:  # Monsters would break up the walk.
        yield from wait_for_morning(ctx)
    if not wild:
        raise NotFound([mob])
    first = wild[0]
    animals.sort(key=lambda animal: math.dist(animal.position, first.position))
    company = (animal for animal in animals if math.dist(animal.position, first.position) <= _COMPANY)
    flock = [animal.id for animal in (yield from sift(ctx, company, count, kept=False))]
    ctx.land.failures.blame(first.id, 1 / _MOST_BALKS)  # beforehand, so that interruptions count too
    try:
        yield from leave_pen(ctx, FODDER[mob])
        yield from walk_up(ctx, first, _AT_HEEL)
        yield from _lead_to(ctx, flock, food, pen.porch)
        yield from _through_the_gate(ctx, pen, flock, food)
    except Failed:
        ctx.land.failures.blame(first.id, 1 / _MOST_BALKS)
        raise
    ctx.land.failures.forgive(first.id)
    yield from leave_pen(ctx, FODDER[mob])


def _lead_to(ctx: Context, flock: list[int], food: str, to: Pos) -> Script:
    """Walk a few steps at a time, as animals are slower. One that keeps balking is dropped from the flock."""
    balks, ahead = dict.fromkeys(flock, 0), list[Pos]()
    while True:
        yield from hold(ctx, food)
        if laggard := (yield from _wait_for(ctx, flock)):
            balks[laggard.id] += 1
            ahead.clear()
            try:
                yield from walk_up(ctx, laggard, _AT_HEEL / 2)
            except Failed:
                balks[laggard.id] = _MOST_BALKS
            if balks[laggard.id] >= _MOST_BALKS:
                flock.remove(laggard.id)
            continue
        if not _seen(ctx, flock):
            raise Failed(f"they would not follow the {spoken(food)}")
        if standpoint(ctx) == to:
            return
        if not ahead:
            route = yield from find_route(ctx, At(to), alter=False)
            if not (route and route.legs):
                raise Failed("I find no way to the pen that an animal could walk")
            ahead = [leg.to for leg in route.legs]
        stop, ahead = ahead[:_STRIDE][-1], ahead[_STRIDE:]
        yield from travel(ctx, At(stop), alter=False, sprint=False, effort=_SHORT_WAY)


def _wait_for(ctx: Context, flock: Sequence[int]) -> Script[Entity | None]:
    """Stand until all are at heel, or else return one that has to be gone back for."""
    last = None
    for _ in range(_PATIENCE):
        last = max(
            _seen(ctx, flock), key=lambda each: math.dist(each.position, ctx.me.position), default=None
        )
        if last is None or (gap := math.dist(last.position, ctx.me.position)) <= _AT_HEEL:
            return None
        if gap > _STRAYING:
            break
        yield None
    return last


def _through_the_gate(ctx: Context, pen: AnimalPen, flock: Sequence[int], food: str) -> Script:
    """Draw them to the far side, and shut the gate behind them. If this is cut short, a reflex shuts it."""
    aisle = tuple(shift(pen.gate, dz=-step) for step in range(PEN_SIDE - 1))
    doors = ctx.land.doors

    def are_in() -> bool:
        """Those that were in already may have come out to meet it."""
        kinds = {each.name for each in _seen(ctx, flock)}
        near = [e for e in ctx.senses.entities if e.id in flock or (e.name in kinds and e.id in kept)]
        gate = standing_in(pen.gate)
        return all(pen.holds(e.position) and math.dist(e.position, gate) > _CLEAR_OF_THE_GATE for e in near)

    kept = {entity.id for entity in ctx.senses.entities if pen.holds(entity.position)}
    doors.on_route = frozenset([pen.gate])
    try:
        if not wiring.is_open(ctx.terrain.state(*pen.gate)):
            yield from swing_for_now(ctx, pen.gate, pen.porch)
        yield from hold(ctx, food)
        require((yield from ctx.do(Move(aisle))), "get into the pen")
        yield from wait_until(are_in, _PATIENCE)
        require((yield from ctx.do(Move((aisle[-2], aisle[-3])))), "get to the gate")
        if wiring.is_open(ctx.terrain.state(*pen.gate)):
            yield from swing(ctx, pen.gate)
    finally:
        doors.on_route = frozenset()
    if not any(pen.holds(each.position) for each in _seen(ctx, flock)):
        raise Failed("they would not come through the gate")


def _seen(ctx: Context, flock: Collection[int]) -> list[Entity]:
    return [entity for entity in ctx.senses.entities if entity.id in flock]
