"""Types for the fields of the farming skills."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from sapwood.behaviours.skills.fields import coordinates
from sapwood.behaviours.words import spoken
from sapwood.game.geometry import Pos
from sapwood.game.husbandry import FIELD_CROPS, FODDER
from sapwood.game.items import ITEMS
from sapwood.game.names import read_item, read_mob, split_count

_CROPS = {"wheat": "wheat", "beetroot": "beetroots"}


def crop_of(item: str) -> str | None:
    """The field crop that an item is the seed or the yield of."""
    crop = _CROPS.get(item) or (ITEMS[item].places if item in ITEMS else None)
    return crop if crop in FIELD_CROPS else None


def _crop(text: str) -> str:
    if (crop := crop_of(read_item(text))) is None:
        raise ValueError("I can farm wheat, carrots, potatoes or beetroots.")
    return crop


def _animal(text: str) -> str:
    if text in ("", "animal", "animals"):
        return ""
    if (mob := read_mob(split_count(text)[1] or text)) not in FODDER:
        raise ValueError(f"I cannot keep a {spoken(mob)}; I keep cows, sheep, pigs and chickens.")
    return mob


def _whereabouts(value: object) -> object:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value).casefold()
    if text in ("here", "right here", "over here", "there", "over there"):
        return "here"
    if len(numbers := coordinates(text)) != 3:
        raise ValueError(f"{text[:40]!r} is not a position; give it as X Y Z, or say here.")
    return numbers


def plural(mob: str, count: int = 2) -> str:
    return mob if count == 1 or mob == "sheep" else f"{mob or 'animal'}s"


FieldCrop = Annotated[str, AfterValidator(_crop)]
FarmAnimal = Annotated[str, AfterValidator(_animal)]
"""Empty for animals of any kind."""
Whereabouts = Annotated[
    Annotated[Pos | Literal["here"], BeforeValidator(_whereabouts)] | None, Field(description="x y z or here")
]
