"""One call to an endpoint, through instructor and openai. Slow to import, so it is loaded off the tick."""

import asyncio
import logging
import time
from collections.abc import Mapping
from email.utils import mktime_tz, parsedate_tz
from typing import TYPE_CHECKING, Any

import instructor
import openai
from instructor.core import InstructorRetryException
from openai.types.chat import ChatCompletion
from pydantic import ValidationError

from sapwood.errors import SapwoodError
from sapwood.llm.budget import Charge
from sapwood.llm.reasoning import final_answer
from sapwood.llm.request import Answer, Request, fault
from sapwood.mind.experiences import one_line

if TYPE_CHECKING:
    from sapwood.llm.model import Model

# instructor logs each failure that it also raises, and we report those in the user's words.
logging.getLogger("instructor.v2.retry").setLevel(logging.CRITICAL)

REPAIRS = 2
FIRST_BACKOFF = 0.5  # seconds, doubling
LONGEST_ECHO = 1200  # characters of a bad answer, or of its errors, that a repair sends back
LONGEST_ANSWER = 20_000
CHARACTERS_PER_TOKEN = 4
STEADY = 0.2  # Local servers default to 0.8, at which small models lose the thread.

_MODES = {
    "schema": instructor.Mode.JSON_SCHEMA,
    "json": instructor.Mode.JSON,
    "tools": instructor.Mode.TOOLS,
    "text": instructor.Mode.MD_JSON,
}


class Call:
    """instructor asks for repairs and `_send` retries, both out of one count of requests and one deadline."""

    def __init__(self, model: "Model", request: Request, charge: Charge) -> None:
        self._model = model
        self._request = request
        self._charge = charge
        self._requests = self._prompt_tokens = self._completion_tokens = 0
        self._written = ""
        self._cut_short = False
        self._ends = time.monotonic() + model.deadline

    async def answer(self) -> Answer:
        model, error = self._model, None
        try:
            async with asyncio.timeout(model.deadline):
                self._written = await self._ask()
        except TimeoutError:
            error = (
                f"The model at {model.host} timed out with no answer in {model.deadline:g} s: "
                "check the server, or raise the deadline."
            )
        except InstructorRetryException as failure:
            error = self._explain(failure)
        text, error = self._shown(self._written), error and self._shown(error)
        return Answer(text, error, self._requests, self._prompt_tokens, self._completion_tokens)

    async def _ask(self) -> str:
        model = self._model
        # OpenAI's reasoning models refuse `max_tokens` and a temperature; some other servers know only those.
        options: dict[str, Any] = (
            {"max_completion_tokens": model.max_tokens}
            if model.is_openai
            else {"max_tokens": model.max_tokens, "temperature": STEADY}
        )
        if model.temperature is not None:
            options["temperature"] = model.temperature
        async with openai.AsyncOpenAI(
            base_url=model.url, api_key=model.key or "none", max_retries=0, timeout=None
        ) as client:
            if not model.is_openai:
                client.organization = client.project = None

            async def create(**body: Any) -> ChatCompletion:
                return await self._send(client, body)

            ask: Any = instructor.patch(create=create, mode=_MODES[model.mode])
            form = await ask(
                model=model.name,
                messages=[turn._asdict() for turn in self._request.turns],
                response_model=self._request.form,
                max_retries=REPAIRS,
                **options,
            )
        return str(form.model_dump_json())

    async def _send(self, client: openai.AsyncOpenAI, body: dict[str, Any]) -> ChatCompletion:
        for repair in body["messages"][len(self._request.turns) :]:
            repair["content"] = (repair.get("content") or "(nothing)")[:LONGEST_ECHO]
        if self._requests >= self._model.requests:
            raise _NoMoreRequests
        while True:
            self._requests += 1
            try:
                return self._read(await client.chat.completions.create(**body))
            except (openai.APIConnectionError, openai.APIStatusError) as error:
                wait = self._wait_after(error)
                if (
                    wait is None
                    or self._requests >= self._model.requests
                    or time.monotonic() + wait > self._ends
                ):
                    raise
            await asyncio.sleep(wait)

    def _wait_after(self, error: openai.APIError) -> float | None:
        """Seconds until a retry, or None if one could not help."""
        backoff = FIRST_BACKOFF * 2.0 ** (self._requests - 1)
        if not isinstance(error, openai.APIStatusError):
            return backoff
        passing = error.status_code in (408, 409, 429) or error.status_code >= 500
        if not passing or error.code == "insufficient_quota":
            return None
        asked = _retry_after(error.response.headers)
        return backoff if asked is None else asked

    def _read(self, completion: ChatCompletion) -> ChatCompletion:
        """Count the tokens, and leave only the final answer for instructor to parse."""
        if not getattr(completion, "choices", None) or not completion.choices[0].message:
            raise SapwoodError(
                f"The reply from {self._model.host} is not a chat completion: "
                "check the base URL, which usually ends in /v1."
            )
        choice, usage = completion.choices[0], completion.usage
        content: Any = choice.message.content or ""
        if isinstance(content, list):  # Some hosts answer in parts.
            content = "".join(part.get("text", "") for part in content)
        self._prompt_tokens += (usage and usage.prompt_tokens) or len(
            self._request.prompt
        ) // CHARACTERS_PER_TOKEN
        self._completion_tokens += (usage and usage.completion_tokens) or len(content) // CHARACTERS_PER_TOKEN
        self._charge.tokens = self._prompt_tokens + self._completion_tokens
        self._written = content[:LONGEST_ANSWER]
        choice.message.content = self._shown(final_answer(content)[:LONGEST_ANSWER])
        self._cut_short = choice.finish_reason == "length"
        if (
            self._cut_short
        ):  # instructor would give up, but a small model that rambles may well do better next time.
            choice.finish_reason = "stop"
        return completion

    def _explain(self, failure: InstructorRetryException) -> str:
        model, cause = self._model, failure.__cause__
        if isinstance(cause, _NoMoreRequests) and failure.failed_attempts:
            cause = failure.failed_attempts[-1].exception
        if isinstance(cause, SapwoodError):
            return str(cause)
        if isinstance(cause, openai.APIConnectionError):
            return f"I cannot connect to the model at {model.host}: start its server, or check the base URL."
        if isinstance(cause, openai.APIStatusError):
            return self._explain_status(cause)
        if self._cut_short:
            return (
                f"The model's answer was cut off at {model.max_tokens} tokens: raise max_tokens, or rephrase."
            )
        why = fault(cause) if isinstance(cause, ValidationError) else one_line(str(cause), 120)
        return f"The model gave no usable answer ({why}): rephrase, or use a stronger model."

    def _explain_status(self, error: openai.APIStatusError) -> str:
        model, status = self._model, error.status_code
        at = f"The model endpoint {model.host}"
        if status in (401, 403):  # Their own words are left out, as some hosts quote the key.
            lack = "refused the API key" if model.key else "needs an API key"
            return f"{at} {lack} (HTTP {status}): set a valid one."
        if status == 404:
            return f"{at} has not found {model.name!r} (HTTP 404): check the name and the base URL."
        if status == 402 or error.code == "insufficient_quota":
            return f"{at} says that the account is out of credit (HTTP {status}): check its billing."
        if status == 429:
            asked = _retry_after(error.response.headers)
            when = f"in {asked:.0f} s" if asked and asked >= 1 else "later"
            return f"{at} is rate limiting me (HTTP 429): try again {when}."
        detail = error.body.get("message", error.body) if isinstance(error.body, dict) else error.body
        fix = "try again later" if status >= 500 else 'if it takes no JSON schema, set the mode to "json"'
        return f"{at} answered HTTP {status} ({one_line(self._shown(str(detail)), 120)}): {fix}."

    def _shown(self, text: str) -> str:
        """Text from the endpoint, made safe to log: valid Unicode, and without the key."""
        key = self._model.key
        is_secret = len(key) >= 8  # Servers that need no key are given words such as "ollama" or "x".
        return (text.replace(key, "[key]") if is_secret else text).encode(errors="replace").decode()


class _NoMoreRequests(Exception):
    """Retries have used up the requests that a repair would need."""


def _retry_after(headers: Mapping[str, str]) -> float | None:
    """The header holds either seconds or a date."""
    value = headers.get("retry-after", "")
    try:
        return max(0.0, float(value))
    except ValueError:
        date = parsedate_tz(value)
        return max(0.0, mktime_tz(date) - time.time()) if date else None
