"""Asking the solver, with the world as it stands: what is held, lies about, is stored and grows nearby."""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from sapwood.behaviours.actions.containers import supplies
from sapwood.behaviours.actions.drops import lying
from sapwood.behaviours.actions.eat import wholesome
from sapwood.behaviours.actions.inventory import held, portions, stock
from sapwood.behaviours.actions.move.reach import is_underground
from sapwood.behaviours.actions.search import LOOKS, find_sources, look_around, quarry
from sapwood.behaviours.actions.stations import BASIC_STATIONS, standing
from sapwood.behaviours.conscious import Impossible
from sapwood.behaviours.context import Context
from sapwood.behaviours.knowledge.sites import PORTAL_SITE
from sapwood.behaviours.source import Source
from sapwood.behaviours.words import spoken
from sapwood.bridge.senses import tally
from sapwood.game import Unobtainable, solve, solver, sources_for
from sapwood.game.dimensions import NETHER, OVERWORLD, dimension_of
from sapwood.game.geometry import WALKING_SPEED
from sapwood.game.groups import members
from sapwood.game.items import ITEMS
from sapwood.game.mobs import MOBS
from sapwood.game.nature import DEPTHS, MONSTERS
from sapwood.game.recipes import Recipe
from sapwood.game.solver.costs import Costs
from sapwood.game.solver.gathering import FIND_SECONDS
from sapwood.game.survey import trudge
from sapwood.trees import Script

SALVAGE_RANGE = 64
"""How far it goes for a drop that is itself a goal. Any other counts only if it is close by."""

_CLOSE_BY = 16
_LOOKUPS_A_TICK = 6
_A_LONG_DIG = 25  # seconds
_ONE_PICKAXE = 100  # blocks that a stone one lasts for, with some left for the way out
_PERIL = 240  # seconds of looking about that are better spent than on going after a monster
_BY_A_KNOWN_PORTAL = 600  # seconds, with the packing and the way back
_GUESSWORK = 3  # what must be searched for is mostly found a little at a time
_FAMISHED = 12
_SNACKS = {"cow": "beef", "pig": "porkchop", "sheep": "mutton", "rabbit": "rabbit", "carrots": "carrot"}
_SNACKS |= {
    "potatoes": "potato",
    "beetroots": "beetroot",
    "sweet_berry_bush": "sweet_berries",
    "melon": "melon_slice",
}
_HOSTILE = tuple(name for name, mob in MOBS.items() if mob.temper == "hostile")
_SPARES = {"stick": 8, "crafting_table": 1}
"""Enough for four more pickaxes, since there is no wood down there."""


class Sourcing(NamedTuple):
    """`fetch` is what the steps count on from the ground and from chests."""

    fetch: Counter[str]
    steps: list[solver.Operation]

    @property
    def size(self) -> int:
        return self.fetch.total() + sum(step.times for step in self.steps)


def rules_of(ctx: Context) -> solver.Rules:
    """What the agent's sources tell the solver, less whatever its server does not have yet."""
    rules = _rules(tuple(map(type, ctx.sources.values())), ctx.senses.version)
    return rules.adding(tuple(way for source in ctx.sources.values() for way in source.ways_here(ctx)))


@lru_cache(maxsize=16)
def _rules(sources: tuple[type[Source], ...], version: str) -> solver.Rules:
    ways = [way for source in sources for way in source().ways(version)]
    recipes = [way for way in ways if isinstance(way, Recipe)]
    return solver.Rules(recipes, [way for way in ways if not isinstance(way, Recipe)], version)


def plan_for(ctx: Context, goals: Mapping[str, int], without: Collection[str] = ()) -> Script[Sourcing]:
    """Work out how to hold these goals from here. Raises `Impossible`, naming the missing link."""
    if goals.keys() == {"food"} and (stored := _food_in_store(ctx, goals["food"] - held(ctx, "food"))):
        return Sourcing(stored, [])
    names = sources_for(goals, rules_of(ctx), ctx.inventory.special)
    near: dict[str, float] = {}
    refusal: Unobtainable | None = None
    for within in LOOKS:
        known = len(near)
        yield from look_around(ctx, within)
        yield from _measure(ctx, names, near)
        if len(near) == known and within != LOOKS[0]:
            continue
        if ctx.claims.effort:
            yield None  # so that the solver does not share a tick with the survey
        situation = _Situation(ctx, goals, near, without)
        try:
            steps, refusal = situation.solve(goals), None
        except Unobtainable as error:
            refusal = error
        else:
            if not _unknown(steps, near):
                break
    if refusal:
        raise Impossible(spoken(str(refusal).partition(": ")[2]))
    if "food" in goals and (ctx.me.food <= _FAMISHED or _unknown(steps, near)):
        with suppress(Unobtainable):
            steps = situation.solve(goals := _raw_instead(ctx, goals, near))
    is_a_small_share = ctx.conscious.sharing.taking_part and sum(step.times for step in steps) < _ONE_PICKAXE
    if any(_is_a_long_dig(step, near) for step in steps) and not (is_underground(ctx) or is_a_small_share):
        yield None
        with suppress(Unobtainable):
            provident = situation.solve(Counter(goals) + Counter(_SPARES))
            if _unknown(provident, near) <= _unknown(steps, near):
                steps = provident
    yield None  # so that the first step's search does not share a tick with the solver
    return Sourcing(situation.counted_on(steps, goals), _rarest_first(ctx, steps))


def seconds_for(ctx: Context, items: Collection[str]) -> Script[dict[str, float]]:
    """About how long one more of each item would take to get from here. Infinite if it cannot be had."""
    near: dict[str, float] = {}
    yield from look_around(ctx, LOOKS[-2])
    yield from _measure(ctx, sources_for(items, rules_of(ctx)), near)
    yield None
    here = _Situation(ctx, (), near, [NETHER])
    kit = {*here.stations, *here.rules.tools.intersection(here.carried)}
    costs = Costs(here.rules, [(item,) for item in items], kit, here.near, here.without, here.dimension)
    return {item: costs.each(item) * (_GUESSWORK if costs.takes_a_search(item) else 1) for item in items}


def _rarest_first(ctx: Context, steps: list[solver.Operation]) -> list[solver.Operation]:
    """In the Nether it hunts first what takes the longest search, which shows it the haunts of the rest."""
    if ctx.senses.dimension != NETHER or any(step.dimension == OVERWORLD for step in steps):
        return steps
    finds = FIND_SECONDS[NETHER]

    def rarity(step: solver.Operation) -> float:
        return (
            finds.get(step.sources[0], 0) if step.kind == "hunt" and step.tool in ctx.inventory.counts else 0
        )

    return sorted(steps, key=rarity, reverse=True)


class _Situation:
    """What a plan starts from."""

    def __init__(
        self, ctx: Context, goals: Iterable[str], near: Mapping[str, float], without: Collection[str]
    ) -> None:
        self.rules, self.special = rules_of(ctx), ctx.inventory.special
        self.near, self.carried = dict(near), stock(ctx)
        for source in ctx.sources.values():
            for name, seconds in source.near(ctx).items():
                self.near[name] = min(seconds, self.near.get(name, seconds))
            self.carried.update(source.invested(ctx))
        self.dimension = dimension_of(ctx.senses.dimension).name
        if self.dimension == OVERWORLD and ctx.land.sites.all(PORTAL_SITE):
            self.near[NETHER] = _BY_A_KNOWN_PORTAL
        wanted = {item for name in goals for item in members(name)}
        drops = dict.fromkeys(lying(ctx, ITEMS, _CLOSE_BY) + lying(ctx, wanted, SALVAGE_RANGE))
        loose = tally(drop.stack for drop in drops if drop.stack and not drop.stack.special)
        self.elsewhere = loose + Counter({item: n for item, n in supplies(ctx).items() if item in ITEMS})
        self.stations = [name for name in BASIC_STATIONS if standing(ctx, name)]
        self.stations += (name for source in ctx.sources.values() for name in source.ready(ctx))
        self.without = {*without, *(MONSTERS if ctx.senses.difficulty == "peaceful" else ())}
        self.wear: Counter[str] = Counter()
        for stack in filter(None, ctx.inventory.slots):
            self.wear[stack.item] += stack.wear

    def solve(self, goals: Mapping[str, int]) -> list[solver.Operation]:
        have = self.carried + self.elsewhere
        uses = {item: have[item] * ITEMS[item].durability - self.wear[item] for item in have}
        return solve(
            goals,
            have,
            near=self.near,
            stations=self.stations,
            without=self.without,
            uses_left=uses,
            rules=self.rules,
            special=self.special,
            dimension=self.dimension,
        )

    def counted_on(self, steps: list[solver.Operation], goals: Mapping[str, int]) -> Counter[str]:
        """What a plan needs beyond what is carried and what it makes."""
        fetch: Counter[str] = Counter()
        ledger = self.carried - tally(self.special)

        def draw(among: Collection[str], count: int) -> None:
            short = count - sum(ledger[item] for item in among)
            for item, share in portions((self.elsewhere - fetch).items(), among, short):
                fetch[item] += share
                ledger[item] += share

        for step in steps:
            for item, count in step.uses.items():
                draw([item], count)
            for kit in filter(
                None, (step.tool, step.keeps, None if step.station in self.stations else step.station)
            ):
                draw([kit], 1)
            ledger.subtract(step.uses)
            ledger[step.item] += step.count
        ledger.update(tally(self.special))
        for name, count in goals.items():
            draw(members(name), count)
        return fetch


def _measure(ctx: Context, names: Collection[str], near: dict[str, float]) -> Script:
    """Add to `near` the seconds that it takes to get to each of these blocks and mobs that is known."""
    for name in sorted({entity.name for entity in ctx.senses.entities}.intersection(names) - near.keys()):
        if mob := next(quarry(ctx, [name]), None):
            near[name] = trudge(ctx.me.position, mob.position) / WALKING_SPEED + _PERIL * (name in _HOSTILE)
        if ctx.claims.effort:  # It has had to work out whether an animal is penned.
            yield None
    new = ctx.knowledge.survey.names() - near.keys()
    for count, name in enumerate((name for name in names if name in new), 1):
        for work, _ in (yield from find_sources(ctx, [name])):
            near[name] = work / WALKING_SPEED
        if count % _LOOKUPS_A_TICK == 0:
            yield None


def _food_in_store(ctx: Context, count: int) -> Counter[str]:
    """So much wholesome food from the chests that it may use, or nothing. That comes before any hunt."""
    stored = supplies(ctx)
    foods = Counter(dict(portions(stored.items(), [food.name for food in wholesome(stored)], count)))
    return foods if foods.total() == count else Counter()


def _raw_instead(ctx: Context, goals: Mapping[str, int], near: Mapping[str, float]) -> Mapping[str, int]:
    """The goals with the nearest raw food for "food", for when a cooked meal would take too long."""
    source = min((name for name in _SNACKS if name in near), key=near.__getitem__, default=None)
    if source is None:
        return goals
    snack, others = _SNACKS[source], {name: count for name, count in goals.items() if name != "food"}
    return {**others, snack: ctx.inventory[snack] + max(0, goals["food"] - held(ctx, "food"))}


def _is_a_long_dig(step: solver.Operation, near: Mapping[str, float]) -> bool:
    buried = step.kind == "mine" and step.sources[0] in DEPTHS
    return buried and near.get(step.sources[0], math.inf) + 3 * step.times > _A_LONG_DIG


def _unknown(steps: list[solver.Operation], near: Mapping[str, float]) -> set[str]:
    return {step.item for step in steps if step.sources and step.sources[0] not in near}
