"""A model behind any OpenAI-compatible endpoint."""

import hashlib
import os
from dataclasses import KW_ONLY, dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, get_args
from urllib.parse import urlsplit

from sapwood import collector
from sapwood.errors import SapwoodError
from sapwood.llm import hosts
from sapwood.llm.budget import Budget, OverBudget
from sapwood.llm.dialect import Dialect
from sapwood.llm.hosts import Host, Mode
from sapwood.llm.ledger import Ledger, default_file
from sapwood.llm.request import Answer, Request
from sapwood.mind.jobs import Jobs, Ticket

if TYPE_CHECKING:
    from sapwood.llm.call import Call

MOST_REQUESTS = 4
SMALLEST_CONTEXT = 1024
_BY_HOST: Any = None


class _Route(NamedTuple):
    provider: Host
    url: str
    name: str


@dataclass(frozen=True, eq=False)
class Model:
    """A model as "HOST/NAME", or by name and base URL. The client libraries load on the first call.

    `chat` and `reflect` are other models for those roles. This one plans, and its caps cover all three.
    `deadline` (seconds) and `requests` bound one call, with all of its retries and repairs.
    `mode` is how the answer's shape is first asked for, and `context` the tokens that the model can hold.
    `ledger` is the file that carries the hour's spending over a restart; None keeps it in memory.
    """

    name: str
    base_url: str | None = field(default=None, repr=False)
    api_key: str | None = field(default=None, repr=False)
    _: KW_ONLY
    chat: "Model | None" = None
    reflect: "Model | None" = None
    mode: Mode = _BY_HOST
    deadline: float = _BY_HOST
    context: int = _BY_HOST
    requests: int = MOST_REQUESTS
    max_tokens: int | None = None
    temperature: float | None = None
    calls_per_hour: int = 200
    tokens_per_hour: int = 400_000
    strangers_share: float = 0.1
    ledger: str | Path | None = field(default_factory=default_file, repr=False)

    def __post_init__(self) -> None:
        provider, key = self.provider, self.key
        by_host = {
            "mode": provider.mode,
            "deadline": 180.0 if provider.is_local else 60.0,  # The first call loads the model.
            "context": 32_768 if provider.is_hosted else 4096,
        }
        for option, default in by_host.items():
            if getattr(self, option) is None:
                object.__setattr__(self, option, default)
        checks = {
            "name must not be empty": bool(self.remote_name),
            "api_key must be plain ASCII: copy it again": key.isascii() and key.isprintable(),
            f"mode must be one of {', '.join(get_args(Mode))}": self.mode in get_args(Mode),
            f"requests must be from 1 to {MOST_REQUESTS}": 1 <= self.requests <= MOST_REQUESTS,
            "deadline must be above 0": self.deadline > 0,
            "max_tokens must be above 0": self.max_tokens is None or self.max_tokens > 0,
            f"context must be at least {SMALLEST_CONTEXT} tokens": self.context >= SMALLEST_CONTEXT,
            "hourly caps cannot be negative": min(self.calls_per_hour, self.tokens_per_hour) >= 0,
            "strangers_share must be from 0 to 1": 0 <= self.strangers_share <= 1,
        }
        for rule, holds in checks.items():
            if not holds:
                raise SapwoodError(f"A model's {rule}.")
        _ = self.budget, self.dialect  # Made now, so that no two threads race to make them.

    @cached_property
    def budget(self) -> Budget:
        """Shared by every agent and program that calls this model at this address."""
        account = hashlib.sha256(f"{self.host} {self.remote_name}".encode()).hexdigest()[:16]
        ledger = Ledger(Path(self.ledger), account) if self.ledger else None
        return Budget(self.calls_per_hour, self.tokens_per_hour, self.strangers_share, ledger=ledger)

    @cached_property
    def dialect(self) -> Dialect:
        return Dialect(self.provider, self.max_tokens, self.temperature)

    @property
    def provider(self) -> Host:
        return self._route.provider

    @property
    def url(self) -> str:
        """The base URL, also when given as the full address of the chat endpoint."""
        return self._route.url

    @property
    def remote_name(self) -> str:
        """The name by which the host knows the model."""
        return self._route.name

    @property
    def host(self) -> str:
        """The host and port: all of the URL that is safe to show."""
        return urlsplit(self.url).netloc.rpartition("@")[2]

    @property
    def key(self) -> str:
        """The key to send. A host's own variable goes to that host alone."""
        keys = self.api_key, *map(os.environ.get, self.provider.key_variables)
        return next(filter(None, keys), "").strip()

    @property
    def missing_key(self) -> str | None:
        """What to tell the user, if the host is sure to want a key and there is none."""
        if self.provider.is_hosted and not self.key:
            return f"The model endpoint {self.host} needs an API key: set {self.provider.key_variables[0]}."
        return None

    def start(self, request: Request, jobs: Jobs, job: Ticket) -> None:
        jobs.call(job, partial(self.complete, request))

    async def complete(self, request: Request) -> Answer:
        """Make one call. What goes wrong is in the answer's `error`, in words for the user."""
        model = {"chat": self.chat, "reflect": self.reflect}.get(request.role) or self
        if model.missing_key:
            return Answer(error=model.missing_key)
        try:
            charge = self.budget.admit(for_stranger=request.for_stranger)
        except OverBudget as error:
            return Answer(error=str(error))
        return await _call_class()(model, request, partial(self.budget.bill, charge)).answer()

    @cached_property
    def _route(self) -> _Route:
        name, url = self.name.strip(), self.base_url
        named = hosts.named_in(name)
        # With a key of its own, OPENAI_BASE_URL is a gateway, whose names may begin with any host's.
        if not url and (self.api_key or named in (None, hosts.OPENAI)):
            url = os.environ.get("OPENAI_BASE_URL")
        if url:
            url = _checked(url, "A model's base_url must look like http://localhost:11434/v1.")
            return _Route(hosts.found_at(url), url, name)
        if named:
            url = _checked(hosts.address_of(named), "OLLAMA_HOST must look like 127.0.0.1:11434.")
            return _Route(named, url, name.partition("/")[2])
        if "/" in name:
            raise SapwoodError(
                f"There is no model host called {name.partition('/')[0]!r}: "
                f"start the name with one of {', '.join(hosts.HOSTS)}, or give a base URL."
            )
        return _Route(hosts.OPENAI, hosts.OPENAI.url, name)


def _checked(url: str, complaint: str) -> str:
    url = url.strip().rstrip("/").removesuffix("/chat/completions")
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise SapwoodError(complaint)


@cache
def _call_class() -> type["Call"]:
    """openai and instructor take seconds to import, and would slow every full garbage collection after."""
    from sapwood.llm.call import Call

    collector.freeze()
    return Call
