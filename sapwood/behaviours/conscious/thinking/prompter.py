"""Makes planning requests from a repertoire and a game's lessons."""

import re
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import islice
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from sapwood.behaviours.conscious.orders.clauses import Unclear
from sapwood.behaviours.conscious.plans.repertoire import Repertoire
from sapwood.behaviours.conscious.plans.step import TAG, Step
from sapwood.behaviours.conscious.thinking.asides import ASIDES, Aside, Decline, Stop
from sapwood.behaviours.conscious.thinking.setting import Lesson
from sapwood.llm import Request
from sapwood.llm.briefing import Briefing
from sapwood.llm.likeness import Likeness
from sapwood.llm.planner import Example, Planner, Setback

NEAREST_SHOWN = 6
FEW_SKILLS = 20  # So many are all described in every prompt.
MOST_OWN = 6  # of a user's skills, which are described in every prompt
_BY_LESSON, _BY_WORDING = 6, 3  # how many other skills are described for a request


class Prompter:
    """Every prompt describes the `usual` steps and names the rest. Those that suit the request are added."""

    def __init__(
        self,
        character: str,
        kinds: Iterable[type[Step]],
        lessons: Sequence[Lesson],
        usual: Collection[str] = (),
    ) -> None:
        self.repertoire = Repertoire([*ASIDES, *kinds])
        self._lessons = lessons
        self._likeness = Likeness([_wording(lesson) for lesson in lessons])
        self._taught: dict[Lesson, Example | None] = {}
        self._in_lessons = {word for lesson in lessons for word in lesson.orders.split()}
        every = list(self.repertoire)
        own = [kind for kind in every if not kind.__module__.startswith("sapwood.")][-MOST_OWN:]
        fixed = [k for k in every if len(every) <= FEW_SKILLS or k.verb in usual or k in (*ASIDES, *own)]
        self._others = [kind for kind in every if kind not in fixed]
        self._wordings = Likeness([_wording_of(kind) for kind in self._others])
        catalogue = Repertoire(fixed).prompt()
        if self._others:
            catalogue += f"\nAlso: {', '.join(map(_in_brief, self._others))}"
        wire: Any = self.repertoire.wire
        self.planner = Planner(
            character, Annotated[list[wire], BeforeValidator(self._read), AfterValidator(_tidied)], catalogue
        )

    def request(self, text: str, briefing: Briefing, setback: Setback, pointing: str = "") -> Request:
        ranked = [self._lessons[index] for index in self._likeness.ranking(f"{text} {_kind_of(pointing)}")]
        ranked = [lesson for lesson in ranked if pointing or not lesson.pointing]
        examples = self._examples_after_a_look(ranked) if setback.found else self._examples(ranked)
        likely = self._likely(
            f"{text} {setback.trouble}", [*examples, *self._nearest(ranked, 2 * NEAREST_SHOWN)]
        )
        steps = f"More steps:\n{Repertoire(likely).prompt()}" if likely else ""
        return self.planner.request(text, briefing, examples[::-1], setback, steps, pointing)

    def _likely(self, text: str, examples: Sequence[Example]) -> list[type[Step]]:
        """The steps that like requests took, and those whose own wording is most like this one."""
        verbs = dict.fromkeys(step[TAG] for example in examples for step in example.steps)
        taught = [kind for verb in verbs if (kind := self.repertoire[verb]) in self._others]
        said = set(re.findall(r"\w+", text.casefold()))
        alike = [self._others[index] for index in self._wordings.ranking(text)]
        named = [kind for kind in alike if said.issuperset(kind.verb.split("_"))]
        # A small model takes up whatever it is offered, so a weak likeness counts only where no lesson could.
        alike = [
            *named,
            *(kind for kind in alike[:_BY_WORDING] if self._in_lessons.isdisjoint(kind.patterns[0].openers)),
        ]
        return list(dict.fromkeys([*taught[:_BY_LESSON], *alike[:_BY_WORDING]]))

    def _examples(self, ranked: Sequence[Lesson]) -> list[Example]:
        """The nearest lessons, and always one of small talk and one of a refusal, the nearest first."""
        ranked = [lesson for lesson in ranked if not lesson.found]
        examples = self._nearest(ranked, NEAREST_SHOWN)
        for orders in ("", Decline.verb):
            other = self._nearest((lesson for lesson in ranked if lesson.orders == orders), 1)
            examples += [example for example in other if example not in examples]
        return examples

    def _examples_after_a_look(self, ranked: Sequence[Lesson]) -> list[Example]:
        return self._nearest((lesson for lesson in ranked if lesson.found), NEAREST_SHOWN)

    def _nearest(self, lessons: Iterable[Lesson], count: int) -> list[Example]:
        return list(islice(filter(None, map(self._example, lessons)), count))

    def _example(self, lesson: Lesson) -> Example | None:
        if lesson not in self._taught:
            self._taught[lesson] = None
            with suppress(Unclear):  # It teaches a skill that this agent does not have.
                steps = [{TAG: s.verb, **s.model_dump(mode="json")} for s in self._read(lesson.orders)]
                self._taught[lesson] = Example(
                    lesson.request, steps, lesson.say, lesson.found, lesson.pointing
                )
        return self._taught[lesson]

    def _read(self, steps: Any) -> Any:
        """A plan may also be written as direct orders. A step whose fields were guessed is now described."""
        if isinstance(steps, str):
            return self.repertoire.parse(steps) if steps else []
        for step in steps if isinstance(steps, list) else ():
            if isinstance(step, dict) and (verb := str(step.get(TAG))) in self.repertoire:
                fields = self.repertoire[verb].model_fields
                if any(value is not None and name not in (TAG, *fields) for name, value in step.items()):
                    raise Unclear(f"{verb} takes only these fields: {', '.join(fields) or 'none'}")
        return steps


def _tidied(steps: list[Step]) -> list[Step]:
    """A small model may end a plan with `stop`, as a full stop, and that would cancel the earlier tasks."""
    ends_a_deed = len(steps) > 1 and isinstance(steps[-1], Stop) and not isinstance(steps[-2], Aside)
    return steps[:-1] if ends_a_deed else steps


def _wording(lesson: Lesson) -> str:
    """The request without the things that it names: examples are chosen by how they ask, not for what."""
    arguments = " ".join(order.partition(" ")[2] for order in lesson.orders.split(" then "))
    things = re.findall(r"[a-z]{3,}", arguments.casefold())
    said = (word for word in lesson.request.split() if not word.casefold().startswith(tuple(things)))
    return " ".join([*said, _kind_of(lesson.pointing)])


def _kind_of(thing: str) -> str:
    return thing.partition(" at ")[0].replace("_", " ")


def _wording_of(kind: type[Step]) -> str:
    return " ".join(
        [kind.verb.replace("_", " "), kind.summary(), re.sub(r"{\w+}", "", " ".join(kind.orders))]
    )


def _in_brief(kind: type[Step]) -> str:
    required = ", ".join(name for name, field in kind.model_fields.items() if field.is_required())
    return f"{kind.verb}({required})" if required else kind.verb
