"""The ways to come by each item, indexed for the solver."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from os import PathLike
from pathlib import Path

from sapwood.game.groups import GROUPS
from sapwood.game.items import ITEMS
from sapwood.game.recipes import Ingredient, Recipe, all_recipes
from sapwood.game.solver.datapack import read_recipes
from sapwood.game.solver.gathering import Gathering, all_gatherings
from sapwood.game.spelling import unknown

Way = Recipe | Gathering


def inputs(way: Way) -> Iterable[tuple[Ingredient, int]]:
    """What doing it once uses up, fuel aside."""
    if isinstance(way, Recipe):
        return way.ingredients.items()
    return [((way.consumes,), 1)] if way.consumes else []


class Rules:
    """Recipes, together with the game's ways to gather. `Rules()` is Minecraft 1.21.4."""

    def __init__(self, recipes: Iterable[Recipe] | None = None) -> None:
        self._ways: dict[str, list[Way]] = {}
        self._names = dict.fromkeys(ITEMS)
        ways: list[Way] = [*all_gatherings(), *(all_recipes() if recipes is None else recipes)]
        for way in ways:
            self._ways.setdefault(way.item, []).append(way)
            for ingredient, _ in inputs(way):
                self._names.update(dict.fromkeys((way.item, *ingredient)))
        self.behind = lru_cache(maxsize=2048)(self._behind)

    @classmethod
    def from_datapack(cls, recipes: str | PathLike[str], tags: str | PathLike[str] | None = None) -> "Rules":
        """Rules with a data pack's crafting and smelting recipes in place of the game's."""
        return cls(read_recipes(Path(recipes), None if tags is None else Path(tags)))

    def ways(self, item: str) -> Sequence[Way]:
        return self._ways.get(item, ())

    def members(self, name: str) -> Ingredient:
        """The items that meet a goal of this name; a wrong one is refused with the nearest right one."""
        if name in self._names:
            return (name,)
        if name not in GROUPS:
            raise unknown("item", name, [*self._names, *GROUPS])
        return GROUPS[name]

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
                parts = [part for way in self.ways(item) for choice, _ in inputs(way) for part in choice]
                trail.append((item, iter(parts)))
        return tuple(found)


VANILLA = Rules()
