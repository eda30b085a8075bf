"""Getting anything: the solver's plan runs as a subtree, and is made afresh when the world disagrees."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import Any

from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.fields import Count, Item, ItemStep, spoken
from sapwood.behaviours.skills.labour.chests import restock
from sapwood.behaviours.skills.labour.crafting import craft
from sapwood.behaviours.skills.labour.drops import collect_drops
from sapwood.behaviours.skills.labour.farming import farm, fill_buckets, strip
from sapwood.behaviours.skills.labour.hunting import hunt_for, tend, wait_for_eggs
from sapwood.behaviours.skills.labour.mining import gather, replant
from sapwood.behaviours.skills.labour.pack import held, stack_size
from sapwood.behaviours.skills.labour.planning import SALVAGE_RANGE, Plan, plan_for
from sapwood.behaviours.skills.labour.seeking import NotFound, found, search
from sapwood.behaviours.skills.labour.smelting import finish_smelting, smelt
from sapwood.behaviours.skills.labour.stations import pack_up
from sapwood.behaviours.skills.promises import promised
from sapwood.bridge.senses import CARRIED_SLOTS
from sapwood.game import solver
from sapwood.game.groups import members
from sapwood.game.mobs import MOBS
from sapwood.trees import Failed, Routine, Script, Steps, branch

_SETBACKS_IN_A_ROW = 4  # plans that may fail with no less left to do
_SETBACKS_IN_ALL = 60
_FALSE_STARTS, _SAME_SPOT = 40, 6


class Obtain(ItemStep):
    """Get any item; gathers and crafts all it takes."""

    orders = ("get|obtain|gather|collect [{count}] {item} [nearby]", "hunt for [{count}] {item}")
    attempts = 2
    item: Item
    count: Count = 1

    def run(self, ctx: Context, job: Job) -> Script:
        kept = promised(ctx, besides=self.item)
        yield from obtain(ctx, {**kept, self.item: self._to_hold(ctx, job)}, job)

    def done(self, ctx: Context, job: Job) -> bool:
        return held(ctx, self.item) >= self._to_hold(ctx, job)

    def _to_hold(self, ctx: Context, job: Job) -> int:
        """Food that has been eaten since it was asked for counts as got."""
        if self.item != "food":
            return self.count
        meals = ctx.fieldwork.meals
        return self.count - max(0, meals - int(job.notes.setdefault("meals", meals)))


def obtain(ctx: Context, goals: Mapping[str, int], job: Job | None = None) -> Script:
    """Do whatever it takes to hold these goals, each an item or a group with its count.

    Given a `job`, it reports its progress there, and an interruption does not start its search over.
    """
    slots = sum(math.ceil(count / stack_size(members(name)[0])) for name, count in goals.items())
    if slots > CARRIED_SLOTS and _is_short(ctx, goals):
        raise Impossible(f"that would fill {slots} slots, and I have {CARRIED_SLOTS}")
    job = job or Job()
    notes = job.notes.setdefault("obtain", {})
    _check_headway(ctx, notes)
    outer = ctx.fieldwork.needed
    size, setbacks, failures = 0, 0, 0
    trouble: Failed | None = None
    try:
        yield from replant(ctx)
        while _is_short(ctx, goals):
            yield from finish_smelting(ctx)
            try:
                plan = yield from plan_for(ctx, goals, notes.get("without", ()))
            except Impossible as refusal:
                raise Impossible(notes.get("given up", str(refusal))) from None
            if trouble is not None:
                setbacks, failures = (0 if plan.size < size else setbacks + 1), failures + 1
                if setbacks >= _SETBACKS_IN_A_ROW or failures >= _SETBACKS_IN_ALL:
                    raise trouble
                ctx.journal.note("step", f"planning again: {trouble}", job.cause)
            size = plan.size
            ctx.fieldwork.needed = outer.union(*map(members, goals), *(step.uses for step in plan.steps))
            trouble = yield from _attempt(ctx, plan, job, notes)
        del job.notes["obtain"]
        yield from pack_up(ctx)
    finally:
        ctx.fieldwork.needed = outer


def _is_short(ctx: Context, goals: Mapping[str, int]) -> bool:
    return not all(_holds(ctx, name, count) for name, count in goals.items())


def _check_headway(ctx: Context, notes: dict[str, Any]) -> None:
    """Fail if it keeps being started again at the same spot, with the same things in hand."""
    where, things, starts = notes.get("last start", (ctx.me.position, 0, 0))
    if math.dist(where, ctx.me.position) > _SAME_SPOT or things != ctx.inventory.counts.total():
        where, things, starts = ctx.me.position, ctx.inventory.counts.total(), 0
    if starts >= _FALSE_STARTS:
        del notes["last start"]
        raise Failed("I keep being interrupted here, and get nowhere")
    notes["last start"] = where, things, starts + 1


def _attempt(ctx: Context, plan: Plan, job: Job, notes: dict[str, Any]) -> Script[Failed | None]:
    """Follow a plan, and return what went wrong, should the goals turn out not to be met."""
    sought, had = notes.get("seeking", ("", 0))
    if ctx.inventory[sought] > had:
        found(notes)
    raised: list[Failed] = []

    def perform(index: int, step: solver.Step, ctx: Context) -> Script:
        job.progress(index, len(plan.steps), spoken(f"{step.kind} {step.count} {step.item}"))
        try:
            yield from _carry_out(ctx, step)
        except Failed as failure:
            raised.append(failure)
            if isinstance(failure, NotFound):
                notes["seeking"] = step.item, ctx.inventory[step.item]
            raise
        # A side trip, as for a new pickaxe, gives the search no more time.
        if step.sources and all(later.item != sought for later in plan.steps[index + 1 :]):
            found(notes)

    nodes = [Routine(str(step), partial(perform, index, step)) for index, step in enumerate(plan.steps)]
    try:
        yield from _fetch(ctx, plan.fetch.copy())
        yield from branch(Steps("plan", nodes))
    except Failed as failure:
        cause = raised[0] if raised else failure
        if isinstance(cause, Impossible):
            raise cause from None
        if not isinstance(cause, NotFound):
            return cause
        yield from _search_on(ctx, cause, notes)
        return None
    return Failed("I keep losing what I gather")


def _search_on(ctx: Context, missing: NotFound, notes: dict[str, Any]) -> Script:
    """Search a leg further. When time is up, a way that needs no search gets its chance."""
    if "without" in notes:
        raise Impossible(notes["given up"])
    try:
        yield from branch(Routine(f"search for {missing.what}", lambda ctx: search(ctx, missing, notes)))
    except Failed as failure:
        notes["without"], notes["given up"] = list(missing.names), str(failure)


def _holds(ctx: Context, name: str, count: int) -> bool:
    return held(ctx, name) >= count


def _fetch(ctx: Context, wanted: Counter[str]) -> Script:
    totals = {item: ctx.inventory[item] + count for item, count in wanted.items()}
    for item, total in totals.items():
        yield from collect_drops(ctx, [item], SALVAGE_RANGE, partial(_holds, ctx, item, total))
    yield from restock(ctx, Counter({item: total - ctx.inventory[item] for item, total in totals.items()}))


def _carry_out(ctx: Context, step: solver.Step) -> Script:
    if step.kind in ("craft", "smelt"):
        return (yield from craft(ctx, step) if step.kind == "craft" else smelt(ctx, step))
    item, total, tool = step.item, ctx.inventory[step.item] + step.count, step.tool or ""
    used = next(iter(step.uses), "")
    yield from pack_up(ctx)
    match step.kind:
        case "mine" | "harvest":
            yield from gather(ctx, step.sources, [item], total, tool if tool == "shears" else None)
        case "hunt":
            yield from hunt_for(ctx, step.sources, item, total)
        case "shear" | "fill" if step.sources[0] in MOBS:
            yield from tend(ctx, step.sources, tool or used, item, total)
        case "fill":
            yield from fill_buckets(ctx, step.sources, item, total)
        case "collect":
            yield from wait_for_eggs(ctx, step.sources, item, total)
        case "farm":
            yield from farm(ctx, used, tool, item, total)
        case "strip":
            yield from strip(ctx, used, tool, item, total)
