"""Potions. In the game three items hold any potion; here each filling is an item with a name of its own.

So `swiftness_potion` and `strong_healing_splash_potion` are counted, stored and asked for like anything else.
A plain `potion` is a bottle of water.
"""

from collections.abc import Iterator, Mapping
from types import MappingProxyType

from msgspec import Struct

from sapwood.game.tables import rows

FORMS = ("potion", "splash_potion", "lingering_potion")
BREW_TICKS, BOTTLES = 400, 3
BREWING_FUEL, BREWS_A_FUEL = "blaze_powder", 20
STAND, FUELLED = "brewing_stand", "a fuelled brewing stand"
"""The block, and what a plan is told stands ready when that needs no powder."""
_NEXT_FORM = (
    ("potion", "gunpowder", "splash_potion"),
    ("splash_potion", "dragon_breath", "lingering_potion"),
)
_ALSO_CALLED = {
    "swiftness": ("speed",),
    "healing": ("health", "instant health"),
    "harming": ("damage", "instant damage"),
    "leaping": ("jump", "jump boost"),
    "regeneration": ("regen",),
    "fire_resistance": ("fire res", "fire resist"),
}
_GRADES = {"long": ("long {}", "extended {}"), "strong": ("strong {}", "{} ii", "{} 2")}


class Dose(Struct, frozen=True):
    """An effect as a potion gives it. Levels count from 1."""

    effect: str
    ticks: int
    level: int


class Filling(Struct, frozen=True):
    """What an item holds: one of the game's potions, such as `long_swiftness`, in one of `FORMS`."""

    potion: str
    form: str
    doses: tuple[Dose, ...]

    def wordings(self) -> Iterator[str]:
        """What players call it, the order of the words aside."""
        grade, _, rest = self.potion.partition("_")
        plain = rest if grade in _GRADES else self.potion
        for name in (plain, *_ALSO_CALLED.get(plain, ())):
            for pattern in _GRADES.get(grade, ("{}",)):
                yield f"{pattern.format(name)} {self.form}"


def bottled(potion: str, form: str = "potion") -> str:
    """The item that holds one of the game's potions."""
    return form if potion == "water" else f"{potion}_{form}"


_TABLE = rows("potions")

POTIONS: Mapping[str, Filling] = MappingProxyType(
    {
        bottled(name, form): Filling(name, form, tuple(Dose(*dose) for dose in doses))
        for form in FORMS
        for name, doses, _ in _TABLE
    }
)
"""By item."""

BREWING: Mapping[tuple[str, str], str] = MappingProxyType(
    {
        (bottled(base, form), ingredient): bottled(name, form)
        for form in FORMS
        for name, _, recipes in _TABLE
        for base, ingredient in recipes
    }
    | {
        (bottled(name, form), ingredient): bottled(name, then)
        for form, ingredient, then in _NEXT_FORM
        for name, _, _ in _TABLE
    }
)
"""What a stand makes of a bottle and an ingredient."""


def drinks_with(effect: str) -> list[str]:
    """The potions to drink that give this effect and no other."""
    drinks = ((item, filling) for item, filling in POTIONS.items() if filling.form == "potion")
    return [item for item, filling in drinks if [dose.effect for dose in filling.doses] == [effect]]
