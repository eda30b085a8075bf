"""Rough times, in seconds, to come by each item from here. They only rank the ways to get it."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain, repeat
from math import inf

from msgspec.structs import replace

from sapwood.game.geometry import TICKS_PER_SECOND
from sapwood.game.potions import BREW_TICKS
from sapwood.game.recipes import SMELT_TICKS, WORKED_AT, Ingredient, Recipe
from sapwood.game.solver.gathering import CROSSING_SECONDS, FIND_SECONDS, MADE_TOOLS, Gathering
from sapwood.game.solver.rules import Rules, Way, inputs

STATIONS = ("furnace", "crafting_table")
KIT = (*MADE_TOOLS, *STATIONS, "coal")
"""What any plan may come to need."""

_RECIPE_SECONDS = {"craft": 0.5, "smelt": SMELT_TICKS / TICKS_PER_SECOND + 1.0}
_RECIPE_SECONDS |= {"smith": 2.0, "brew": BREW_TICKS / TICKS_PER_SECOND + 2.0}
_EXPLORING_SECONDS = 120.0
_IRREPLACEABLE_SECONDS = 3000.0
_USUAL_BATCH = 8  # What is paid once, such as a walk or a tool, is spread over this many items.
_WORTH_ANOTHER_PASS = 0.99


class Costs:
    """What each item behind some goals costs: every way to it is relaxed until nothing gets cheaper."""

    def __init__(
        self,
        rules: Rules,
        goals: Iterable[Ingredient],
        held: Collection[str],
        near: Mapping[str, float] | None,
        without: Collection[str],
        dimension: str,
    ) -> None:
        self.dimension = dimension
        self._near, self._without, self._held = near, without, held
        self._made = rules.made_tools.union(STATIONS, WORKED_AT.values())
        self._each: dict[str, float] = dict.fromkeys(held, _IRREPLACEABLE_SECONDS)
        self._best: dict[str, Way] = {}
        self._setups: dict[str, dict[str, float]] = {}
        self.ways: dict[str, list[Way]] = {}
        """For each item, the ways that are open here, with the sources in reach alone, nearest first."""
        for items in (KIT, *goals):
            known = set(self.ways)
            for way in rules.behind(items):
                if way.item not in known and (local := self._within_reach(way)):
                    self.ways.setdefault(way.item, []).append(local)
        self._relax([way for ways in self.ways.values() for way in ways])

    def find(self, source: str, dimension: str) -> float:
        """The time to reach the first of a block or mob, once in a dimension."""
        if source in self._without:
            return inf
        if self._near and source in self._near and dimension == self.dimension:
            return self._near[source]
        usual = FIND_SECONDS.get(dimension, {}).get(source, inf)
        return usual if self._near is None else usual + _EXPLORING_SECONDS

    def takes_a_search(self, item: str) -> bool:
        """Whether the cheapest way to an item starts from a block or mob that is not known to be near."""
        unknown = (name for name in self.setup(item) if name not in self._made and name not in self._held)
        return self._near is not None and any(name not in self._near for name in unknown)

    def is_made_of(self, item: str, others: Collection[str]) -> bool:
        """Whether the cheapest way to an item uses up one of some others."""
        way = self._best.get(item)
        return way is not None and any(self.cheapest(choice) in others for choice, _ in inputs(way))

    def each(self, item: str) -> float:
        """The time for one more of an item; infinite if it cannot be had."""
        return self._each.get(item, inf)

    def cheapest(self, choice: Iterable[str]) -> str:
        return min(choice, key=self.each)

    def kit(self, item: str | None) -> float:
        """The time to have a tool or station at hand."""
        if item is None or item in self._held:
            return 0.0
        return self.each(item) if item in self._made else inf

    def once(self, way: Way) -> dict[str, float]:
        """What a way costs however often it is done: the walk, the tool or the station, each by name."""
        if isinstance(way, Recipe):
            return {way.station: self.kit(way.station)} if way.station else {}
        tool = None if way.silk_touch else min(way.tools, key=self.kit)
        walk = {source: self.find(source, way.dimension) for source in way.sources[:1]}
        if way.dimension != self.dimension:
            walk[way.dimension] = (self._near or {}).get(way.dimension, CROSSING_SECONDS[way.dimension])
        if way.keeps and way.keeps not in self._held:
            walk[way.keeps] = self.each(way.keeps)
        return {**walk, tool: self.kit(tool)} if tool else walk

    def setup(self, item: str) -> dict[str, float]:
        """Everything paid once along the cheapest way to an item."""
        if item not in self._setups:
            setup = self._setups[item] = {}
            if way := self._best.get(item):
                setup.update(self.once(way))
                for choice, _ in inputs(way):
                    setup.update(self.setup(self.cheapest(choice)))
        return self._setups[item]

    def work(self, way: Way) -> float:
        """The time to do it once, with everything at hand."""
        return (
            _RECIPE_SECONDS[way.kind]
            if isinstance(way, Recipe)
            else way.seconds_with(min(way.tools, key=self.kit))
        )

    def lacking(self, way: Way) -> list[Ingredient]:
        """The ingredients, tool and station of a way that cannot be had."""
        kit = [(name,) for name, seconds in self.once(way).items() if seconds == inf]
        gaps = [choice for choice, _ in inputs(way) if self.each(self.cheapest(choice)) == inf]
        return gaps + kit if self._within_reach(way) else []

    def _within_reach(self, way: Way) -> Way | None:
        if way.kind in self._without:
            return None
        if isinstance(way, Recipe):
            return way
        at_hand = not way.sources or (self._near and not self._near.keys().isdisjoint(way.sources))
        where = self.dimension if at_hand and way.works_in(self.dimension) else way.dimension
        if where != self.dimension and where in self._without:
            return None
        finds = {source: self.find(source, where) for source in way.sources}
        sources = sorted((source for source in finds if finds[source] < inf), key=finds.__getitem__)
        return replace(way, sources=tuple(sources), dimension=where) if sources or not finds else None

    def _relax(self, ways: list[Way]) -> None:
        """Go over the ways until nothing gets cheaper, passing those whose parts have not."""
        users: dict[str | None, list[int]] = {}
        for index, way in enumerate(ways):
            kit = (way.station,) if isinstance(way, Recipe) else (*way.tools, way.keeps)
            for part in chain(kit, *(choice for choice, _ in inputs(way))):
                users.setdefault(part, []).append(index)
        stale = set(range(len(ways)))
        while stale:
            for index, way in enumerate(ways):
                if index in stale:
                    stale.remove(index)
                    if self._improves(way):
                        stale.update(users.get(way.item, ()))

    def _improves(self, way: Way) -> bool:
        seconds = 0.0
        for choice, count in inputs(way):
            seconds += count * min(map(self._each.get, choice, repeat(inf)))
        if seconds >= self.each(way.item) * output(way):
            return False
        seconds += self.work(way) + sum(self.once(way).values()) / _USUAL_BATCH
        if better := seconds / output(way) < self.each(way.item) * _WORTH_ANOTHER_PASS:
            self._each[way.item], self._best[way.item] = seconds / output(way), way
        return better


def output(way: Way) -> float:
    """How many of its item doing it once gives."""
    return way.average if isinstance(way, Gathering) else way.count
