"""Reflection: insights from memories, and goals from insights."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any

from pydantic import Field, create_model

from sapwood.llm.briefing import LONGEST_LINE, SHORTEST_LINE, section
from sapwood.llm.request import Form, Request, Turn
from sapwood.mind import Goal, Recollection
from sapwood.mind.experiences import one_line

MOST_INSIGHTS = 3

_RULES = """\
Reflect on your numbered memories, and answer in JSON.
insights: up to 3 short conclusions that are not yet among your Insights. Each has:
- evidence: the numbers of the memories that show it
- text: the conclusion, naming whom or what it is about
- goal: one small, harmless thing to do about it, worded as an order to yourself, or "" for none
goals: only those of your numbered Goals that should change. Each has its number, a reason, and \
new_goal: a better wording, or "" to abandon it."""
_EXAMPLE = (
    Turn(
        "user", "## Memories\n- 1. Robin gave me a lamp\n- 2. I got lost at night\n- 3. Robin gave me a map"
    ),
    Turn(
        "assistant",
        '{"insights":[{"evidence":[1,3],"text":"Robin is generous to me.","goal":"go to Robin"},'
        '{"evidence":[2],"text":"I lose my way in the dark.","goal":""}],"goals":[]}',
    ),
)


class Conclusion(Form):
    """`evidence` counts the memories from 1."""

    evidence: list[int]
    text: str
    goal: str = ""


class Revision(Form):
    """`number` counts the open goals from 1."""

    number: int
    reason: str
    new_goal: str = ""


class Reflection(Form):
    """What was concluded."""

    insights: list[Conclusion]
    goals: list[Revision] = Field(default_factory=list)


def reflect(
    character: str, reviewed: Recollection, goals: Sequence[Goal], abilities: Sequence[str]
) -> Request:
    memories = [f"{number}. {memory.text}" for number, memory in enumerate(reviewed.memories, 1)]
    aims = [f"{number}. {goal.text}" for number, goal in enumerate(goals, 1)]
    rules = f"{character}\n{_RULES}\nA goal must be within what you can do: {', '.join(abilities)}."

    def turns(share: float) -> tuple[Turn, ...]:
        """Any memory or goal may be cited, so each is cut shorter and none left out."""
        longest = max(SHORTEST_LINE, int(LONGEST_LINE * share))
        sections = [
            section("Insights", [insight.text for insight in reviewed.insights], 700 * share),
            section("Goals", [one_line(aim, longest) for aim in aims], 2 * LONGEST_LINE * len(aims)),
            section(
                "Memories", [one_line(each, longest) for each in memories], 2 * LONGEST_LINE * len(memories)
            ),
        ]
        return Turn("system", rules), *_EXAMPLE, Turn("user", "\n".join(filter(None, sections)))

    form = _form(len(memories), len(goals))
    return Request("reflect", f"{len(memories)} memories", turns(1), form, shorten=turns)


@cache
def _form(memories: int, goals: int) -> type[Reflection]:
    """A form in which every insight must point to a memory that was shown."""
    number: Any = Annotated[int, Field(ge=1, le=memories)]
    evidence = (list[number], Field(min_length=1, max_length=memories))
    conclusion: Any = create_model("Conclusion", __base__=Conclusion, evidence=evidence)
    # Longer lists are not refused, only cut: the limits are for the grammar that holds a small model.
    return create_model(
        "Reflection",
        __base__=Reflection,
        insights=(list[conclusion], Field(json_schema_extra={"maxItems": MOST_INSIGHTS})),
        goals=(list[Revision], Field(default_factory=list, json_schema_extra={"maxItems": goals})),
    )
