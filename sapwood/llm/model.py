"""A model behind any OpenAI-compatible endpoint."""

import os
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from typing import Literal, get_args
from urllib.parse import urlsplit

from sapwood.errors import SapwoodError
from sapwood.llm.budget import Budget, OverBudget
from sapwood.llm.request import Answer, Request
from sapwood.mind.jobs import Job, Jobs

Mode = Literal["schema", "json", "tools", "text"]

OPENAI = "https://api.openai.com/v1"
MOST_REQUESTS = 4


@dataclass(frozen=True, eq=False)
class Model:
    """A model by name and base URL. Making one costs nothing: the client libraries load on the first call.

    `chat` and `reflect` are other models for those roles. This one plans, and its caps cover all three.
    `deadline` (seconds) and `requests` bound one call, with all of its retries and repairs.
    `mode` is how the answer's shape is asked for; an endpoint that refuses schemas may take "json" or "text".
    """

    name: str
    base_url: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    _: KW_ONLY
    chat: "Model | None" = None
    reflect: "Model | None" = None
    mode: Mode = "schema"
    deadline: float = 60.0
    requests: int = MOST_REQUESTS
    max_tokens: int = 2000
    temperature: float | None = None
    calls_per_hour: int = 200
    tokens_per_hour: int = 400_000
    strangers_share: float = 0.1

    def __post_init__(self) -> None:
        key = self.api_key or ""
        checks = {
            "name must not be empty": bool(self.name.strip()),
            "base_url must look like http://localhost:11434/v1": _is_web_address(self.url),
            "api_key must be plain ASCII: copy it again": key.isascii() and key.strip().isprintable(),
            f"mode must be one of {', '.join(get_args(Mode))}": self.mode in get_args(Mode),
            f"requests must be from 1 to {MOST_REQUESTS}": 1 <= self.requests <= MOST_REQUESTS,
            "deadline and max_tokens must be above 0": self.deadline > 0 and self.max_tokens > 0,
            "hourly caps cannot be negative": min(self.calls_per_hour, self.tokens_per_hour) >= 0,
            "strangers_share must be from 0 to 1": 0 <= self.strangers_share <= 1,
        }
        for rule, holds in checks.items():
            if not holds:
                raise SapwoodError(f"A model's {rule}.")
        _ = self.budget  # Made now, so that no two threads race to make it.

    @cached_property
    def budget(self) -> Budget:
        """Shared by every agent that is given this model."""
        return Budget(self.calls_per_hour, self.tokens_per_hour, self.strangers_share)

    @cached_property
    def url(self) -> str:
        """The base URL, also when given as the full address of the chat endpoint."""
        given = self.base_url or os.environ.get("OPENAI_BASE_URL") or OPENAI
        return given.strip().rstrip("/").removesuffix("/chat/completions")

    @property
    def host(self) -> str:
        """The host and port: all of the URL that is safe to show."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def is_openai(self) -> bool:
        parts = urlsplit(self.url)
        return parts.scheme == "https" and f".{parts.hostname}".endswith(".api.openai.com")

    @property
    def key(self) -> str:
        """The key to send. OPENAI_API_KEY goes to OpenAI alone."""
        return (self.api_key or (os.environ.get("OPENAI_API_KEY", "") if self.is_openai else "")).strip()

    def start(self, request: Request, jobs: Jobs, job: Job) -> None:
        jobs.call(job, partial(self.complete, request))

    async def complete(self, request: Request) -> Answer:
        """Make one call. What goes wrong is in the answer's `error`, in words for the user."""
        try:
            charge = self.budget.admit(for_stranger=request.for_stranger)
        except OverBudget as error:
            return Answer(error=str(error))
        from sapwood.llm.call import Call  # openai and instructor take seconds to import

        model = {"chat": self.chat, "reflect": self.reflect}.get(request.role) or self
        return await Call(model, request, charge).answer()


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
