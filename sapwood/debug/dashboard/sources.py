"""What the page may ask of the source of its frames, which is a living agent or a recording."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from sapwood.debug.breakpoints import Breakpoint
from sapwood.debug.dashboard.history import History, Selection
from sapwood.debug.forcing import Result
from sapwood.errors import SapwoodError
from sapwood.mind.journal import Entry

MOST_BREAKPOINTS = 50


class Asked(Selection, frozen=True):
    """What the page wants. It has the timeline up to the entry `since`, and the map with the stamp `map`.

    Of a recording it wants `tick`, unless a breakpoint lies on the way there from `leaving`.
    """

    since: int | None = None
    map: str = ""
    profile: bool = False
    tick: int | None = None
    leaving: int | None = None


class Control(Struct, frozen=True, forbid_unknown_fields=True):
    do: Literal["order", "stop", "step", "play", "speed", "break", "unbreak", "force"]
    text: str = ""
    speed: Annotated[float, Meta(ge=0.1, le=100)] = 1.0
    breakpoint: Breakpoint = Breakpoint()
    path: str = ""
    result: Result | None = None


class Subject:
    """One agent or one recording, as the page sees it."""

    def __init__(self, name: str, history: History) -> None:
        self.name = name
        self.history = history
        self.breakpoints: tuple[Breakpoint, ...] = ()

    def frame(self, asked: Asked) -> dict[str, Any] | None:
        """None until there is something to show."""
        raise NotImplementedError

    def control(self, control: Control) -> None:
        if control.do not in ("break", "unbreak"):
            raise SapwoodError("A recording cannot be changed, so it takes only breakpoints.")
        others = tuple(each for each in self.breakpoints if each != control.breakpoint)
        if control.do == "break" and len(others) >= MOST_BREAKPOINTS:
            raise SapwoodError(f"There are {MOST_BREAKPOINTS} breakpoints already; remove one first.")
        self.breakpoints = (*others, control.breakpoint) if control.do == "break" else others


def causes(entries: Iterable[Entry], entry_id: int) -> list[Entry]:
    """An entry and what led to it, the first cause first."""
    known = {entry.id: entry for entry in entries}
    found: list[Entry] = []
    link: int | None = entry_id
    while link is not None and (entry := known.pop(link, None)):
        found.append(entry)
        link = entry.cause
    return found[::-1]
