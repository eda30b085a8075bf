"""Types for a skill's fields. Each reads what people type and what a model writes, or says what is wrong."""

import math
import re
from collections.abc import Callable
from typing import Annotated, Any, Self, TypeVar, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from sapwood.behaviours.actions.earth.step import EarthworkStep, check_size
from sapwood.behaviours.actions.inventory import handful
from sapwood.behaviours.actions.transfers import ALL, SOME
from sapwood.behaviours.conscious import Impossible, Job, Step
from sapwood.behaviours.conscious.orders import english
from sapwood.behaviours.context import Context
from sapwood.behaviours.words import spoken
from sapwood.game.geometry import WORLD_BORDER, Pos
from sapwood.game.names import (
    MOST_ITEMS,
    implied_count,
    read_amount,
    read_blocks,
    read_count,
    read_item,
    read_mob,
    split_count,
)
from sapwood.game.terrain import MAX_Y, MIN_Y
from sapwood.game.versions import NotInVersion

T = TypeVar("T")

_NUMBER = r"(?:[xyz]\s*[=:]?\s*)?([-+]?\d{1,12}(?:\.\d+)?)"
_COORDINATES = re.compile(rf"[(\[]?\s*{_NUMBER}[\s,;/]+{_NUMBER}(?:[\s,;/]+{_NUMBER})?\s*[)\]]?")
_PLAYER = re.compile(r"[.*]?\w{1,32}")
_PLACE = re.compile(r"[^\W\d_][\w'-]{0,23}(?: [\w'-]{1,24}){0,2}")


def whom(player: str, job: Job) -> str:
    """The player that a `Player` field means."""
    return job.requester if player == "me" else player


def coordinates(text: str) -> tuple[int, ...]:
    """The x y z, or x z, that a text gives; nothing if it gives neither."""
    found = _COORDINATES.fullmatch(text.strip().casefold().replace("\u2212", "-"))
    numbers = tuple(math.floor(float(part)) for part in found.groups() if part) if found else ()
    if any(abs(number) >= WORLD_BORDER for number in numbers):
        raise ValueError("That is beyond the edge of the world.")
    if len(numbers) == 3 and not MIN_Y <= numbers[1] <= MAX_Y:
        raise ValueError(f"The world goes from y {MIN_Y} to {MAX_Y}; give a position as X Y Z.")
    return numbers


def _position(value: object) -> tuple[int, ...]:
    text = " ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    if len(numbers := coordinates(text)) != 3:
        raise ValueError(f"{text[:40]!r} is not a position; give it as X Y Z.")
    return numbers


def _count(value: object) -> int:
    text = str(value)
    count = None if split_count(text)[1] else read_count(text)
    if count is None:
        raise ValueError(f"{text[:40]!r} is not a count; give a whole number from 1 to {MOST_ITEMS}.")
    return count


def _share(value: object) -> int:
    return ALL if value in (ALL, "all") else SOME if value in (SOME, "some") else _count(value)


def _block(text: str) -> str:
    read_blocks(text)
    return "_".join(split_count(text)[1].split())


def _player(text: str) -> str:
    name = text.strip().removeprefix("@")
    if not _PLAYER.fullmatch(name) or name.casefold() in english.NO_NAMES:
        raise ValueError(f'{text[:40]!r} is not a player; give one name, or "me".')
    return "me" if name.casefold() in ("me", "myself", "us") else name


def _place(text: str) -> str:
    name = re.sub(r"(?i)^(the|my|our|your) ", "", " ".join(text.split()))
    said = name.casefold().split()
    if not _PLACE.fullmatch(name) or said[0] in ("to", "that", "it") or not english.COPULAS.isdisjoint(said):
        raise ValueError(f"{text[:40]!r} is not a place; give X Y Z, or a name of up to three words.")
    return name


def _destination(value: object) -> str:
    numbers = coordinates(value) if isinstance(value, str) else _position(value)
    if numbers:
        return " ".join(map(str, numbers))
    return str(value) if _PLAYER.fullmatch(str(value)) and not str(value).isdigit() else _place(str(value))


Item = Annotated[str, AfterValidator(lambda text: read_item(text))]
"""An item, or a group such as "log" or "food"; `game.groups.members` lists what it stands for."""
BlockName = Annotated[str, AfterValidator(_block)]
"""A name for `game.names.read_blocks`."""
Mob = Annotated[str, AfterValidator(read_mob)]
Count = Annotated[int, BeforeValidator(_count)]
Share = Annotated[int, BeforeValidator(_share), Field(description="-1=all")]
"""A count, `ALL` or `SOME`."""
Position = Annotated[Pos, BeforeValidator(_position), Field(description="x y z")]
MaybePosition = Annotated[Position | None, Field(description="x y z")]
Player = Annotated[str, AfterValidator(_player)]
"""A name, or "me" for whoever asked; see `whom`."""
PlaceName = Annotated[str, AfterValidator(_place)]
Destination = Annotated[str, BeforeValidator(_destination)]
"""Coordinates, a player or a named place."""


class ItemStep(Step):
    """A base for skills whose `count` and `item` are said in one breath: "a stack of eggs", "torch x16"."""

    @model_validator(mode="before")
    @classmethod
    def _read_together(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(data.get("item"), str):
            return data
        count = data.get("count", "")
        amount = read_amount(text := f"{count} {data['item']}" if isinstance(count, str) else data["item"])
        fields = {**data, "item": amount.name}
        if isinstance(count, str):
            fields.pop("count", None)
            if amount.everything or amount.count:
                fields["count"] = "all" if amount.everything else amount.count
            elif (implied := implied_count(text)) and (field := cls.model_fields.get("count")):
                if get_args(Share)[1] in field.metadata:
                    fields["count"] = implied
                elif implied == "some":
                    fields["count"] = handful(amount.name)
        return fields

    def __str__(self) -> str:
        item = getattr(self, "item", None) or ""
        text = super().__str__().replace(f"{ALL} {item}", f"all {item}")
        return text.replace(f"{SOME} {item}", f"some {item}").replace(item, spoken(item))


def on_this_server(ctx: Context, read: Callable[[str, str], T], name: str) -> T:
    """Read a block's or a mob's name again, now that the server's version is known."""
    try:
        return read(name, ctx.senses.version)
    except NotInVersion as refusal:
        raise Impossible(spoken(str(refusal).partition(";")[0])) from None


class RegionStep(EarthworkStep):
    """A base for earthworks whose order may name two corners."""

    corner: MaybePosition = None
    opposite: MaybePosition = None

    @model_validator(mode="after")
    def _is_small_enough(self) -> Self:
        check_size(self.corner, self.opposite)
        return self

    def is_exact(self) -> bool:
        return self.corner is not None
