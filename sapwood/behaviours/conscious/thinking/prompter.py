"""Makes planning requests from a repertoire and a game's lessons."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

from pydantic import BeforeValidator

from sapwood.behaviours.conscious.orders.reading import Unclear
from sapwood.behaviours.conscious.plans.repertoire import Repertoire
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.behaviours.conscious.thinking.asides import ASIDES, Decline
from sapwood.behaviours.conscious.thinking.setting import Lesson
from sapwood.llm import Request
from sapwood.llm.briefing import Briefing
from sapwood.llm.likeness import Likeness
from sapwood.llm.planner import Example, Planner, Setback

NEAREST_SHOWN = 4


class Prompter:
    def __init__(self, character: str, kinds: Iterable[type[Step]], lessons: Sequence[Lesson]) -> None:
        self.repertoire = Repertoire([*ASIDES, *kinds])
        self._lessons = lessons
        self._likeness = Likeness([_wording(lesson) for lesson in lessons])
        wire: Any = self.repertoire.wire
        steps = Annotated[list[wire], BeforeValidator(self._read)]
        self.planner = Planner(character, steps, self.repertoire.prompt())

    def request(self, text: str, briefing: Briefing, setback: Setback) -> Request:
        return self.planner.request(text, briefing, self._examples(text)[::-1], setback)

    def _examples(self, text: str) -> list[Example]:
        """The nearest lessons, and always one of small talk and one of a refusal, the nearest first."""
        ranked = [self._lessons[index] for index in self._likeness.ranking(text)]
        examples = list(islice(self._teachable(ranked), NEAREST_SHOWN))
        for orders in ("", Decline.verb):
            other = islice(self._teachable(lesson for lesson in ranked if lesson.orders == orders), 1)
            examples += [example for example in other if example not in examples]
        return examples

    def _teachable(self, lessons: Iterable[Lesson]) -> Iterator[Example]:
        for request, orders, say in lessons:
            with suppress(Unclear):  # It teaches a skill that this agent does not have.
                yield Example(request, [step.dump() for step in self._read(orders)], say)

    def _read(self, steps: Any) -> Any:
        """A plan may also be written as direct orders."""
        if isinstance(steps, str):
            return self.repertoire.parse(steps) if steps else []
        return steps


def _wording(lesson: Lesson) -> str:
    """The request without the things that it names: examples are chosen by how they ask, not for what."""
    arguments = " ".join(order.partition(" ")[2] for order in lesson.orders.split(" then "))
    things = re.findall(r"[a-z]{3,}", arguments.casefold())
    return " ".join(word for word in lesson.request.split() if not word.casefold().startswith(tuple(things)))
