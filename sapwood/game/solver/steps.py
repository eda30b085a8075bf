"""What a plan is made of."""

from collections import Counter
from collections.abc import Iterable, Mapping

import msgspec

from sapwood.game.dimensions import OVERWORLD
from sapwood.game.recipes import Recipe


class Operation(msgspec.Struct, frozen=True):
    """Do one thing `times` over, using up `uses` in all, to gain `count` of `item`.

    Drops are a matter of chance, so for gathering `times` is the number of blocks or mobs to expect.
    """

    kind: str
    item: str
    times: int
    count: int
    uses: Mapping[str, int] = {}
    """Everything that it uses up, fuel included. Tools and stations are kept."""
    sources: tuple[str, ...] = ()
    """The blocks or mobs that give the item, nearest first."""
    tool: str | None = None
    station: str | None = None
    recipe: Recipe | None = None
    fuel: Mapping[str, int] = {}
    silk_touch: bool = False
    """The tool is one with Silk Touch."""
    keeps: str | None = None
    """An item that it needs besides its tool, and does not use up."""
    dimension: str | None = None
    """Where its sources are. None for what can be done anywhere."""

    @property
    def ingredients(self) -> dict[str, int]:
        """What it uses up other than as fuel."""
        return dict(Counter(self.uses) - Counter(self.fuel))

    def __str__(self) -> str:
        parts = {
            "from": listed(self.ingredients) or " or ".join(self.sources),
            "with": f"a Silk Touch {self.tool}" if self.silk_touch else self.tool,
            "at a": self.station,
            "and a": self.keeps,
            "in": None if self.dimension == OVERWORLD else self.dimension,
            "burning": listed(self.fuel),
        }
        details = [f"{word} {text}" for word, text in parts.items() if text and text != self.item]
        return " ".join([self.kind, str(self.count), self.item, *details])


def listed(counts: Mapping[str, int]) -> str:
    """Counted items as text: "3 iron_ingot, 2 stick"."""
    return ", ".join(f"{count} {item}" for item, count in counts.items())


def making(
    recipe: Recipe, times: int, uses: Mapping[str, int], fuel: Mapping[str, int] | None = None
) -> Operation:
    """The step that follows a recipe."""
    return Operation(
        recipe.kind,
        recipe.item,
        times,
        times * recipe.count,
        dict(Counter(uses) + Counter(fuel)),
        station=recipe.station,
        recipe=recipe,
        fuel=dict(fuel or {}),
    )


def bill_of_materials(steps: Iterable[Operation]) -> dict[str, int]:
    """Everything that a plan takes from the world."""
    bill: Counter[str] = Counter()
    for step in steps:
        if step.sources:
            bill[step.item] += step.count
    return dict(bill)
