"""Keeps a whisper, and all that comes of it, between the agent and whoever whispered.

A memory, an insight, a goal, a place and a task each have a `confidant`: that player's name, or `EVERYONE`.
Each prompt and each answer is made for one audience, from what that audience may hear, and whatever comes of
it has that audience as its confidant.
"""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from sapwood.mind.tasks import Task

EVERYONE = ""
CONFIDANT = "confidant"
"""The tag of a task that nobody whispered, but that came of a whisper."""


class Confided(Protocol):
    @property
    def confidant(self) -> str: ...


C = TypeVar("C", bound=Confided)


def may_hear(audience: str, confidant: str) -> bool:
    return confidant in (EVERYONE, audience)


def fit_for(audience: str, things: Iterable[C]) -> tuple[C, ...]:
    """Those of the things that an audience may hear of."""
    return tuple(thing for thing in things if may_hear(audience, thing.confidant))


def confidant_of(task: Task | None) -> str:
    return EVERYONE if task is None else task.reply_to or task.tags.get(CONFIDANT, EVERYONE)


def may_hear_of(audience: str, task: Task | None) -> bool:
    return may_hear(audience, confidant_of(task))
