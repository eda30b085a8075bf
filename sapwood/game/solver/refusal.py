"""Saying why an item cannot be had."""

from collections.abc import Callable, Sequence
from functools import cache

from sapwood.errors import SapwoodError
from sapwood.game.items import ITEMS, items_after
from sapwood.game.recipes import Ingredient
from sapwood.game.solver.gathering import Gathering, silk_touch_mining
from sapwood.game.solver.rules import Rules, Way, inputs
from sapwood.game.spelling import either
from sapwood.game.versions import too_new

_MOST_SOURCES_NAMED = 3


class Unobtainable(SapwoodError):
    """No plan gets `item`, for want of `missing`."""

    def __init__(self, message: str, item: str = "", missing: str = "") -> None:
        super().__init__(message)
        self.item = item
        self.missing = missing


def refusal(chain: Sequence[str], reason: str) -> Unobtainable:
    """The error for a chain of needs, goal first, whose last link fails for this reason."""
    needs = f"it needs {', which needs '.join(chain[1:])}, and " if chain[1:] else ""
    return Unobtainable(f"Cannot get {chain[0]}: {needs}{reason}.", chain[0], chain[-1])


def missing_link(rules: Rules, goal: str, lacking: Callable[[Way], list[Ingredient]]) -> list[str]:
    """The chain from a goal down to the item that stops it. `lacking` gives what a way is short of."""
    chain = [rules.members(goal)[0]]
    while True:
        ways = [way for way in rules.ways(chain[-1]) if not _only_undoes(rules, way)]
        gaps = [lacking(way) for way in ways]
        onward = [gap for gap in gaps if gap and gap[0][0] not in chain]
        if not onward or not all(gaps):
            return [goal, *chain[1:]]
        chain.append(min(onward, key=len)[0][0])


def why_not_gathered(rules: Rules, item: str) -> str:
    """The reason for a link that nothing in reach gives."""
    ways = [way for way in rules.ways(rules.members(item)[0]) if isinstance(way, Gathering)]
    sources = [source for way in ways for source in way.sources][:_MOST_SOURCES_NAMED]
    if reason := why_too_new(rules, item):
        return reason
    if not ways and item in _kept_whole():
        return f"only a tool with Silk Touch gathers {item}"
    if not sources:
        return f"I know no way to make or gather {item}"
    if sources == [item]:
        return f"there is no {item} within reach"
    return f"{item} comes from {either(sources)}, of which there is none within reach"


def why_too_new(rules: Rules, item: str) -> str | None:
    return too_new(item, ITEMS[item].since, rules.version) if item in items_after(rules.version) else None


@cache
def _kept_whole() -> frozenset[str]:
    return frozenset(way.item for way in silk_touch_mining(["diamond_pickaxe"]))


def _only_undoes(rules: Rules, way: Way) -> bool:
    """Whether it takes something that is made of its own result alone, as an iron block is of ingots."""

    def made_of_result(item: str) -> bool:
        makers = [maker for maker in rules.ways(item) if maker.kind != "barter"]  # nobody's first thought
        return bool(makers) and all(
            any(way.item in choice for choice, _ in inputs(maker)) for maker in makers
        )

    return any(all(map(made_of_result, choice)) for choice, _ in inputs(way))
