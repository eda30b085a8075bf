"""What a host's HTTP error means: whether to wait and try again, and what to tell the user."""

import re
import time
from email.utils import mktime_tz, parsedate_tz
from typing import TYPE_CHECKING

import openai

from sapwood.llm.hosts import OLLAMA
from sapwood.mind.experiences import one_line

if TYPE_CHECKING:
    from sapwood.llm.model import Model

FIRST_BACKOFF = 0.5  # seconds, doubling


def is_refusal(error: openai.APIError) -> bool:
    """Whether the host may take the request if it is put another way."""
    return isinstance(error, openai.APIStatusError) and error.status_code in (400, 422)


def wait_after(error: openai.APIError, requests: int) -> float | None:
    """Seconds until a retry, or None if one could not help."""
    backoff = FIRST_BACKOFF * 2.0 ** (requests - 1)
    if not isinstance(error, openai.APIStatusError):
        return backoff
    passing = error.status_code in (408, 409, 429) or error.status_code >= 500
    if not passing or error.code == "insufficient_quota":
        return None
    asked = _retry_after(error)
    return backoff if asked is None else asked


def complaint_in(body: object) -> str:
    """The host's own words. Gemini's are in a list, and OpenRouter puts a provider's under `metadata`."""
    if isinstance(body, list) and body:
        return complaint_in(body[0])
    if isinstance(body, dict):
        inner = (body[key] for key in ("metadata", "raw", "error", "message", "detail") if body.get(key))
        return next(filter(None, map(complaint_in, inner)), "")
    return str(body or "")


def explain(model: "Model", error: openai.APIStatusError, complaint: str) -> str:
    status, at = error.status_code, f"The model endpoint {model.host}"
    if status in (401, 403) or (status == 400 and re.search(r"(?i)api[ _]key", complaint)):
        lack = "refused the API key" if model.key else "needs an API key"  # Some hosts' words quote the key.
        variables = () if model.api_key else model.provider.key_variables
        return f"{at} {lack} (HTTP {status}): set a valid one{f' in {variables[0]}' if variables else ''}."
    if status == 404:
        pull = f"run `ollama pull {model.remote_name}`, or " if model.provider is OLLAMA else ""
        return f"{at} has not found {model.remote_name!r} (HTTP 404): {pull}check the name and the base URL."
    if status == 402 or error.code == "insufficient_quota":
        return f"{at} says that the account is out of credit (HTTP {status}): check its billing."
    if status == 429:
        asked = _retry_after(error)
        when = f"in {asked:.0f} s" if asked and asked >= 1 else "later"
        return f"{at} is rate limiting me (HTTP 429): try again {when}."
    if status >= 500:
        fix = "try again later"
    elif "context" in complaint:
        fix = "give the server a larger context, or set `context` to the one that it has"
    else:
        fix = "check the model's name and settings"
    return f"{at} answered HTTP {status} ({one_line(complaint, 160)}): {fix}."


def _retry_after(error: openai.APIStatusError) -> float | None:
    """The header holds either seconds or a date."""
    value = error.response.headers.get("retry-after", "")
    try:
        return max(0.0, float(value))
    except ValueError:
        date = parsedate_tz(value)
        return max(0.0, mktime_tz(date) - time.time()) if date else None
