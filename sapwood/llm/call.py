"""One call to an endpoint, through instructor and openai. Slow to import, so it is loaded off the tick."""

import asyncio
import json
import logging
import os
import re
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import instructor
import openai
from instructor.core import InstructorRetryException
from openai.types.chat import ChatCompletion
from pydantic import BaseModel, ValidationError

from sapwood.errors import SapwoodError
from sapwood.llm import statuses
from sapwood.llm.context import ANSWER_ROOM, clipped, fitted, size_of, tokens_in
from sapwood.llm.dialect import FIRST_CAP, Options, cap_in
from sapwood.llm.hosts import OPENAI
from sapwood.llm.reasoning import final_answer, without_reasoning
from sapwood.llm.request import Answer, Exchange, Form, Request, Turn, fault, transcript
from sapwood.llm.shape import shape_of
from sapwood.mind.experiences import one_line

if TYPE_CHECKING:
    from sapwood.llm.model import Model

# instructor logs each failure that it also raises, and we report those in the user's words.
logging.getLogger("instructor.v2.retry").setLevel(logging.CRITICAL)

REPAIRS = 2
LONGEST_ECHO = 170  # tokens of a bad answer, and again of its errors, that a repair sends back
LONGEST_ANSWER = 20_000
_PYDANTIC_NOISE = re.compile(r" \[type=.*|\n *For further information.*")


class Call:
    """instructor asks for repairs and `_send` retries, both out of one count of requests and one deadline."""

    def __init__(self, model: "Model", request: Request, bill: Callable[[int], None]) -> None:
        self._model = model
        self._request = request
        self._bill = bill
        self._shape = shape_of(request.form)
        self._form = re.sub(r"\W", "_", request.form.__name__, flags=re.ASCII)[:64]
        self._turns = request.turns
        self._requests = self._prompt_tokens = self._completion_tokens = 0
        self._written = ""
        self._cut_off: str | None = None
        self._ends = time.monotonic() + model.deadline

    async def answer(self) -> Answer:
        model, error = self._model, None
        try:
            async with asyncio.timeout(model.deadline):
                await self._ask()
        except TimeoutError:
            error = (
                f"The model at {model.host} timed out with no answer in {model.deadline:g} s: "
                "check the server, or raise the deadline."
            )
        except InstructorRetryException as failure:
            error = self._explain(failure)
        text, error = self._shown(self._written), error and self._shown(error)
        shortened = transcript(self._turns) if self._turns != self._request.turns else ""
        return Answer(text, error, self._requests, self._prompt_tokens, self._completion_tokens, shortened)

    async def _ask(self) -> None:
        model, accept = self._model, self._accept

        class Checked(BaseModel):
            """Stands in for the form, whose schema instructor would send whole."""

            @classmethod
            def model_validate_json(cls, json_data: Any, **_: Any) -> Any:
                accept(json_data)
                return cls()

        async with openai.AsyncOpenAI(
            base_url=model.url, api_key=model.key or "none", max_retries=0, timeout=None
        ) as client:

            async def create(messages: list[dict[str, Any]], **_: Any) -> ChatCompletion:
                return await self._send(client, [_echo(each) for each in messages[-2:]])

            ask: Any = instructor.patch(create=create, mode=instructor.Mode.JSON_SCHEMA)
            # The prompt is fitted to each request, so instructor's messages are its repairs alone.
            await ask(messages=[], response_model=Checked, max_retries=REPAIRS)

    def _accept(self, written: str) -> None:
        """Our own forms are kept as they were understood. A user's may not read what it writes itself."""
        meant = self._shape.read(written)
        form = self._request.form.model_validate_json(meant)
        self._written = form.model_dump_json() if isinstance(form, Form) else meant

    async def _send(self, client: openai.AsyncOpenAI, repair: list[Turn]) -> ChatCompletion:
        model = self._model
        while self._requests < model.requests:
            body, size = self._body(repair)
            spent = self._prompt_tokens + self._completion_tokens
            self._bill(spent + size)  # Beforehand: a request costs this even if we never see its answer.
            self._requests += 1
            self._request.exchanges.append(exchange := Exchange(tuple(repair)))
            try:
                completion = await client.chat.completions.create(**body, extra_headers=self._headers())
            except (openai.APIConnectionError, openai.APIStatusError) as error:
                self._bill(spent)
                exchange.outcome = f"[failed]\n{getattr(error, 'status_code', 'no connection')}"
                await self._recover(error, body)
            else:
                if self._read(completion, body, size):
                    return completion
        raise _NoMoreRequests

    def _body(self, repair: list[Turn]) -> tuple[Options, int]:
        """The next request, and how many tokens it may take up."""
        model, shape = self._model, self._shape_options()
        tools = tokens_in(json.dumps(shape["tools"])) if "tools" in shape else 0
        room = model.context - ANSWER_ROOM - tools
        if tools and size_of(fitted(self._request, room, least=0.3)) > room:
            # The briefing is worth more, and the prompt has the shape.
            shape, tools, room = {}, 0, room + tools
        self._turns = fitted(self._request, room - size_of(repair))
        if size_of(self._turns) > room:
            raise SapwoodError(
                f"The prompt needs a context of about {model.context - room + size_of(self._turns)} tokens, "
                f"not {model.context}: shorten it, or raise `context` if the model's server has more."
            )
        turns = *self._turns, *repair
        size = size_of(turns) + tools
        options = model.dialect.options(model.context - size)
        messages = [turn._asdict() for turn in turns]
        return {"model": model.remote_name, "messages": messages, **shape, **options}, size

    def _shape_options(self) -> Options:
        model, name = self._model, self._form
        strict = self._shape.strict(limits=model.provider.is_local)
        if not strict or model.mode == "text" or not model.dialect.takes_shape(name):
            return {}
        if model.mode == "json":
            return {"response_format": {"type": "json_object"}}
        if model.mode == "schema":
            schema = {"name": name, "strict": True, "schema": strict}
            return {"response_format": {"type": "json_schema", "json_schema": schema}}
        tool = {"name": name, "description": "Give your answer.", "parameters": self._shape.brief()}
        return {
            "tools": [{"type": "function", "function": tool}],
            "tool_choice": {"type": "function", "function": {"name": name}},
        }

    def _headers(self) -> dict[str, Any]:
        """The openai library adds these from the environment, whatever the host."""
        if self._model.provider is OPENAI:
            return {}
        custom = re.findall(r"(?m)^\s*([^:\n]*?)\s*:", os.environ.get("OPENAI_CUSTOM_HEADERS", ""))
        theirs = dict.fromkeys(["OpenAI-Organization", "OpenAI-Project", *custom], openai.omit)
        return {**theirs, "Authorization": f"Bearer {self._model.key or 'none'}"}

    async def _recover(self, error: openai.APIError, sent: Options) -> None:
        """Get ready for another request, or raise the error if none could help."""
        model = self._model
        if statuses.is_refusal(error):
            if not model.dialect.concede(sent, self._form, statuses.complaint_in(error.body)):
                model.dialect.forget()  # Giving way did not help, so the fault lay elsewhere.
                raise error
            wait: float | None = 0.0
        else:
            wait = statuses.wait_after(error, self._requests)
        if wait is None or self._requests >= model.requests or time.monotonic() + wait > self._ends:
            raise error
        await asyncio.sleep(wait)

    def _read(self, completion: ChatCompletion, sent: Options, size: int) -> bool:
        """Count the tokens, and leave only the final answer for instructor. False if it must be sent anew."""
        if not getattr(completion, "choices", None) or not completion.choices[0].message:
            complaint = one_line(self._shown(statuses.complaint_in(getattr(completion, "error", None))), 160)
            raise SapwoodError(
                f"The reply from {self._model.host} is not a chat completion"
                + (
                    f" ({complaint}): try again later."
                    if complaint
                    else ": check the base URL, which usually ends in /v1."
                )
            )
        choice, usage, dialect = completion.choices[0], completion.usage, self._model.dialect
        message: Any = choice.message
        content = message.tool_calls[0].function.arguments if message.tool_calls else message.content
        if isinstance(content, list):  # Some hosts answer in parts.
            content = "".join(part.get("text", "") for part in content)
        content = json.dumps(content) if isinstance(content, dict) else content or ""
        self._written = self._shown(content[:LONGEST_ANSWER])
        self._request.exchanges[-1].outcome = f"[answer]\n{self._written}"
        prompt = (usage and usage.prompt_tokens) or size
        written = (usage and usage.completion_tokens) or tokens_in(self._written)
        self._prompt_tokens += prompt
        # Gemini counts its thinking in the total alone.
        self._completion_tokens += max(written, ((usage and usage.total_tokens) or 0) - prompt)
        self._bill(self._prompt_tokens + self._completion_tokens)

        answer = self._shown(final_answer(content)[:LONGEST_ANSWER])
        message.content, message.tool_calls, self._cut_off = answer, None, None
        if choice.finish_reason == "length":
            choice.finish_reason = "stop"  # instructor would give up, but a model that rambled may do better.
            return self._is_worth_repair(without_reasoning(content), sent)
        # Held to a grammar, some models on LM Studio never leave their reasoning.
        stuck = not answer and getattr(message, "reasoning_content", None)
        return not (stuck and dialect.drop_shape(sent, self._form))

    def _is_worth_repair(self, answer: str, sent: Options) -> bool:
        """Of an answer that was cut off. If thinking took the room, a repair would end the same way."""
        cap, fixed = cap_in(sent), self._model.max_tokens
        self._cut_off = "The model's answer was cut off" + (f" at {cap} tokens" if cap else "")
        self._cut_off += ": raise max_tokens or the server's context, or use a model that thinks less."
        begun = answer.lstrip().startswith(("{", "[", "`"))
        if begun and (fixed or len(answer) >= (cap or FIRST_CAP)):
            return True
        if not self._model.dialect.make_room(sent):
            raise SapwoodError(self._cut_off)
        return False

    def _explain(self, failure: InstructorRetryException) -> str:
        model, cause = self._model, failure.__cause__
        if isinstance(cause, _NoMoreRequests) and failure.failed_attempts:
            cause = failure.failed_attempts[-1].exception
        if isinstance(cause, SapwoodError):
            return str(cause)
        if isinstance(cause, openai.APIConnectionError):
            return f"I cannot connect to the model at {model.host}: start its server, or check the base URL."
        if isinstance(cause, openai.APIStatusError):
            return statuses.explain(model, cause, self._shown(statuses.complaint_in(cause.body)))
        why = (
            fault(cause)
            if isinstance(cause, ValidationError)
            else one_line(str(cause) or "it was empty", 120)
        )
        return self._cut_off or f"The model gave no usable answer ({why}): rephrase, or use a stronger model."

    def _shown(self, text: str) -> str:
        """Text from the endpoint, made safe to log: valid Unicode, and without the key."""
        key = self._model.key
        is_secret = len(key) >= 8  # Servers that need no key are given words such as "ollama" or "x".
        return (text.replace(key, "[key]") if is_secret else text).encode(errors="replace").decode()


class _NoMoreRequests(Exception):
    """Retries have used up the requests that a repair would need."""


def _echo(message: dict[str, Any]) -> Turn:
    """A bad answer or its errors, with none of the reasoning that came with it."""
    text = _PYDANTIC_NOISE.sub("", message.get("content") or "(nothing)")
    return Turn(message["role"], clipped(text, LONGEST_ECHO))
