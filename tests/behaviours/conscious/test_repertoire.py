import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError, create_model

from sapwood.behaviours.conscious import Repertoire, Step, Unclear
from sapwood.errors import SapwoodError
from tests.behaviours.conscious.orchard import SKILLS, Follow, Give, Pick, Say, WalkTo


@pytest.fixture(scope="module")
def repertoire():
    return Repertoire(SKILLS)


@pytest.mark.parametrize(
    ("text", "steps"),
    [
        ("get apple", [Pick(fruit="apple")]),
        ("get apple,then follow me", [Pick(fruit="apple"), Follow()]),
        ("  Please PICK me\t3   Red Plums. ", [Pick(fruit="red plum", count=3)]),
        ("get a dozen green plums, thanks!", [Pick(fruit="green plum", count=12)]),
        ('get \uff12\u00a0"apples"\u200b', [Pick(fruit="apple", count=2)]),
        ("go to 10, -3 slowly", [WalkTo(spot=(10, -3), pace="slowly")]),
        (
            "get apple, and then give me apple then follow me",
            [Pick(fruit="apple"), Give(fruit="apple"), Follow()],
        ),
        ("say Well, then what? Help me, please!", [Say(text="Well, then what? Help me, please!")]),
        ("say Coming! and then follow me", [Say(text="Coming!"), Follow()]),
    ],
)
def test_orders_are_read_as_people_type_them(repertoire, text, steps):
    assert repertoire.parse(text) == steps


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("get 3 plums", "Red plum or green plum"),
        ("get 3 appels", "no fruit called 'appels'"),
        ("get blue apple", "no fruit called 'blue apple'"),
        ("get 0 apples", "'0' will not do for the count"),
        ("give apple", r'like this: "give me \[COUNT\] FRUIT"'),
        ("get apple then dance", 'no order that begins with "dance"'),
        ("get " + "very " * 100 + "ripe apples", "like this"),
        ("get apple then " * 100, "too long"),
        ("...", "Tell me what to do"),
    ],
)
def test_an_unclear_order_gets_a_question_or_a_hint(repertoire, text, answer):
    with pytest.raises(Unclear, match=answer):
        repertoire.parse(text)


WORDS = st.sampled_from(["get", "say", "go", "to", "me", "then", "and", "please", "3", "apple", "now", ","])


@settings(derandomize=True, deadline=None)
@given(st.lists(WORDS | st.text(max_size=3), max_size=8).map(" ".join))
def test_any_line_is_either_unclear_or_steps_that_survive_storage(repertoire, text):
    try:
        steps = repertoire.parse(text)
    except Unclear:
        return
    assert steps == [repertoire.load(json.loads(json.dumps(step.dump()))) for step in steps]


@pytest.mark.parametrize("text", ["get 3 red plum", "goto 1 -2", "goto 1 -2 fast", "follow me"])
def test_a_step_prints_as_its_order(repertoire, text):
    assert str(*repertoire.parse(text)) == text


def test_the_wire_schema_suits_strict_mode_and_validates_to_steps(repertoire):
    plan = create_model("Plan", steps=(list[repertoire.wire], ...))
    schema = plan.model_json_schema()
    for step in schema["properties"]["steps"]["items"]["anyOf"]:
        assert step["required"] == list(step["properties"]) and step["required"][0] == "do"
        assert step["additionalProperties"] is False
    assert not any(
        word in json.dumps(schema) for word in ("default", "oneOf", "discriminator", "prefixItems")
    )

    answer = [{"do": "pick", "fruit": "Apples", "count": None}, {"do": "walk_to", "spot": "1 2"}]
    parsed = plan.model_validate_json(json.dumps({"steps": answer}), strict=True)
    assert parsed.steps == [Pick(fruit="apple"), WalkTo(spot=(1, 2))]
    with pytest.raises(ValidationError, match="no step called 'fly'; use one of: pick, give"):
        plan(steps=[{"do": "fly"}])


def test_one_class_gives_a_skill_its_order_prompt_line_docs_row_and_help():
    repertoire = Repertoire([WalkTo])

    @repertoire.add
    class RingBell(Step):
        """Ring the bell."""

        times: int = 1

        def run(self, ctx, job):
            yield

    assert repertoire.parse("ring bell 2") == [RingBell(times=2)]
    assert repertoire.prompt().splitlines() == [
        "walk_to(spot: x y, pace?: fast|slowly): Walk to a spot.",
        "ring_bell(times?): Ring the bell.",
    ]
    assert "| `ring bell [TIMES]` | `ring_bell(times?)` | Ring the bell. |" in repertoire.table()
    assert repertoire.help() == "goto SPOT [PACE], ring bell [TIMES]"


@pytest.mark.parametrize("order", ["wave {hnad}", "{hand} wave", "wave [{hand}"])
def test_a_mistaken_pattern_is_refused_when_the_skill_is_defined(order):
    with pytest.raises(SapwoodError, match="The order"):

        class Wave(Step):
            orders = (order,)
            hand: str
