"""The ways to come by each item, indexed for the solver."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache, lru_cache
from os import PathLike
from pathlib import Path

from sapwood.game.groups import GROUPS
from sapwood.game.items import ITEMS
from sapwood.game.potions import BREWING_FUEL
from sapwood.game.recipes import WORKED_AT, Ingredient, Recipe, all_recipes
from sapwood.game.solver import gathering
from sapwood.game.solver.datapack import read_recipes
from sapwood.game.solver.gathering import MADE_TOOLS, Gathering, available, silk_touch_mining
from sapwood.game.spelling import unknown
from sapwood.game.stacks import Stack
from sapwood.game.tools import is_spent
from sapwood.game.versions import NEWEST, present_name

Way = Recipe | Gathering


def inputs(way: Way) -> Iterable[tuple[Ingredient, int]]:
    """What doing it once uses up, fuel aside."""
    if isinstance(way, Recipe):
        return way.ingredients.items()
    return [((way.consumes,), 1)] if way.consumes else []


class Rules:
    """Recipes and ways to gather, by default the game's own, less whatever the release `version` lacks.

    `tools` is everything that some way can be done with, and `made_tools` those that a plan may make.
    """

    def __init__(
        self,
        recipes: Iterable[Recipe] | None = None,
        gatherings: Iterable[Gathering] | None = None,
        version: str = NEWEST,
    ) -> None:
        self.version = version
        self._recipes = all_recipes(version) if recipes is None else tuple(recipes)
        self._gatherings = available(gathering.gatherings() if gatherings is None else gatherings, version)
        self.tools = {tool for way in self._gatherings for tool in way.tools if tool}
        self.made_tools = {*MADE_TOOLS, *(way.tools[0] for way in self._gatherings if way.tools[0])}
        self._ways: dict[str, list[Way]] = {}
        self._names = dict.fromkeys(ITEMS)
        ways: list[Way] = [*self._gatherings, *self._recipes]
        for way in ways:
            self._ways.setdefault(way.item, []).append(way)
            for ingredient, _ in inputs(way):
                self._names.update(dict.fromkeys((way.item, *ingredient)))
        self.behind = lru_cache(maxsize=2048)(self._behind)
        self._with_silk_touch = lru_cache(maxsize=4)(self._add_silk_touch)
        self._with_more = lru_cache(maxsize=4)(self._add_ways)

    @classmethod
    def from_datapack(cls, recipes: str | PathLike[str], tags: str | PathLike[str] | None = None) -> "Rules":
        """Rules with a data pack's crafting and smelting recipes in place of the game's."""
        return cls(read_recipes(Path(recipes), None if tags is None else Path(tags)))

    def ways(self, item: str) -> Sequence[Way]:
        return self._ways.get(item, ())

    def name(self, item: str) -> str:
        """What these rules call an item. A data pack may well use a name that the game has since changed."""
        item = item.removeprefix("minecraft:")
        return item if item in self._names else present_name(item)

    def members(self, name: str) -> Ingredient:
        """The items that meet a goal of this name; a wrong one is refused with the nearest right one."""
        if (item := self.name(name)) in self._names:
            return (item,)
        if name not in GROUPS:
            raise unknown("item", name, [*self._names, *GROUPS])
        return GROUPS[name]

    def holding(self, special: Iterable[Stack]) -> "Rules":
        """These rules with what the Silk Touch tools among some stacks can gather."""
        tools = {
            s.item for s in special if s.level("silk_touch") and s.item in self.tools and not is_spent(s)
        }
        return self._with_silk_touch(tuple(sorted(tools))) if tools else self

    def adding(self, ways: tuple[Gathering, ...]) -> "Rules":
        """These rules with more ways that take no tool and no ingredient. It is cheap, unlike new rules."""
        return self._with_more(ways) if ways else self

    def _add_ways(self, ways: tuple[Gathering, ...]) -> "Rules":
        rules = copy(self)
        rules._ways = dict(self._ways)
        for way in ways:
            rules._ways[way.item] = [*rules.ways(way.item), way]
        rules.behind = lru_cache(maxsize=256)(rules._behind)
        rules._with_more = lru_cache(maxsize=1)(rules._add_ways)
        rules._with_silk_touch = lru_cache(maxsize=1)(lambda tools: self._with_silk_touch(tools).adding(ways))
        return rules

    def _add_silk_touch(self, tools: tuple[str, ...]) -> "Rules":
        rules = Rules(self._recipes, [*self._gatherings, *silk_touch_mining(tools)], self.version)
        rules.made_tools = self.made_tools
        return rules

    def _behind(self, items: Ingredient) -> tuple[Way, ...]:
        """Every way that could help to get these items, ingredients before what they make."""
        found: list[Way] = []
        seen: set[str] = set()
        trail: list[tuple[str, Iterator[str]]] = [("", iter(items))]
        while trail:
            made, waiting = trail[-1]
            item = next((item for item in waiting if item not in seen), None)
            if item is None:
                found += self.ways(made)
                trail.pop()
            else:
                seen.add(item)
                trail.append((item, (part for way in self.ways(item) for part in self._parts(way))))
        return tuple(found)

    def _parts(self, way: Way) -> Iterator[str]:
        """What a way uses up, and a tool, a station or a fuel of its own if it needs one."""
        for choice, _ in inputs(way):
            yield from choice
        if isinstance(way, Gathering) and (tool := way.tools[0]) and tool not in MADE_TOOLS:
            yield tool
        if isinstance(way, Gathering) and way.keeps:
            yield way.keeps
        if isinstance(way, Recipe) and way.kind in ("brew", "smith"):
            yield WORKED_AT[way.kind]
            yield from [BREWING_FUEL] * (way.kind == "brew")


@cache
def default_rules() -> Rules:
    return Rules()
