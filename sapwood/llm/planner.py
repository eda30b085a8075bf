"""Turns a request into typed steps and an acknowledgement, in one call."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field, create_model

from sapwood.llm.briefing import Briefing
from sapwood.llm.request import Form, Request, Turn
from sapwood.mind.experiences import one_line

MOST_STEPS = 16
LONGEST_REQUEST = 1000

_RULES = """\
Turn the last request into JSON: {"steps":[{"do":NAME,...}],"say":TEXT}.
Give only end goals, as few as will do: the means are worked out for you. Small talk takes no steps.
say: one short line in the speaker's language. Never say that it is done, or invent facts.
Steps (? may be null):"""


class Plan(Form):
    """What to do, and what to say."""

    steps: list[Any]
    say: str = ""


@dataclass(frozen=True)
class Example:
    """A request and its right answer, with the steps as JSON data."""

    request: str
    steps: Sequence[dict[str, Any]]
    say: str


@dataclass(frozen=True)
class Setback:
    """How far the request has come: the steps that are `done`, and the `trouble` that stopped the next."""

    done: Sequence[str] = ()
    trouble: str = ""

    def __str__(self) -> str:
        done = f"\nAlready done, not to be repeated: {one_line('; '.join(self.done[-8:]), 400)}" * bool(
            self.done
        )
        trouble = f"\nFailed: {one_line(self.trouble, 400)}\nPlan the rest another way, or give no steps."
        return done + trouble * bool(self.trouble)


class Planner:
    """`steps` is the type of a list of steps, and `catalogue` has a line for each kind.

    The fixed text comes first, for an endpoint to cache. The examples come last, next to the request:
    with the briefing between them, a small model copies from that instead.
    """

    def __init__(self, character: str, steps: Any, catalogue: str) -> None:
        self.instructions = f"{character}\n{_RULES}\n{catalogue}"
        self._form = create_model("Plan", __base__=Plan, steps=(steps, Field(max_length=MOST_STEPS)))

    def request(
        self, text: str, briefing: Briefing, examples: Sequence[Example], setback: Setback
    ) -> Request:
        notice = f"The next {len(examples)} requests are only examples. The last one is real."
        turns = [
            Turn("system", self.instructions),
            Turn("user", f"{briefing}\n\n{notice}"),
            Turn("assistant", "Ready."),
        ]
        for example in examples:
            answer = json.dumps({"steps": example.steps, "say": example.say}, ensure_ascii=False)
            turns += [Turn("user", f"Request: {example.request}"), Turn("assistant", answer)]
        text = one_line(text, LONGEST_REQUEST)
        return Request("plan", text, (*turns, Turn("user", f"Request: {text}{setback}")), self._form)
