"""Materials for a site, a load at a time."""

from collections import Counter
from collections.abc import Container
from math import ceil

from sapwood.behaviours.actions.build.site import Site
from sapwood.behaviours.actions.build.work_order import ARM_HEIGHT
from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.get.obtain import obtain
from sapwood.behaviours.actions.inventory import JUNK, stack_size, stock
from sapwood.behaviours.actions.place import SCAFFOLDS
from sapwood.behaviours.actions.search import sources
from sapwood.behaviours.conscious import Job
from sapwood.behaviours.context import Context
from sapwood.game.tags import TREES
from sapwood.trees import Failed, Script

_PLANKS_IN = {"log": 4, "planks": 1, "door": 2}
_PLENTY_OF_PLANKS, _HOUSE_OF_PLANKS = 48, 280
_WALK_FOR_SAND = 60
_ELBOW_ROOM = 5  # Slots left for tools, stations and whatever is picked up.
_FEW_SCAFFOLDS, _MANY_SCAFFOLDS = 8, 96


def wood_at_hand(ctx: Context) -> str | None:
    """The wood that it has plenty of, or else the tree of which a house's worth is nearest."""
    have = supplies(ctx) + stock(ctx)
    planks = Counter(
        {tree: sum(worth * have[f"{tree}_{form}"] for form, worth in _PLANKS_IN.items()) for tree in TREES}
    )
    if max(planks.values()) < _PLENTY_OF_PLANKS:
        for _, pos in sources(ctx, [f"{tree}_log" for tree in TREES]):
            tree = ctx.terrain.name(pos).removesuffix("_log")
            planks[tree] += _PLANKS_IN["log"]
            if planks[tree] >= _HOUSE_OF_PLANKS:
                break
    return max(+planks, key=planks.__getitem__, default=None)


def is_glass_at_hand(ctx: Context) -> bool:
    have = supplies(ctx) + stock(ctx)
    sand_near = any(sources(ctx, ["sand"], most=_WALK_FOR_SAND))
    return bool(have["glass"] or have["sand"] or sand_near)


def next_load(
    ctx: Context, site: Site, first: str | None = None, without: Container[str] = ()
) -> Counter[str]:
    """As much of what is still to be placed as can be carried, lowest layers first, and some scaffolds."""
    load: Counter[str] = Counter({first: 1} if first else {})
    carried = ctx.inventory.counts
    disposable = set(JUNK) - ctx.knowledge.needed - {"dirt"}
    junk = sum(1 for stack in ctx.inventory.slots if stack and stack.item in disposable)
    room = ctx.inventory.free + junk - _ELBOW_ROOM - ceil(_scaffolds_wanted(site) / stack_size("dirt"))
    counted: Counter[str] = Counter()
    for item in site.materials():
        if item in without:
            continue
        size = stack_size(item)
        opens_a_slot = counted[item] % size == 0 and counted[item] >= carried.get(item, 0)
        if opens_a_slot and room <= 0 and (item != first or counted[item]):
            continue
        room -= opens_a_slot
        counted[item] += 1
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


def fetch(ctx: Context, job: Job, load: Counter[str] | None = None) -> Script:
    """Get a load, or go on with the one that was interrupted."""
    if load is not None:
        job.notes["load"] = dict(load)
    if "load" in job.notes:
        try:
            yield from obtain(ctx, job.notes["load"], job)
        except Failed:
            del job.notes["load"]
            job.notes.pop("obtain", None)
            raise
        del job.notes["load"]


def _is_tall(site: Site) -> bool:
    return site.high[1] >= site.level + ARM_HEIGHT


def _scaffolds_wanted(site: Site) -> int:
    return min(_MANY_SCAFFOLDS, _FEW_SCAFFOLDS + 4 * (site.high[1] - site.level) + site.total // 50)
