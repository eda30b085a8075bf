"""A stand-in for `Model` that answers from a script, with no socket and no thread."""

import json
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import Any, TypeAlias

from pydantic import BaseModel

from sapwood.behaviours.conscious import Step
from sapwood.llm import Answer, Request
from sapwood.llm.request import Role
from sapwood.mind import Failure
from sapwood.mind.jobs import Jobs, Ticket


class Silence(Enum):
    NEVER = "never"


NEVER = Silence.NEVER
"""In a script: the call hangs."""

Reply: TypeAlias = str | float | Sequence[Step] | BaseModel | dict[str, Any] | Failure | Silence
Cue: TypeAlias = Reply | Callable[[Request], Reply]


class ScriptedModel:
    """Answers each role from its own list, in order, after `latency` ticks. A list's last entry repeats.

    A plan is direct-order text or a list of steps, and a chat answer is text. An answer to `Ask` or
    `Choose` is an instance of its class, or the value of its first field, such as an option's label; with no
    `ask`, they take the plans. Any entry may also be the whole answer as a dict, a `Failure`, `NEVER`, or a
    function from the `Request` to one of those. `requests` holds what was asked.

        ScriptedModel("get 1 wooden pickaxe then give me 1 wooden pickaxe", chat=["Hello!"], latency=40)
    """

    def __init__(
        self,
        *plans: Cue,
        ask: Iterable[Cue] = (),
        chat: Iterable[Cue] = (),
        reflect: Iterable[Cue] = (),
        latency: int = 10,
    ) -> None:
        self.latency = latency
        self.requests: list[Request] = []
        self._scripts: dict[Role, list[Cue]] = {
            "plan": list(plans) or [""],
            "ask": list(ask)
            or list(plans)
            or [Failure("The scripted model has no answer; give it ask=[...].")],
            "chat": list(chat) or [""],
            "reflect": list(reflect) or [{"insights": []}],
        }

    def asked(self, role: Role) -> list[Request]:
        return [request for request in self.requests if request.role == role]

    def start(self, request: Request, jobs: Jobs, job: Ticket) -> None:
        self.requests.append(request)
        script = self._scripts[request.role]
        cue = script.pop(0) if len(script) > 1 else script[0]
        reply = cue(request) if callable(cue) else cue
        if reply is not NEVER:
            answer = _answer(request, reply)
            jobs.delay(job, self.latency, lambda: answer)


def _answer(request: Request, reply: object) -> Answer:
    if isinstance(reply, Failure):
        return Answer(error=reply.reason, requests=1)
    if isinstance(reply, BaseModel):
        return Answer(reply.model_dump_json(by_alias=True), requests=1)
    field = {"plan": "steps", "chat": "say"}.get(request.role) or next(iter(request.form.model_fields))
    form = reply if isinstance(reply, dict) else {field: reply}
    return Answer(json.dumps(form, default=Step.dump), requests=1)
