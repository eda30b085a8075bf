"""What is asked of a model and what comes back, whichever model it is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, Protocol, Self

from msgspec import Struct
from pydantic import BaseModel, ValidationError

from sapwood.mind.experiences import one_line
from sapwood.mind.jobs import Job, Jobs

Role = Literal["plan", "chat", "reflect", "ask"]

_UNSENT = frozenset({"$defs", "title", "description", "default", "discriminator"})


class Form(BaseModel):
    """The shape of an answer. Its schema keeps to what every endpoint accepts, and it is read leniently."""

    @classmethod
    def model_json_schema(cls, *args: Any, **kwargs: Any) -> dict[str, Any]:
        schema = super().model_json_schema(*args, **kwargs)
        return {"title": schema["title"], **_plain(schema, schema.get("$defs", {}))}

    @classmethod
    def model_validate_json(cls, json_data: str | bytes | bytearray, **kwargs: Any) -> Self:
        return super().model_validate_json(json_data, **{**kwargs, "strict": False})


class Turn(NamedTuple):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True)
class Request:
    """One call. `subject` says in a line what it is about. One `for_stranger` draws on their share.

    `shorten` writes the turns again with only a share, from 0 to 1, of the text that can be spared.
    """

    role: Role
    subject: str
    turns: tuple[Turn, ...]
    form: type[BaseModel]
    for_stranger: bool = False
    shorten: Callable[[float], tuple[Turn, ...]] | None = field(default=None, compare=False, repr=False)

    @property
    def prompt(self) -> str:
        return "\n\n".join(f"[{turn.role}]\n{turn.content}" for turn in self.turns)


class Answer(Struct, frozen=True, omit_defaults=True):
    """JSON that fits the form, or an `error` and what the model last wrote. Costs cover all requests."""

    text: str = ""
    error: str | None = None
    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


class LanguageModel(Protocol):
    """`Model`, or a stand-in for it."""

    def start(self, request: Request, jobs: Jobs, job: Job) -> None:
        """Give `job` the work that yields an `Answer`. Called on the tick, so it must return at once."""


def fault(error: ValidationError) -> str:
    """What is wrong with an answer, in a line."""
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return "it was not valid JSON"
    if first["type"] == "union_tag_invalid":
        return f"there is no step called {one_line(first['ctx']['tag'], 40)!r}"
    place = next((f"{part}: " for part in reversed(first["loc"]) if isinstance(part, str)), "")
    return one_line(place + first["msg"].removeprefix("Value error, "), 160)


def _plain(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """No references, defaults or `oneOf`, and every field required, as OpenAI's strict mode demands."""
    if "$ref" in schema:
        return _plain(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    plain = {key: value for key, value in schema.items() if key not in _UNSENT}
    if choices := plain.pop("oneOf", None) or plain.get("anyOf"):
        plain["anyOf"] = [_plain(choice, definitions) for choice in choices]
    if "items" in plain:
        plain["items"] = _plain(plain["items"], definitions)
    if "properties" in plain:
        fields = {name: _plain(field, definitions) for name, field in plain["properties"].items()}
        plain |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return plain
