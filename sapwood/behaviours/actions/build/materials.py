"""Materials for a site, a load at a time."""

from collections import Counter
from collections.abc import Container, Mapping
from contextlib import AbstractContextManager, suppress
from itertools import islice
from math import ceil, inf

from sapwood.behaviours.actions.build.site import Site
from sapwood.behaviours.actions.build.work_order import ARM_HEIGHT
from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.get.plan import plan_for
from sapwood.behaviours.actions.inventory import holds, stack_size, stock
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.actions.room import JUNK
from sapwood.behaviours.actions.search import find_sources, look_around, quarry
from sapwood.behaviours.conscious import Impossible, Job
from sapwood.behaviours.context import Context
from sapwood.game.geometry import Pos, feet_cell
from sapwood.game.gradual import Gradual, over_ticks
from sapwood.game.husbandry import hoe_of
from sapwood.game.items import ITEMS
from sapwood.game.mobs import MOBS
from sapwood.game.nature import DEPTHS
from sapwood.game.placement.support import CROPS
from sapwood.game.solver.solving import MOST_OF_AN_ITEM
from sapwood.trees import Failed, Script

_PLANNED_TOGETHER = 10
_A_LOAD = 640
_BEGUN = 0.75  # The share of its blocks that a site lacks once there may be scaffolds.
_ELBOW_ROOM = 5  # Slots left for tools, stations and whatever is picked up.
_FEW_SCAFFOLDS, _MANY_SCAFFOLDS = 8, 96


def is_at_hand(ctx: Context, goals: Mapping[str, int], walk: float = inf) -> Script[bool]:
    """Whether it could get all this from what it holds, has stored and can see, with no search.

    A block counts only if the way to it is no more work than a `walk` of so many blocks.
    """
    try:
        plan = yield from plan_for(ctx, goals)
    except Impossible:
        return False
    demands: Counter[tuple[str, ...]] = Counter()
    for step in (step for step in plan.steps if step.sources):
        demands[step.sources] += step.times
    yield from look_around(ctx)
    for names, times in demands.items():
        if names[0] in DEPTHS and ctx.conduct.exposed_only:  # It would tunnel for these.
            continue
        if names[0] in MOBS:
            found = len(list(islice(quarry(ctx, names), times)))
        else:
            found = sum(work <= walk for work, _ in (yield from find_sources(ctx, names, times)))
        if found < times:
            return False
    return True


def check_obtainable(ctx: Context, bill: Counter[str]) -> Script:
    """Refuse a bill with anything on it that it has too little of and no way to get."""
    have = supplies(ctx) + stock(ctx)
    short = [item for item in bill if bill[item] > have[item]]
    for start in range(0, len(short), _PLANNED_TOGETHER):
        items = short[start : start + _PLANNED_TOGETHER]
        yield from plan_for(
            ctx, {item: min(bill[item], have[item] + _A_LOAD, MOST_OF_AN_ITEM) for item in items}
        )
        yield None


def next_load(
    ctx: Context, site: Site, first: str | None = None, without: Container[str] = ()
) -> Gradual[Counter[str]]:
    """As much of what is still to be placed as can be carried, lowest layers first, and some scaffolds."""
    load: Counter[str] = Counter({first: 1} if first else {})
    disposable = set(JUNK) - ctx.knowledge.needed - {"dirt", *(yield from site.bill())}
    junk = sum(1 for stack in ctx.inventory.slots if stack and stack.item in disposable)
    room = ctx.inventory.free + junk - _ELBOW_ROOM - ceil(_scaffolds_wanted(site) / stack_size("dirt"))
    counted: Counter[str] = Counter()
    for y in range(len(site.missing)):
        layer = yield from site.bill(site.missing, range(y, y + 1))
        for item in (item for item in layer if item not in without):
            size = stack_size(item)
            slots = ceil(max(counted[item], ctx.inventory[item]) / size)
            free = max(room, int(item == first and not slots))
            counted[item] = min(counted[item] + layer[item], (slots + free) * size)
            room -= max(0, ceil(counted[item] / size) - slots)
    carried = counted & Counter(ctx.inventory.counts)
    if not first and room <= 0 and 2 * carried.total() >= counted.total():
        counted = carried  # More loads are to come in any case, so it lays what it has first.
    load |= counted
    # Dirt is used as scaffolding before anything else, and so keeps the materials from being used.
    if _spare_scaffolds(ctx, load) < _scaffolds_wanted(site) and "dirt" not in without:
        load["dirt"] += _scaffolds_wanted(site) if first == "dirt" or _is_tall(site) else 0
    return +load


def _spare_scaffolds(ctx: Context, load: Counter[str]) -> int:
    return sum(max(0, ctx.inventory[item] - load[item]) for item in SCAFFOLDS)


def runs_short(ctx: Context, site: Site, *, stuck: bool) -> bool:
    """Whether the scaffolds left would only just get the body down again, or up to what it is `stuck` at."""
    height = max(0, int(ctx.me.position[1]) - site.level)
    needed = min(height + _FEW_SCAFFOLDS, _scaffolds_wanted(site) // 2)
    return (stuck or _is_tall(site)) and _spare_scaffolds(ctx, Counter()) < needed


def fetch(ctx: Context, site: Site, job: Job, load: Counter[str] | None = None) -> Script:
    """Get a load, or go on with the one that was interrupted."""
    if load is not None:
        job.notes["load"] = dict(load)
    if "load" in job.notes:
        try:
            with sparing_the_site(ctx, site):
                yield from _obtain_by_parts(ctx, job.notes["load"], job)
        except Failed:
            del job.notes["load"]
            job.notes.pop("obtain", None)
            raise
        del job.notes["load"]


def sparing_the_site(ctx: Context, site: Site) -> AbstractContextManager[None]:
    return ctx.claims.sparing(site.low, _top_of_the_work(ctx, site))


def _top_of_the_work(ctx: Context, site: Site) -> Pos:
    """The far corner of what is neither quarried nor tidied: the site's ground, and any scaffolds on it."""
    begun = site.left < site.total * _BEGUN and not site.covers(feet_cell(ctx.me.position))
    return site.high if begun else (site.high[0], site.level - 1, site.high[2])


def _obtain_by_parts(ctx: Context, load: Mapping[str, int], job: Job) -> Script:
    """A plan for a whole inventory of different things would take the solver more than a tick."""
    while short := [item for item in load if not holds(ctx, item, load[item])]:
        later = short[_PLANNED_TOGETHER:]
        yield from obtain(ctx, {item: count for item, count in load.items() if item not in later}, job)


def fetch_plants(ctx: Context, site: Site, job: Job) -> Script[bool]:
    """Get a load of the seeds and flowers that are to be had nearby, and a hoe. Says whether it got any."""
    bill = yield from over_ticks(site.bill(site.unplanted))
    have, load = supplies(ctx) + stock(ctx), Counter[str]()
    if not hoe_of(ctx.inventory.counts) and any(ITEMS[item].places in CROPS for item in bill):
        bill = Counter({hoe_of(have) or "wooden_hoe": 1}) + bill
    for item in bill:
        count = min(bill[item], stack_size(item))
        if have[item] < count and (item == "water_bucket" or not (yield from is_at_hand(ctx, {item: count}))):
            count = have[item]
        if count > ctx.inventory[item] and len(load) < ctx.inventory.free:
            load[item] = count
    for item, count in load.items():
        with suppress(Failed):
            yield from obtain(ctx, {item: count}, job)
        job.notes.pop("obtain", None)
    return bool(load)


def _is_tall(site: Site) -> bool:
    return site.high[1] >= site.level + ARM_HEIGHT


def _scaffolds_wanted(site: Site) -> int:
    return min(_MANY_SCAFFOLDS, _FEW_SCAFFOLDS + 4 * (site.high[1] - site.level) + site.total // 50)
