"""Asking the solver, with the world as it stands: what is held, lies about, is stored and grows nearby."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.skills.labour.chests import supplies
from sapwood.behaviours.skills.labour.drops import lying
from sapwood.behaviours.skills.labour.farming import growing
from sapwood.behaviours.skills.labour.pack import portions, stock
from sapwood.behaviours.skills.labour.reaching import is_underground
from sapwood.behaviours.skills.labour.seeking import look_around, quarry, sources
from sapwood.behaviours.skills.labour.stations import STATIONS, standing
from sapwood.bridge.senses import tally
from sapwood.game import Unobtainable, solve, solver, sources_for
from sapwood.game.blocks import BLOCKS
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.game.mobs import MOBS
from sapwood.game.nature import DEPTHS
from sapwood.trees import Script

SALVAGE_RANGE = 16

_PACE = 4.3  # blocks a second
_LOOKUPS_A_TICK = 6
_A_LONG_DIG = 25  # seconds
_CROPS = {"wheat": "wheat_seeds", "beetroots": "beetroot_seeds"}
_SPARES = {"stick": 8, "crafting_table": 1}
"""Enough for four more pickaxes, since there is no wood down there."""


class Plan(NamedTuple):
    """`fetch` is what the steps count on from the ground and from chests."""

    fetch: Counter[str]
    steps: list[solver.Step]

    @property
    def size(self) -> int:
        return self.fetch.total() + sum(step.times for step in self.steps)


def plan_for(ctx: Context, goals: Mapping[str, int], without: Collection[str] = ()) -> Script[Plan]:
    """Work out how to hold these goals from here. Raises `Impossible`, naming the missing link."""
    near = yield from _nearness(ctx, sources_for(goals))
    # Seeds that it has sown are as good as held, or every new plan would gather and sow them again.
    crops = _CROPS.keys() & ctx.fieldwork.survey.names()
    sown = Counter({seed: len(growing(ctx, crop)) for crop, seed in _CROPS.items() if crop in crops})
    if sown.total() or "bone_meal" in ctx.inventory:
        near["farmland"] = 0
    carried = stock(ctx) + sown
    loose = tally(tuple(drop.stack for drop in lying(ctx, ITEMS, SALVAGE_RANGE)))
    have = carried + loose + Counter({item: n for item, n in supplies(ctx).items() if item in ITEMS})
    stations = [name for name in STATIONS if standing(ctx, name)]
    uses_left = Counter({item: n * ITEMS[item].durability for item, n in have.items() if ITEMS[item].tool})
    for stack in ctx.inventory.slots:
        if stack and stack.item in uses_left:
            uses_left[stack.item] -= stack.wear
    if ctx.senses.difficulty == "peaceful":
        without = [*without, *(name for name, mob in MOBS.items() if mob.temper == "hostile")]

    def solved(goals: Mapping[str, int]) -> list[solver.Step]:
        return solve(goals, have, near=near, stations=stations, without=without, uses_left=uses_left)

    try:
        steps = solved(goals)
    except Unobtainable as refusal:
        raise Impossible(str(refusal).partition(": ")[2].replace("_", " ")) from None
    if any(_is_a_long_dig(step, near) for step in steps) and not is_underground(ctx):
        yield None
        with suppress(Unobtainable):
            provident = solved({**goals, **{item: goals.get(item, 0) + n for item, n in _SPARES.items()}})
            if _unknown(provident, near) <= _unknown(steps, near):
                steps = provident
    return Plan(_counted_on(steps, goals, carried, have - carried, stations), steps)


def _nearness(ctx: Context, names: Collection[str]) -> Script[dict[str, float]]:
    """The seconds that it takes to get to each of these blocks and mobs that is known."""
    yield from look_around(ctx)
    near: dict[str, float] = {}
    for mob in quarry(ctx, names):
        near.setdefault(mob.name, math.dist(mob.position, ctx.me.position) / _PACE)
    present = ctx.fieldwork.survey.names()
    for count, name in enumerate((name for name in names if name in BLOCKS and name in present), 1):
        for work, _ in sources(ctx, [name]):
            near[name] = work / _PACE
            break
        if count % _LOOKUPS_A_TICK == 0:
            yield None
    return near


def _is_a_long_dig(step: solver.Step, near: Mapping[str, float]) -> bool:
    buried = step.kind == "mine" and step.sources[0] in DEPTHS
    return buried and near.get(step.sources[0], math.inf) + 3 * step.times > _A_LONG_DIG


def _unknown(steps: list[solver.Step], near: Mapping[str, float]) -> set[str]:
    return {step.item for step in steps if step.sources and step.sources[0] not in near}


def _counted_on(
    steps: list[solver.Step],
    goals: Mapping[str, int],
    carried: Counter[str],
    elsewhere: Counter[str],
    stations: Collection[str],
) -> Counter[str]:
    """What a plan needs beyond what is carried and what it makes."""
    fetch: Counter[str] = Counter()
    ledger = carried.copy()

    def draw(among: Collection[str], count: int) -> None:
        short = count - sum(ledger[item] for item in among)
        for item, share in portions((elsewhere - fetch).items(), among, short):
            fetch[item] += share
            ledger[item] += share

    for step in steps:
        for item, count in step.uses.items():
            draw([item], count)
        for kit in filter(None, (step.tool, None if step.station in stations else step.station)):
            draw([kit], 1)
        ledger.subtract(step.uses)
        ledger[step.item] += step.count
    for name, count in goals.items():
        draw(members(name), count)
    return fetch
