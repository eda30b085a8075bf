"""Plans with gathering: works back from each goal, keeping a ledger of what the plan will hold by then."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil, inf
from typing import TypeVar

from sapwood.game.items import ITEMS
from sapwood.game.nature import DEPTHS
from sapwood.game.potions import BREWING_FUEL, BREWS_A_FUEL, FUELLED
from sapwood.game.recipes import SMELT_TICKS, Ingredient, Recipe
from sapwood.game.solver.costs import Costs, output
from sapwood.game.solver.crafting import Workbench
from sapwood.game.solver.gathering import Gathering
from sapwood.game.solver.rules import Rules, Way, inputs
from sapwood.game.solver.steps import Operation, making
from sapwood.game.tags import TAGS

T = TypeVar("T")

_SURFACE = 60
_DUG_PER_LEVEL = 2  # Blocks of tunnel for each level of descent,
_DUG_PER_SECOND = 1.5  # for each second of the way to a known source,
_DUG_PER_ORE = 4  # and between one ore and the next.
_TOOL_BOTHER_SECONDS = 8.0
_CRAFTING_EFFORT = 60
_EVERLASTING = 10**9
_BURNING_PLANKS = tuple(planks for planks in TAGS["planks"] if ITEMS[planks].fuel_ticks)
_SPARE_FUELS = (*TAGS["coals"], "dried_kelp_block")


def lifespan(tool: str) -> int:
    """The uses in a new tool. One that does not wear outlasts any plan."""
    return ITEMS[tool].durability or _EVERLASTING


class Shortage(Exception):
    """The ledger cannot supply the last item of this chain of needs."""

    def __init__(self, chain: Sequence[str]) -> None:
        self.chain = chain


@dataclass
class Balance:
    """The state of things after the steps so far, less what is set aside for steps and goals to come."""

    stock: Counter[str]
    uses_left: Counter[str]
    ready: set[str]
    """Stations that stand, tools that were made and sources that were walked to."""
    tools: Collection[str]
    """The items whose uses are counted."""
    placed: set[str] = field(default_factory=set)
    depth: int = _SURFACE
    steps: list[Operation] = field(default_factory=list)

    def copy(self) -> "Balance":
        return replace(
            self,
            stock=self.stock.copy(),
            uses_left=self.uses_left.copy(),
            ready=set(self.ready),
            placed=set(self.placed),
            steps=list(self.steps),
        )

    def restore(self, copy: "Balance") -> None:
        vars(self).update(vars(copy))

    def held(self, choice: Iterable[str]) -> int:
        return sum(self.stock.get(item, 0) for item in choice)

    def take(self, choice: Iterable[str], count: int) -> Counter[str]:
        """Set aside up to `count` of these items."""
        taken: Counter[str] = Counter()
        for item in choice:
            if share := min(self.stock.get(item, 0), count - taken.total()):
                taken[item] = share
        self.stock.subtract(taken)
        return taken

    def record(self, step: Operation) -> None:
        """Add a step whose inputs were set aside."""
        self.steps.append(step)
        self.stock[step.item] += step.count
        self.ready.update(step.sources, filter(None, (step.dimension, step.keeps)))
        if step.item in self.tools:
            self.uses_left[step.item] += step.count * lifespan(step.item)
            self.ready.add(step.item)

    def wear_down(self, tool: str, wear: int) -> None:
        self.uses_left[tool] -= wear
        self.stock[tool] = min(self.stock[tool], ceil(self.uses_left[tool] / lifespan(tool)))


class ItemPlanner:
    """Chooses by `Costs`, and falls back on the next choice when one runs short.

    `foreseen` is how many blocks or mobs the whole plan will take for each item, once a first plan has
    shown it; that is what tells whether a better tool pays.
    """

    def __init__(self, rules: Rules, costs: Costs, ledger: Balance, foreseen: Mapping[str, int]) -> None:
        self._rules, self._costs, self._foreseen = rules, costs, foreseen
        self.ledger = ledger
        self._kit_in_making: list[str] = []

    def supply(self, choice: Ingredient, count: int, above: frozenset[str] = frozenset()) -> Counter[str]:
        """Set aside `count` of these items, planning for any not in stock. They are wanted for `above`."""
        items = tuple(item for item in choice if item not in above)
        taken = self.ledger.take(items, count)
        if taken.total() < count:
            self._craft_from_stock(items, count - taken.total(), above)
            taken += self.ledger.take(items, count - taken.total())
        if short := count - taken.total():
            self._make(items, short, above.union(items), choice[0])
            taken += self.ledger.take(items, short)
        return taken

    def _first_that_works(self, attempts: Iterable[Callable[[], T]], wanted: str) -> T:
        first: Shortage | None = None
        for attempt in attempts:
            before = self.ledger.copy()
            try:
                return attempt()
            except Shortage as shortage:
                self.ledger.restore(before)
                first = first or shortage
        raise Shortage([wanted, *first.chain] if first else [wanted])

    def _craft_from_stock(self, items: Ingredient, count: int, above: frozenset[str]) -> None:
        """Craft as many as what is held allows: the planks in a spare log, the ingots in a block."""
        bench = Workbench(self._rules, [(items, count)], self.ledger.stock, kinds=["craft"])
        count = min(count, bench.most(items, above))
        while count and not (steps := bench.fewest([(items, count)], _CRAFTING_EFFORT, above)):
            count //= 2
        if not count or not steps:
            return
        drawn: Counter[str] = Counter()
        for step in reversed(steps):
            drawn = drawn - Counter({step.item: step.count}) + Counter(step.uses)
        before = self.ledger.copy()
        self.ledger.stock.subtract(drawn)  # So that the table is not made of it.
        try:
            for step in steps:
                self._set_up(step.station)
        except Shortage:
            self.ledger.restore(before)
            return
        self.ledger.stock.update(drawn)
        for step in steps:
            self.ledger.stock.subtract(step.uses)
            self.ledger.record(step)

    def _make(self, items: Ingredient, count: int, above: frozenset[str], wanted: str) -> None:
        ways = [way for item in items for way in self._costs.ways.get(item, ())]
        priced = [(self._estimate(way, count, above), way) for way in ways]
        ranked = [way for seconds, way in sorted(priced, key=lambda pair: pair[0]) if seconds < inf]
        if len(ranked) > 1:
            ranked.sort(key=lambda way: self._goes_in_a_circle(way, count, above))
        self._first_that_works((partial(self._follow, way, count, above) for way in ranked), wanted)

    def _goes_in_a_circle(self, way: Way, count: int, above: frozenset[str]) -> bool:
        """Ingots from nuggets look cheap only while the nuggets are priced as made of ingots."""
        short = (choice for choice, n in inputs(way) if self.ledger.held(choice) < n * _times(way, count))
        return any(self._costs.is_made_of(self._costs.cheapest(choice), above) for choice in short)

    def _estimate(self, way: Way, count: int, above: frozenset[str]) -> float:
        times = _times(way, count)
        needs = [([item for item in choice if item not in above], n * times) for choice, n in inputs(way)]
        return times * self._costs.work(way) + self._price(needs, self._costs.once(way))

    def _price(self, needs: Iterable[tuple[Sequence[str], int]], once: dict[str, float]) -> float:
        """The time to get what the stock lacks of these needs, with all that must be set up for it."""
        seconds = 0.0
        for choice, count in needs:
            if not choice:
                return inf
            if (short := count - self.ledger.held(choice)) > 0:
                item = self._costs.cheapest(choice)
                seconds += short * self._costs.each(item)
                once = {**once, **self._costs.setup(item)}
        return seconds + sum(cost for name, cost in once.items() if name not in self.ledger.ready)

    def _follow(self, way: Way, count: int, above: frozenset[str]) -> None:
        times = _times(way, count)
        if isinstance(way, Recipe):
            self._set_up(way.station)
        uses: Counter[str] = Counter()
        for choice, each in inputs(way):
            uses += self.supply(choice, each * times, above)
        if isinstance(way, Recipe):
            self.ledger.record(making(way, times, uses, self._fuel(way, times)))
        else:
            kept = self.supply((way.keeps,), 1, above) if way.keeps else Counter()
            tool = way.tools[0] if way.silk_touch else self._equip(way, times)
            self.ledger.stock.update(kept)
            self.ledger.record(
                Operation(
                    way.kind,
                    way.item,
                    times,
                    count,
                    dict(uses),
                    way.sources,
                    tool,
                    silk_touch=way.silk_touch,
                    keeps=way.keeps,
                    dimension=way.dimension if way.sources else None,
                )
            )

    def _supply_kit(self, item: str, count: int) -> None:
        if item in self._kit_in_making:
            raise Shortage([item])
        self._kit_in_making.append(item)
        try:
            self.supply((item,), count)
        finally:
            self._kit_in_making.pop()

    def _set_up(self, station: str | None) -> None:
        if station and station not in self.ledger.ready:
            self._supply_kit(station, 1)
            self.ledger.ready.add(station)
            self.ledger.placed.add(station)

    def _fuel(self, recipe: Recipe, times: int) -> Counter[str] | None:
        if recipe.kind == "brew" and FUELLED not in self.ledger.ready:
            self.ledger.ready.add(FUELLED)
            return self.supply((BREWING_FUEL,), ceil(times / BREWS_A_FUEL))
        return self._furnace_fuel(times) if recipe.kind == "smelt" else None

    def _furnace_fuel(self, smelts: int) -> Counter[str]:
        """Burn the coal that is held, then whichever of planks and coal is quicker to get."""
        fuel: Counter[str] = Counter()
        ticks = smelts * SMELT_TICKS
        for item in _SPARE_FUELS:
            fuel += self.ledger.take([item], max(0, ceil(ticks / ITEMS[item].fuel_ticks)))
            ticks -= fuel[item] * ITEMS[item].fuel_ticks
        if ticks <= 0:
            return fuel
        needs = [
            (choice, ceil(ticks / ITEMS[choice[0]].fuel_ticks)) for choice in (_BURNING_PLANKS, ("coal",))
        ]
        needs.sort(key=lambda need: self._price([need], {}))
        return fuel + self._first_that_works([partial(self.supply, *need) for need in needs], "fuel")

    def _equip(self, way: Gathering, times: int) -> str | None:
        """Pick the tool that gets the job done soonest, making it and its spares if need be."""
        done = sum(step.times for step in self.ledger.steps if step.item == way.item)
        volume = times if self._kit_in_making else max(times, self._foreseen.get(way.item, 0) - done)

        def seconds(tool: str | None) -> float:
            if tool is None or not (copies := self._copies_short(way, tool, volume)):
                return volume * way.seconds_with(tool)
            if tool in self._kit_in_making or tool not in self._rules.made_tools:
                return inf
            # A search may find nothing, so it is not begun only to dig faster than a hand does.
            if (
                None in way.tools
                and self._costs.takes_a_search(tool)
                and not self._costs.takes_a_search(way.item)
            ):
                return inf
            making_them = copies * self._costs.each(tool) + self._price([], self._costs.setup(tool))
            return volume * way.seconds_with(tool) + making_them + _TOOL_BOTHER_SECONDS

        def use(tool: str | None) -> str | None:
            if tool is not None:
                # Making a spare may itself wear this tool, so count again after each batch.
                while copies := self._copies_short(way, tool, times):
                    in_hand = self.ledger.stock.pop(tool, 0)
                    self._supply_kit(tool, copies)
                    self.ledger.stock[tool] += in_hand + copies
                self.ledger.wear_down(tool, self._wear(way, tool, times))
            if way.sources and way.sources[0] in DEPTHS:
                self.ledger.depth = min(self.ledger.depth, DEPTHS[way.sources[0]])
            return tool

        priced = {tool: seconds(tool) for tool in way.tools}
        ranked = sorted((tool for tool in priced if priced[tool] < inf), key=priced.__getitem__)
        return self._first_that_works([partial(use, tool) for tool in ranked], way.tools[0] or way.item)

    def _copies_short(self, way: Gathering, tool: str, times: int) -> int:
        short = max(1, self._wear(way, tool, times)) - self.ledger.uses_left[tool]
        return max(0, ceil(short / lifespan(tool)))

    def _wear(self, way: Gathering, tool: str, times: int) -> int:
        """What the job takes from a tool, with the tunnel to a buried source."""
        wear = times * way.wear_on(tool)
        if way.by == "digging" and (source := way.sources[0]) in DEPTHS:
            descent = max(0, self.ledger.depth - DEPTHS[source]) * _DUG_PER_LEVEL
            wear += min(descent, self._costs.find(source, way.dimension) * _DUG_PER_SECOND)
            wear += times * _DUG_PER_ORE * source.endswith("_ore")
        return ceil(wear)


def _times(way: Way, count: int) -> int:
    return ceil(round(count / output(way), 6))
