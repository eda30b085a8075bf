"""A skill, defined once: its node, its step in the model's schema, its order and its row in the docs."""

import inspect
import re
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from typing import TYPE_CHECKING, Any, ClassVar

from pydantic import BaseModel, ConfigDict

from sapwood.behaviours.conscious.orders.patterns import Pattern
from sapwood.behaviours.conscious.plans.job import Job
from sapwood.errors import SapwoodError
from sapwood.trees import Failed, Script

if TYPE_CHECKING:
    from sapwood.behaviours.conscious.team.part import Part

TAG = "do"
"""The key that holds the verb when a step is written as JSON."""

LOADING = "loading"
"""The validation context of a step that is read from JSON, and not from an order."""


class Impossible(Failed):
    """A failure that another try cannot fix, so the step is not retried."""


class Step(BaseModel):
    """Subclass this to define a skill. The docstring's first line describes it to the model and in the docs.

    Fields are its arguments. Their validators are given what people type, as text, and what `model_dump`
    wrote; a `ValueError` that they raise is said to the player.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    verb: ClassVar[str]
    """Its name for the model and in saved plans; by default the class's name in snake_case."""
    orders: ClassVar[tuple[str, ...]] = ()
    """Chat patterns such as "get|fetch [{count}] {item}"; by default the verb and then the fields."""
    attempts: ClassVar[int] = 3
    endless: ClassVar[bool] = False
    """It has no end of its own, like following someone, so it ends when the next request is ready."""
    resumes: ClassVar[bool] = False
    """It is endless, but only waits while other requests are seen to, until one that `settles` comes."""
    patient: ClassVar[bool] = False
    """While it waits for something slow, such as a crop, other requests and jobs go ahead of it."""
    replans: ClassVar[bool] = False
    """It chooses each skill that it calls from how things stand, so one that has ended may be run again."""
    silent: ClassVar[bool] = False
    """Its effect is its own answer, so a task of only such steps is not acknowledged or reported done."""
    verbatim: ClassVar[bool] = False
    """Its last field is free text, which keeps its punctuation and its "please"."""
    instant: ClassVar[bool] = False
    """It needs no body and never waits, so it is done at once. If it has a `stance`, that counts at once."""
    arrives: ClassVar[bool] = False
    """Where it takes the body is its point. Any other skill ends where it does by chance."""
    personal: ClassVar[bool] = False
    """In a team, every member does it for itself. So it is with a skill that `arrives` or is `endless`."""
    stance: ClassVar[str | None] = None
    """How the reflexes should meet danger while it runs, in the game's own words."""
    patterns: ClassVar[tuple[Pattern, ...]]

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        if "verb" not in cls.__dict__:
            cls.verb = re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", cls.__name__).lower()
        if TAG in cls.model_fields:
            raise SapwoodError(f"{cls.__name__} has a field called {TAG!r}, which is taken; rename it.")
        if inspect.isfunction(run := cls.__dict__.get("run")):
            cls.run = _with_its_own_job(run)  # type: ignore[method-assign]
        if isinstance(cls.orders, str):
            cls.orders = (cls.orders,)
        fields = {name: info.is_required() for name, info in cls.model_fields.items()}
        slots = [f"{{{name}}}" if required else f"[{{{name}}}]" for name, required in fields.items()]
        orders = cls.orders or (" ".join([*cls.verb.split("_"), *slots]),)
        cls.patterns = tuple(Pattern(order, fields) for order in orders)

    @classmethod
    def summary(cls) -> str:
        """The docstring's first paragraph, on one line."""
        return " ".join(inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0].split())

    @abstractmethod
    def run(self, ctx: Any, job: Job) -> Script[object] | None:
        """Do it. This starts again from the top after a reflex, so keep what is finished in `job.notes`."""

    def done(self, ctx: Any, job: Job) -> bool:
        """The postcondition, read from the senses. Asked before and after `run`, it has the last word."""
        return job.finished

    def share(self, ctx: Any, job: Job, part: "Part") -> Script:
        """One member's part, when a team is given this step. By default one member does all of it."""
        is_everyones = self.personal or self.arrives or self.endless or self.instant
        return part.by_all() if is_everyones else part.by_one()

    def reserves(self) -> Mapping[str, int]:
        """What it will part with, by name and count, and what must therefore not be used up on the way."""
        return {}

    def gains(self) -> Mapping[str, int]:
        """What it gets, by name and count, and a later step may therefore get again if it is lost."""
        return {}

    def settles(self) -> bool:
        """Whether it says where the body is to be from then on, so that an earlier step `resumes` no more."""
        return self.endless

    def vet(self, parse: Callable[[str], Sequence["Step"]]) -> None:
        """If it holds orders as text, read them with `parse`, so that a bad one is refused straight away."""

    def objection(self, ctx: Any) -> str | None:
        """Why the agent may not do this for a goal of its own, although its verb is a harmless one."""
        return None

    def dump(self) -> dict[str, Any]:
        """The step as JSON data, which `Repertoire.load` reads back."""
        return {TAG: self.verb, **self.model_dump(mode="json")}

    def __str__(self) -> str:
        """The order that would ask for it, as in "get 3 bread". It is read after "I couldn't"."""
        values = {name: _spoken(value) for name, value in self if value is not None}
        fitting = (pattern for pattern in self.patterns if pattern.required <= values.keys())
        best = max(fitting, key=lambda pattern: len(pattern.fields & values.keys()), default=None)
        return self.verb.replace("_", " ") if best is None else best.spell(values)


def _with_its_own_job(run: Callable[..., Script[object] | None]) -> Callable[..., Script[object] | None]:
    """Handed another skill's job, `run` becomes a call, or the two would spoil each other's notes."""

    @wraps(run)
    def guarded(self: Step, ctx: Any, job: Job) -> Script[object] | None:
        return job.call(self) if job.call and job.skill is not self else run(self, ctx, job)

    return guarded


def _spoken(value: object) -> str:
    return " ".join(map(str, value)) if isinstance(value, tuple | list) else str(value)
