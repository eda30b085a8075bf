"""The hosts that `HOST/NAME` can name. Each speaks OpenAI's chat protocol, so one client serves them all."""

import os
import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

Mode = Literal["schema", "json", "tools", "text"]


@dataclass(frozen=True)
class Host:
    """A host's address, the variables that may hold its key, and the settings that suit it."""

    url: str = ""
    key_variables: tuple[str, ...] = ()
    mode: Mode = "schema"

    @property
    def is_local(self) -> bool:
        return self.url.startswith("http://")

    @property
    def is_hosted(self) -> bool:
        return self.url.startswith("https://")


UNKNOWN = Host()
OPENAI = Host("https://api.openai.com/v1", ("OPENAI_API_KEY",))
OLLAMA = Host("http://localhost:11434/v1")
_GEMINI = Host(
    "https://generativelanguage.googleapis.com/v1beta/openai", ("GEMINI_API_KEY", "GOOGLE_API_KEY")
)
HOSTS = {
    "openai": OPENAI,
    # Claude needs no grammar, and one as large as a plan's can pass Anthropic's unpublished limit.
    "anthropic": Host("https://api.anthropic.com/v1", ("ANTHROPIC_API_KEY",), "text"),
    "gemini": _GEMINI,
    "google": _GEMINI,
    "deepseek": Host("https://api.deepseek.com/v1", ("DEEPSEEK_API_KEY",), "json"),
    "openrouter": Host("https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",)),
    "ollama": OLLAMA,
    "lmstudio": Host("http://localhost:1234/v1", ("LM_API_TOKEN",)),
    "vllm": Host("http://localhost:8000/v1", ("VLLM_API_KEY",)),
    "llamacpp": Host("http://localhost:8080/v1", ("LLAMA_API_KEY",)),
}


def named_in(name: str) -> Host | None:
    """The host before a name's first slash, also when spelled as `llama.cpp` or `lm_studio`."""
    prefix, slash, _ = name.partition("/")
    return HOSTS.get(re.sub(r"[\W_]", "", prefix.lower())) if slash else None


def address_of(host: Host) -> str:
    """OLLAMA_HOST is read as Ollama's own client reads it: the scheme and the port may be left out."""
    given = os.environ.get("OLLAMA_HOST", "").strip().rstrip("/") if host is OLLAMA else ""
    if not given:
        return host.url
    if "://" not in given:
        machine, slash, path = given.partition("/")
        port = "" if re.search(r":\d+$", machine) else ":11434"
        given = f"http://{machine}{port}{slash}{path}"
    # A server is told to listen on every address in the same variable, and Windows cannot connect to that.
    return re.sub(r"//(0\.0\.0\.0|\[::\]|)(?=:)", "//localhost", given).removesuffix("/v1") + "/v1"


def found_at(url: str) -> Host:
    """A hosted service is known by its name, over HTTPS alone. Only Ollama has a port of its own."""
    parts = urlsplit(url)
    for host in HOSTS.values():
        is_theirs = f".{parts.hostname}".endswith(f".{urlsplit(host.url).hostname}")
        if host.is_hosted and parts.scheme == "https" and is_theirs:
            return host
    return OLLAMA if parts.port == 11434 else UNKNOWN
