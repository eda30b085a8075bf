"""The fewest crafts that turn what is held into what is wanted: branch and bound, back from the goals.

Each generator here changes the stock, yields once for every way it finds, and then undoes its change.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil, inf

from sapwood.game.recipes import Ingredient, Recipe
from sapwood.game.solver.rules import Rules
from sapwood.game.solver.steps import Operation, making

Need = tuple[Ingredient, int]


class Workbench:
    """One search, over the recipes that lead from this stock toward these needs."""

    def __init__(
        self, rules: Rules, needs: Sequence[Need], stock: Mapping[str, int], kinds: Collection[str]
    ) -> None:
        self._stock = Counter(stock)
        self._recipes: dict[str, list[Recipe]] = {}
        self._steps: list[tuple[Recipe, int, Mapping[str, int]]] = []
        self._crafts = 0
        self._fewest = inf
        self.effort_left = 0
        self.reachable = {item for item, count in stock.items() if count > 0}
        """What could be made if nothing ran out."""
        ways = rules.behind(tuple(item for choice, _ in needs for item in choice))
        self._admit([way for way in ways if isinstance(way, Recipe) and way.kind in kinds])
        choices = {
            choice for made in self._recipes.values() for recipe in made for choice in recipe.ingredients
        }
        takers = Counter(item for choice in choices | {choice for choice, _ in needs} for item in choice)
        self._contested = {item for item, count in takers.items() if count > 1}

    def _admit(self, waiting: list[Recipe]) -> None:
        while waiting:
            blocked = []
            for recipe in waiting:
                if any(map(self.reachable.isdisjoint, recipe.ingredients)):
                    blocked.append(recipe)
                else:
                    self.reachable.add(recipe.item)
                    self._recipes.setdefault(recipe.item, []).append(recipe)
            waiting = blocked if len(blocked) < len(waiting) else []

    def most(self, choice: Ingredient, above: frozenset[str] = frozenset()) -> int:
        """No more than this can be had of an ingredient without touching what it is wanted for, `above`."""
        items = self._open(choice, above)
        below = above.union(items)
        made = (recipe.count * self._most_times(recipe, below) for recipe in self._makers(items))
        return sum(self._stock[item] for item in items) + sum(made)

    def fewest(
        self, needs: Sequence[Need], effort: int, above: frozenset[str] = frozenset()
    ) -> list[Operation] | None:
        """The shortest plan found with the effort allowed. If any effort is left, none is shorter."""
        self.effort_left, self._fewest, best = effort, inf, None
        for _ in self._supply_all(needs, above):
            if self._crafts < self._fewest:
                self._fewest, best = self._crafts, list(self._steps)
        return None if best is None else [making(*step) for step in best]

    def _open(self, choice: Ingredient, above: frozenset[str]) -> list[str]:
        """Leaving out what is being made further up is what keeps ingot, nugget, ingot from looping."""
        return [item for item in choice if item in self.reachable and item not in above]

    def _makers(self, items: Sequence[str]) -> list[Recipe]:
        return [recipe for item in items for recipe in self._recipes.get(item, ())]

    def _most_times(self, recipe: Recipe, above: frozenset[str]) -> int:
        times = []
        for choice, count in recipe.ingredients.items():
            times.append(self.most(choice, above) // count)
            if not times[-1]:
                break
        return min(times)

    def _supply_all(self, needs: Sequence[Need], above: frozenset[str]) -> Iterator[Counter[str]]:
        if not needs:
            yield Counter()
            return
        choice, count = needs[0]
        items = self._open(choice, above)
        for _ in self._top_up(items, count, self._makers(items), above.union(items)):
            for taken in self._take([item for item in items if self._stock[item]], count):
                for rest in self._supply_all(needs[1:], above):
                    yield taken + rest

    def _top_up(
        self, items: list[str], count: int, recipes: list[Recipe], above: frozenset[str]
    ) -> Iterator[None]:
        """Craft until there are `count` of these items."""
        held = sum(self._stock[item] for item in items)
        if held >= count:
            yield
        # Crafting more than is short pays only when something else may want what is held.
        certain = sum(self._stock[item] for item in items if len(items) == 1 or item not in self._contested)
        if certain >= count:
            return
        limits = [self._most_times(recipe, above) for recipe in recipes]
        later = sum(recipe.count * limit for recipe, limit in zip(recipes, limits, strict=True))
        for index, (recipe, limit) in enumerate(zip(recipes, limits, strict=True)):
            later -= recipe.count * limit
            least, enough, most = (
                max(1, ceil(short / recipe.count))
                for short in (count - held - later, count - held, count - certain)
            )
            for times in (
                *range(min(enough, limit), least - 1, -1),
                *range(enough + 1, min(most, limit) + 1),
            ):
                for _ in self._craft(recipe, times, above):
                    yield from self._top_up(items, count, recipes[index + 1 :], above)

    def _craft(self, recipe: Recipe, times: int, above: frozenset[str]) -> Iterator[None]:
        self.effort_left -= 1
        if self.effort_left <= 0 or self._crafts + times >= self._fewest:
            return
        self._crafts += times
        for uses in self._supply_all(
            [(choice, n * times) for choice, n in recipe.ingredients.items()], above
        ):
            self._steps.append((recipe, times, uses))
            self._stock[recipe.item] += recipe.count * times
            yield
            self._stock[recipe.item] -= recipe.count * times
            self._steps.pop()
        self._crafts -= times

    def _take(self, items: list[str], count: int) -> Iterator[Counter[str]]:
        """Take `count` from the stock of these items, starting with those that nothing else wants."""
        if not count:
            yield Counter()
            return
        item = min(items, key=self._contested.__contains__)
        others = [other for other in items if other != item]
        most = min(count, self._stock[item])
        least = (
            max(0, count - sum(self._stock[other] for other in others)) if item in self._contested else most
        )
        for share in range(most, least - 1, -1):
            self.effort_left -= share < most
            if share < most and self.effort_left <= 0:
                return
            self._stock[item] -= share
            for rest in self._take(others, count - share):
                yield Counter({item: share}) + rest
            self._stock[item] += share
