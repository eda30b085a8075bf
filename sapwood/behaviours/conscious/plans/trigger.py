"""What a standing job waits for, and how that is read from words."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from sapwood.behaviours.conscious.orders.patterns import Pattern
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.trees import Script

_LONGEST = 16  # words
_FILLERS = frozenset(
    "it its is are am you youre your the there theres has have got get gets become becomes".split()  # noqa: SIM905
)
_END = re.compile(r"[,:;](?!\s*-?\d)|\sthen\s", re.IGNORECASE)


class Trigger(BaseModel):
    """Subclass this to define a condition. Fields are its arguments, as for a `Step`.

    A job runs once each time that its condition comes to hold.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    wordings: ClassVar[tuple[str, ...]] = ()
    """Patterns for what follows "when", written without words such as "it", "is", "you" and "the"."""
    is_news: ClassVar[bool] = False
    """It stands for a change, such as joining: it does not count as the job is set, and does as it grows."""

    @abstractmethod
    def holds(self, ctx: Any) -> float:
        """Whether it holds, or by how much. A run that lessens the amount is followed by another.

        This is asked every second or two, so keep it quick.
        """

    def settled(self, ctx: Any, job: Job) -> Script[Self]:
        """The same condition, with whatever its words point at worked out, as the job is set."""
        yield from ()
        return self

    def look(self, ctx: Any, since: float) -> Step | None:
        """For what cannot be sensed from afar: a step that finds out, if one is due after `since` ticks."""
        return None

    def suits_chores(self, ctx: Any) -> bool:
        """Whether this is a time for a `look`, or for the work of a job that is steady."""
        return True

    def dump(self) -> dict[str, Any]:
        return {"kind": type(self).__name__, "fields": self.model_dump(mode="json")}

    def __str__(self) -> str:
        """As it is read after "when"; by default its first wording."""
        return (
            _patterns(type(self))[0].spell({name: str(value) for name, value in self}).removeprefix("when ")
        )


def read_trigger(kinds: Sequence[type[Trigger]], text: str) -> tuple[Trigger, str] | None:
    """The condition that a text begins with, and the rest of the text. With no comma, the longest wins."""
    end = _END.search(text)
    typed = text[: end.start() if end else len(text)].split()[:_LONGEST]
    for length in range(len(typed), 0, -1):
        bare = (re.sub(r"['\u2019]", "", word).strip(",.!?") for word in typed[:length])
        words = tuple(word for word in bare if word and word.casefold() not in _FILLERS)
        is_whole = typed[length - 1].casefold() not in _FILLERS  # "get" may begin the order
        if is_whole and (trigger := _read(tuple(kinds), words)):
            rest = " ".join(text.split()[length:])
            return trigger, re.sub(r"(?i)^[,:;\s]*(?:then\s+)?", "", rest)
    return None


@lru_cache(maxsize=256)
def _read(kinds: tuple[type[Trigger], ...], words: tuple[str, ...]) -> Trigger | None:
    said = ("when", *words)
    for kind in kinds:
        for pattern in _patterns(kind):
            for spans in pattern.matches([word.casefold() for word in said]):
                with suppress(ValidationError):
                    return kind.model_validate({name: " ".join(said[a:b]) for name, (a, b) in spans.items()})
    return None


@cache
def _patterns(kind: type[Trigger]) -> list[Pattern]:
    """A blank need not be a field, since a validator may make fields of it."""
    wordings = [kind.wordings] if isinstance(kind.wordings, str) else kind.wordings
    return [Pattern(f"when {each}", dict.fromkeys(re.findall(r"\{(\w+)\}", each), True)) for each in wordings]
