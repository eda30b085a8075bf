"""Which animals an order about "the cows" means."""

import math
from collections.abc import Callable, Iterable

from sapwood.behaviours.actions.farm.ground import go_near
from sapwood.behaviours.actions.permission import is_ordered
from sapwood.behaviours.actions.search import is_livestock
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.conscious.plans.resuming import STANDING
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.farms import AnimalPen
from sapwood.bridge.senses import Entity
from sapwood.game.geometry import Vec, feet_cell
from sapwood.game.husbandry import FODDER
from sapwood.game.premises.enclosures import enclosure
from sapwood.trees import Failed, Script

_BY_THE_PEN, _NEARBY, _TOGETHER = 10, 48, 16


def own_pen(ctx: Context, mob: str | None) -> AnimalPen | None:
    return next((pen for pen in ctx.land.farms.pens(ctx.me.position) if pen.mob == mob), None)


def sift(ctx: Context, animals: Iterable[Entity], count: int, *, kept: bool) -> Script[list[Entity]]:
    """The first so many animals that someone keeps, or that are wild. Telling which takes a tick for each."""
    found: list[Entity] = []
    for animal in animals:
        if is_livestock(ctx, animal) == kept:
            found.append(animal)
        yield None
        if len(found) == count:
            break
    return found


def is_routine(job: Job) -> bool:
    """Whether it serves a standing job, so that where its owner happens to stand points at nothing."""
    return job.task is not None and STANDING in job.task.tags


def for_each_kind(ctx: Context, job: Job, skill: Callable[[str], Step]) -> Script:
    """Run a skill for each kind in its own pens, or else in someone's close by. One success is enough."""
    if "kinds" not in job.notes:
        own = [pen.mob for pen in ctx.land.farms.pens(ctx.me.position) if pen.mob]
        near = [e for e in ctx.senses.entities if math.dist(e.position, ctx.me.position) <= _NEARBY]
        kinds = set(own)
        for mob in () if own else FODDER:
            if (yield from sift(ctx, (each for each in near if each.name == mob), 1, kept=True)):
                kinds.add(mob)
        job.notes["kinds"] = sorted(kinds)
    results, troubles = [], []
    for mob in job.notes["kinds"]:
        try:
            results.append((yield from ctx.do(skill(mob))))
        except Failed as failure:
            troubles.append(str(failure))
    if not results:
        raise Impossible("; ".join(troubles) or "I see no animals in a pen; say which kind")
    job.result = "; ".join([*results, *troubles])


def find_herd(ctx: Context, job: Job, mob: str, *, theirs: bool) -> Script[Vec | None]:
    """Go to the herd that is meant, and return a point in it, which is the same after an interruption.

    That is its own, unless it may touch `theirs` and the speaker stands by one, or it has none.
    """
    if "herd" not in job.notes:
        pen, asker = own_pen(ctx, mob), None if is_routine(job) else ctx.senses.player(job.requester)
        here, within = (asker or ctx.me).position, (_BY_THE_PEN if asker else 0) if pen else _NEARBY
        animals = sorted(
            _living(ctx, mob) if theirs and is_ordered(job) else (), key=lambda e: math.dist(e.position, here)
        )
        near = (each for each in animals if math.dist(each.position, here) <= within)
        kept = yield from sift(ctx, near, 1, kept=True)
        if not (point := kept[0].position if kept else pen and pen.middle):
            return None
        job.notes["herd"] = list(point)
    x, y, z = job.notes["herd"]
    yield from go_near(ctx, feet_cell((x, y, z)))
    return x, y, z


def pen_at(ctx: Context, point: Vec) -> AnimalPen | None:
    return next((pen for pen in ctx.land.farms.pens(point) if pen.holds(point)), None)


def herd_at(ctx: Context, point: Vec, mob: str) -> list[Entity]:
    """The animals of a kind that share a pen with a point, or else stand around it, nearest first."""
    animals = sorted(_living(ctx, mob), key=lambda each: math.dist(each.position, ctx.me.position))
    if pen := pen_at(ctx, point):
        return [each for each in animals if pen.holds(each.position)]
    shut_in, cells = enclosure(ctx.terrain, feet_cell(point))
    if shut_in:
        return [each for each in animals if feet_cell(each.position) in cells]
    near = (each for each in animals if math.dist(each.position, point) <= _TOGETHER)
    return [each for each in near if not ctx.claims.is_penned(feet_cell(each.position))]


def _living(ctx: Context, mob: str) -> list[Entity]:
    animals = (each for each in ctx.senses.entities if each.name == mob and each.health != 0)
    return [each for each in animals if ctx.claims.may_alter(feet_cell(each.position))]
