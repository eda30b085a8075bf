"""Turns a request into typed steps and an acknowledgement, in one call."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field, create_model

from sapwood.llm.briefing import Briefing
from sapwood.llm.context import fitted
from sapwood.llm.request import Form, Request, Turn
from sapwood.llm.shape import shape_of
from sapwood.mind.experiences import one_line

MOST_STEPS = 16
FEWEST_EXAMPLES = 2
LONGEST_REQUEST = 1000
PROMPT_SIZE = 2200  # by the high estimate of `tokens_in`, which real tokenizers count as under 2,000

_RULES = """\
Turn the last request into JSON: {"steps":[{"do":NAME,...}],"say":TEXT}.
Give only end goals, as few as will do: the means are worked out for you. Leave no part of a request out.
What the speaker wants to have is bring; what is for you is obtain. Name the very item that is asked for.
A question about you is report. Being told to stop is stop. Only small talk takes no steps.
say: one short line in the speaker's language. Never say that it is done, promise more, or invent facts.
Steps (? may be empty):"""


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
    found: str = ""
    pointing: str = ""


@dataclass(frozen=True)
class Setback:
    """How far the request has come: the steps that are `done`, and the `trouble` that stopped the next.

    `found` is what they found out, if the plan has stopped to decide.
    """

    done: Sequence[str] = ()
    trouble: str = ""
    found: Sequence[str] = ()

    def __str__(self) -> str:
        if self.found:
            looked = f"\nAlready done: {one_line('; '.join(self.done[-8:]), 300)}" * bool(self.done)
            found = one_line("; ".join(self.found[-4:]), 600)
            return f"{looked}\nFound: {found}\nNow give the steps that this calls for, or none."
        done = f"\nAlready done, not to be repeated: {one_line('; '.join(self.done[-8:]), 400)}" * bool(
            self.done
        )
        trouble = f"\nFailed: {one_line(self.trouble, 400)}\nPlan the rest another way, or give no steps."
        return done + trouble * bool(self.trouble)


class Planner:
    """`steps` is the type of a list of steps, and `catalogue` is what every prompt says of them.

    The fixed text comes first, for an endpoint to cache. The examples come last, next to the request:
    with the briefing between them, a small model copies from that instead.
    """

    def __init__(self, character: str, steps: Any, catalogue: str) -> None:
        self.instructions = f"{character}\n{_RULES}\n{catalogue}"
        self._form = create_model("Plan", __base__=Plan, steps=(steps, Field(max_length=MOST_STEPS)))

    def request(
        self,
        text: str,
        briefing: Briefing,
        examples: Sequence[Example],
        setback: Setback,
        steps: str = "",
        pointing: str = "",
    ) -> Request:
        """`examples` has the nearest last, `steps` describes more kinds, and `pointing` is what "this" is."""
        text = one_line(text, LONGEST_REQUEST)
        asked = _asking(text, pointing, setback)

        def turns(share: float) -> tuple[Turn, ...]:
            shown = examples if share > 0.25 else examples[-FEWEST_EXAMPLES:]
            notice = f"The next {len(shown)} requests are only examples. The last one is real."
            return (
                Turn("system", self.instructions),
                Turn("user", "\n\n".join(filter(None, (briefing.text(share), steps, notice)))),
                Turn("assistant", "Ready."),
                *(turn for example in shown for turn in self._exchange(example)),
                asked,
            )

        request = Request("plan", text, turns(1), self._form, shorten=turns)
        return replace(request, turns=fitted(request, PROMPT_SIZE, least=0.1))

    def _exchange(self, example: Example) -> tuple[Turn, Turn]:
        """Spelled as the schema will make the model spell it."""
        answer = shape_of(self._form).write({"steps": list(example.steps), "say": example.say})
        found = Setback(found=[example.found] * bool(example.found))
        asked = _asking(example.request, example.pointing, found)
        return asked, Turn("assistant", json.dumps(answer, ensure_ascii=False))


def _asking(text: str, pointing: str, setback: Setback) -> Turn:
    pointing = f"\nPointing at: {pointing}" * bool(pointing)
    return Turn("user", f"Request: {text}{pointing}{setback}")
