"""The four events that an AIRI character and its game modules exchange. The bus checks none of them."""

from typing import Any, ClassVar, Literal
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel

from sapwood.mind.tasks import State
from sapwood.spark.addressing import addresses

Risk = Literal["none", "low", "medium", "high"]
Level = Literal["very-low", "low", "medium", "high", "very-high"]
Intent = Literal["plan", "proposal", "action", "pause", "resume", "reroute", "context"]

MOST_OPTIONS = 16
MOST_STEPS = 64


def new_id() -> str:
    return uuid4().hex


class Payload(BaseModel):
    """Written in camelCase on the wire, where a null is a field that was left out."""

    model_config = ConfigDict(frozen=True, alias_generator=to_camel, populate_by_name=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Event(Payload):
    TYPE: ClassVar[str]

    id: str = Field(default_factory=new_id, max_length=200)


class Notify(Event):
    """Something happened. Each one costs the character a model call."""

    TYPE = "spark:notify"

    event_id: str = Field(default_factory=new_id)
    kind: Literal["alarm", "ping", "reminder"]
    urgency: Literal["immediate", "soon", "later"]
    headline: str
    note: str | None = None
    lane: str | None = None
    payload: dict[str, Any] | None = None
    ttl_ms: float | None = None
    requires_ack: bool | None = None
    destinations: list[str] | None = None
    metadata: dict[str, Any] | None = None


class Emit(Event):
    """Progress. `event_id` is the id of the command, or of the notified event, that it speaks of."""

    TYPE = "spark:emit"

    state: State
    event_id: str | None = None
    note: str | None = None
    destinations: list[str] | None = None
    metadata: dict[str, Any] | None = None

    @property
    def final(self) -> bool:
        return self.state not in (State.QUEUED, State.WORKING)


class Audience(Payload):
    """Destinations in a form that the server ignores, so that each receiver has to apply them."""

    all: bool | None = None
    include: list[str] | None = None
    exclude: list[str] | None = None


class ContextUpdate(Event):
    """Background knowledge."""

    TYPE = "context:update"

    context_id: str = Field(default_factory=new_id)
    text: str
    strategy: Literal["replace-self", "append-self"] = "append-self"
    lane: str | None = None
    hints: list[str] | None = None
    ideas: list[str] | None = None
    content: Any = None
    destinations: list[str] | Audience | None = None
    metadata: dict[str, Any] | None = None

    def is_for(self, name: str) -> bool:
        to = self.destinations
        if not isinstance(to, Audience):
            return True
        return addresses(to.include or ["*"], name) and not addresses(to.exclude or [], name)


class Option(Payload):
    """One way to carry a command out. Steps, fallbacks and triggers are prose."""

    label: str = ""
    steps: list[str] = Field(default=[], max_length=MOST_STEPS)
    fallback: list[str] = Field(default=[], max_length=MOST_STEPS)
    risk: Risk | None = None
    rationale: str | None = None
    possible_outcome: list[str] | None = None
    triggers: list[str] | None = None


class Guidance(Payload):
    type: Literal["proposal", "instruction", "memory-recall"] = "instruction"
    options: list[Option] = Field(default=[], max_length=MOST_OPTIONS)
    persona: dict[str, Level] | None = None


class Command(Event):
    """An instruction."""

    TYPE = "spark:command"

    command_id: str = Field(min_length=1, max_length=200)
    intent: Intent = "action"
    interrupt: Literal["force", "soft", False] = False
    priority: Literal["critical", "high", "normal", "low"] = "normal"
    guidance: Guidance | None = None
    contexts: list[ContextUpdate] | None = None
    ack: str | None = None
    event_id: str | None = None
    parent_event_id: str | None = None
    ttl_ms: float | None = Field(default=None, gt=0, allow_inf_nan=False)  # Sapwood's own addition
    destinations: list[str] | None = None


EVENTS: dict[str, type[Event]] = {kind.TYPE: kind for kind in (Notify, Emit, Command, ContextUpdate)}
