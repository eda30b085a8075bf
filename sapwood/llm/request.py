"""What is asked of a model and what comes back, whichever model it is."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from msgspec import Struct
from pydantic import BaseModel, ValidationError

from sapwood.mind.experiences import one_line
from sapwood.mind.jobs import Jobs, Ticket

Role = Literal["plan", "chat", "reflect", "ask"]


class Form(BaseModel):
    """The shape of one of Sapwood's own answers."""


class Turn(NamedTuple):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass
class Exchange:
    """One request to the endpoint: the turns of a repair, which follow the prompt, and what came of it."""

    repair: tuple[Turn, ...]
    outcome: str = "[no answer]"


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
    exchanges: list[Exchange] = field(default_factory=list, init=False, compare=False, repr=False)
    """Kept up by the call as it goes, for the journal alone, so that one which is cancelled has them too."""

    @property
    def prompt(self) -> str:
        return transcript(self.turns)

    def log(self) -> dict[str, str]:
        """The exchanges so far, as details for the journal."""
        return {
            f"request {number}": f"{transcript(each.repair)}\n\n{each.outcome}".strip()
            for number, each in enumerate(list(self.exchanges), 1)
        }


class Answer(Struct, frozen=True, omit_defaults=True):
    """JSON that fits the form, or an `error` and what the model last wrote. Costs cover all requests."""

    text: str = ""
    error: str | None = None
    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt: str = ""
    """What was sent, if the request had to be shortened."""


class LanguageModel(Protocol):
    """`Model`, or a stand-in for it."""

    def start(self, request: Request, jobs: Jobs, job: Ticket) -> None:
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


def transcript(turns: Iterable[Turn]) -> str:
    return "\n\n".join(f"[{turn.role}]\n{turn.content}" for turn in turns)
