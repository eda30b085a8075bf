"""Getting anything: the solver's plan runs as a subtree, and is made afresh when the world disagrees."""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain
from typing import Any

from sapwood.behaviours.actions.containers import restock
from sapwood.behaviours.actions.drops import collect_drops
from sapwood.behaviours.actions.endgame.kit import travelling_light
from sapwood.behaviours.actions.get.plan import SALVAGE_RANGE, Sourcing, plan_for
from sapwood.behaviours.actions.inventory import holds, stack_size
from sapwood.behaviours.actions.permission import pointing_at
from sapwood.behaviours.actions.reap import replant
from sapwood.behaviours.actions.roaming import found, search
from sapwood.behaviours.actions.room import BALLAST
from sapwood.behaviours.actions.search import GAME, NotFound, quarry
from sapwood.behaviours.actions.stations import BASIC_STATIONS, pack_up
from sapwood.behaviours.actions.team.borrow import borrow_what_is_short
from sapwood.behaviours.actions.trade.village import VILLAGE_CROPS, seek_fields
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import CARRIED_SLOTS
from sapwood.game import solver
from sapwood.game.claims import CROPS
from sapwood.game.dimensions import NETHER, OVERWORLD
from sapwood.game.groups import members
from sapwood.game.solver.steps import listed
from sapwood.mind.experiences import one_line
from sapwood.trees import Failed, Routine, Script, Steps, branch, phase, script

_SETBACKS_IN_A_ROW = 4  # plans that may fail with no less left to do
_SETBACKS_IN_ALL = 60
_ASIDE = "aside"
_NAME_LENGTH = 60
_FALSE_STARTS, _SAME_SPOT = 40, 6
_PRODUCE = (*CROPS, "milk_bucket", "egg", *members("wool"))
"""What a farm gives and is none the worse for."""


@script
def obtain(ctx: Context, goals: Mapping[str, int], job: Job | None = None) -> Script:
    """Do whatever it takes to hold these goals, each an item or a group with its count. It shows as a phase.

    Given a `job`, it says there what it is doing, and an interruption does not start its search over.
    """
    wanted = listed({spoken(name): count for name, count in goals.items()})
    work = see_to(ctx, goals, job or Job(), whole=False)
    return phase(one_line(f"get {wanted}", _NAME_LENGTH), work) if _is_short(ctx, goals) else work


def obtain_aside(ctx: Context, goals: Mapping[str, int], job: Job) -> Script:
    """`obtain` what a crossing takes, with notes of its own. It does not go to the Nether for that."""
    errands, key = job.notes.setdefault("errands", {}), " ".join(goals)
    if key in (outer := job.notes.get(_ASIDE, [])):  # Getting it takes a crossing, which takes it.
        raise Impossible(f"I cannot get {spoken(', '.join(goals))} on this side of the portal")
    notes = errands.setdefault(key, {_ASIDE: [*outer, key]})
    try:
        yield from obtain(ctx, goals, Job(notes=notes, cause=job.cause))
    except Failed:
        del errands[key]
        raise
    del errands[key]


def see_to(ctx: Context, goals: Mapping[str, int], job: Job, *, whole: bool = True) -> Script:
    """`obtain`, for a skill whose `whole` work it is: the plan's steps are then its progress.

    An order for a thing points at the produce that it is made from. One for any food does so only if there
    is no wild game in view, and mere hunger points at nothing.
    """
    served = next(iter(ctx.conscious.in_hand()), job)
    is_vague = "food" in goals and (served.skill is None or any(quarry(ctx, GAME)))
    with pointing_at(ctx, served, () if is_vague else chain(_PRODUCE, *map(members, goals))):
        yield from _see_to(ctx, goals, job, whole)


def _see_to(ctx: Context, goals: Mapping[str, int], job: Job, whole: bool) -> Script:
    slots = sum(math.ceil(count / stack_size(members(name)[0])) for name, count in goals.items())
    if slots > CARRIED_SLOTS and _is_short(ctx, goals):
        raise Impossible(f"that would fill {slots} slots, and I have {CARRIED_SLOTS}")
    notes = job.notes.setdefault("obtain", {})
    _check_headway(ctx, notes)
    outer = ctx.knowledge.needed
    size = 0
    trouble: Failed | None = None
    try:
        yield from replant(ctx)
        while _is_short(ctx, goals):
            for source in ctx.sources.values():
                yield from source.finish(ctx)
            try:
                plan = yield from plan_for(ctx, goals, _ruled_out(job, notes))
            except Impossible as refusal:
                raise Impossible(notes.get("given up", str(refusal))) from None
            if trouble is not None:
                _count_setback(notes, trouble, has_gained=plan.size < size)
                ctx.journal.note("step", f"planning again: {trouble}", job.cause)
            size = plan.size
            ctx.knowledge.needed = outer.union(*map(members, goals), _ingredients(ctx, plan))
            spoken_for = sum((Counter(step.uses) for step in plan.steps), Counter(goals))
            with ctx.earmarks.keeping(spoken_for), _fit_for(ctx, plan, notes):
                trouble = yield from _attempt(ctx, plan, job, notes, whole)
            if any(name in BASIC_STATIONS for name in goals):  # The one that it worked at may be the goal.
                yield from pack_up(ctx)
        del job.notes["obtain"]
        yield from pack_up(ctx)
    finally:
        ctx.knowledge.needed = outer


def _count_setback(notes: dict[str, Any], trouble: Failed, *, has_gained: bool) -> None:
    """Raise the trouble if there has been too much. The counts are noted, so that they outlast a reflex."""
    in_a_row, in_all = notes.pop("setbacks", (0, 0))
    in_a_row, in_all = 0 if has_gained else in_a_row + 1, in_all + 1
    if in_a_row >= _SETBACKS_IN_A_ROW or in_all >= _SETBACKS_IN_ALL:
        raise trouble
    notes["setbacks"] = in_a_row, in_all


def _ruled_out(job: Job, notes: dict[str, Any]) -> list[str]:
    """A search that has found nothing is no reason to set out for the Nether instead."""
    return [*notes.get("without", ()), *[NETHER] * (_ASIDE in job.notes or "without" in notes)]


def _fit_for(ctx: Context, plan: Sourcing, notes: dict[str, Any]) -> AbstractContextManager[None]:
    """A trip to the Nether is too long to keep all that it picks up by the way."""
    if BALLAST in ctx.blackboard or all(step.dimension != NETHER for step in plan.steps):
        return nullcontext()
    return travelling_light(ctx, notes.setdefault("brought", dict(ctx.inventory.counts)))


def _ingredients(ctx: Context, plan: Sourcing) -> list[str]:
    """What a plan uses up, but for what is held in plenty: a furnace is no reason to keep six stacks."""
    uses = sum((Counter(step.uses) for step in plan.steps), Counter[str]())
    return [item for item, count in uses.items() if ctx.inventory[item] < count + stack_size(item)]


def _is_short(ctx: Context, goals: Mapping[str, int]) -> bool:
    return not all(holds(ctx, name, count) for name, count in goals.items())


def _check_headway(ctx: Context, notes: dict[str, Any]) -> None:
    """Fail if it keeps being started again at the same spot, with the same things in hand."""
    where, things, starts = notes.get("last start", (ctx.me.position, 0, 0))
    if math.dist(where, ctx.me.position) > _SAME_SPOT or things != ctx.inventory.counts.total():
        where, things, starts = ctx.me.position, ctx.inventory.counts.total(), 0
    if starts >= _FALSE_STARTS:
        del notes["last start"]
        raise Failed("I keep being interrupted here, and get nowhere")
    notes["last start"] = where, things, starts + 1


def _attempt(
    ctx: Context, plan: Sourcing, job: Job, notes: dict[str, Any], whole: bool
) -> Script[Failed | None]:
    """Follow a plan, and return what went wrong, should the goals turn out not to be met."""
    sought, had = notes.get("seeking", ("", 0))
    if ctx.inventory[sought] > had:
        found(notes)
    before = notes.get("steps done", 0)
    total, raised = before + len(plan.steps), list[Failed]()

    def perform(index: int, step: solver.Operation, ctx: Context) -> Script:
        job.progress(before + index, total * whole, spoken(f"{step.kind} {step.count} {step.item}"))
        steps.set_progress(before + index, total)
        try:
            yield from _get_there(ctx, step, job)
            yield from _carry_out(ctx, step)
        except Failed as failure:
            raised.append(failure)
            if isinstance(failure, NotFound):
                notes["seeking"] = step.item, ctx.inventory[step.item]
            raise
        notes["steps done"] = before + index + 1
        steps.set_progress(before + index + 1, total)
        # A side trip, as for a new pickaxe, gives the search no more time.
        if step.sources and all(later.item != sought for later in plan.steps[index + 1 :]):
            found(notes)

    nodes = [
        Routine(spoken(str(step)), partial(perform, index, step)) for index, step in enumerate(plan.steps)
    ]
    steps = Steps("plan", nodes)
    try:
        if plan.fetch:
            yield from phase("fetch what is lying about or stored", _fetch(ctx, plan.fetch.copy()))
        if nodes:
            yield from branch(steps)
    except Failed as failure:
        cause = raised[0] if raised else failure
        if isinstance(cause, Impossible):
            raise cause from None
        if not isinstance(cause, NotFound):
            return cause
        yield from _search_on(ctx, cause, notes, far=whole)
        return None
    return Failed("I keep losing what I gather")


def _search_on(ctx: Context, missing: NotFound, notes: dict[str, Any], *, far: bool) -> Script:
    """Search a leg further, or as `far` as a village. When time is up, a way with no search is tried."""
    if "without" in notes:
        raise Impossible(notes["given up"])
    seek = seek_fields if far and VILLAGE_CROPS.issuperset(missing.names) else search
    try:
        yield from phase(f"search for {missing.what}", seek(ctx, missing, notes))
    except Failed as failure:
        notes["without"], notes["given up"] = list(missing.names), str(failure)


def _fetch(ctx: Context, wanted: Counter[str]) -> Script:
    totals = {item: ctx.inventory[item] + count for item, count in wanted.items()}
    for item, total in totals.items():
        yield from collect_drops(ctx, [item], SALVAGE_RANGE, partial(holds, ctx, item, total))
    yield from restock(ctx, Counter({item: total - ctx.inventory[item] for item, total in totals.items()}))
    yield from borrow_what_is_short(ctx, totals)


def _get_there(ctx: Context, step: solver.Operation, job: Job) -> Script:
    # Getting and crossing call each other: a step may take a crossing, and a crossing takes gear.
    from sapwood.behaviours.actions.crossing.go_to import go_to_dimension, set_out_for

    if step.dimension and (step.dimension, ctx.senses.dimension) != (OVERWORLD, OVERWORLD):
        yield from pack_up(ctx)
        yield from (go_to_dimension if _ASIDE in job.notes else set_out_for)(ctx, job, step.dimension)


def _carry_out(ctx: Context, step: solver.Operation) -> Script:
    total = ctx.inventory[step.item] + step.count
    if step.recipe is None:
        yield from pack_up(ctx)
    yield from ctx.sources[step.kind].get(ctx, step, total)
