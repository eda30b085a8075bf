import json
from datetime import date
from enum import Enum
from typing import Annotated, Any, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import BaseModel, ConfigDict, Field, RootModel, create_model, field_validator

from sapwood.errors import SapwoodError
from sapwood.llm.question import question
from sapwood.llm.shape import MOST_UNIONS, Shape
from tests.llm import hosts
from tests.llm.asking import HELLO, ask, full_briefing, planning
from tests.llm.endpoint import Endpoint


class Wood(Enum):
    OAK = "oak"
    BIRCH = "birch"


class Axe(BaseModel):
    kind: Literal["axe"]
    title: str = Field(description="what the axe is called")


class Hands(BaseModel):
    kind: Literal["hands"]


class Shift(BaseModel):
    """A day in the forest."""

    model_config = ConfigDict(strict=True)

    logs: int = Field(ge=1, le=64, description="how many to fell")
    wood: Wood = Field(Wood.OAK, description="which trees")
    tool: Annotated[Axe | Hands, Field(discriminator="kind")]
    at: tuple[int, int, int]
    day: date | None = None
    helpers: list[Annotated[str, Field(max_length=16)]] = Field([], max_length=2)
    pace: Literal[1, 2] = 1
    default: str = Field("", validation_alias="Default", serialization_alias="other")

    @field_validator("logs")
    @classmethod
    def doubled(cls, logs):
        if logs == 13:
            raise ValueError("thirteen is unlucky")
        return 2 * logs


class Chore(BaseModel):
    parts: list["Chore"] = Field([], description="what it takes")


class Stock(BaseModel):
    counts: dict[str, int] = Field(description="items by name")
    anything: Any = None


SHIFT = {"logs": 40, "tool": {"kind": "axe", "title": "Biter"}, "at": [1, 2, 3], "Default": "x"}


@pytest.mark.parametrize("mode", ["schema", "json", "tools", "text"])
def test_the_model_sees_the_descriptions_and_the_answer_reads_back_as_it_was_meant(mode):
    with Endpoint(SHIFT) as endpoint:
        answer = ask(endpoint.model(mode=mode), question("How many logs?", Shift, full_briefing()))
    shift = Shift.model_validate_json(answer.text)
    assert (shift.logs, shift.wood, shift.tool.title, shift.default) == (80, Wood.OAK, "Biter", "x")
    for told in "How many logs?", "how many to fell", "which trees", "what the axe is called", "world 0":
        assert told in endpoint.requests[0].prompt


@pytest.mark.parametrize("host", [hosts.openai, hosts.anthropic, hosts.gemini])
def test_the_hosts_that_are_strict_about_schemas_enforce_a_users(host):
    with Endpoint(SHIFT, host=host) as endpoint:
        assert ask(endpoint.model(), question("How many logs?", Shift, None)).error is None
    assert "title" in json.dumps(endpoint.requests[-1].schema["properties"]["tool"])


def test_a_broken_limit_and_a_validators_complaint_are_repaired():
    with Endpoint({**SHIFT, "logs": 99}, {**SHIFT, "logs": 13}, SHIFT) as endpoint:
        assert ask(endpoint.model(), question("How many logs?", Shift, None)).error is None
    assert "less than or equal to 64" in endpoint.requests[1].prompt
    assert "thirteen is unlucky" in endpoint.requests[2].prompt


@pytest.mark.parametrize(
    ("form", "reply"),
    [(Chore, {"parts": [{"parts": []}]}), (Stock, {"counts": {"coal": 3}}), (RootModel[list[int]], [1, 2])],
)
def test_a_form_that_no_strict_schema_can_say_is_asked_for_in_the_prompt(form, reply):
    with Endpoint(f"```json\n{json.dumps(reply)}\n```", host=hosts.anthropic) as endpoint:
        answer = ask(endpoint.model(), question("Well?", form, None))
    assert (json.loads(answer.text), answer.requests) == (reply, 1)


def test_the_main_model_answers_and_pays():
    with Endpoint(SHIFT) as main, Endpoint(HELLO) as other:
        model = main.model(chat=other.model(), reflect=other.model())
        ask(model, question("How many logs?", Shift, None))
    assert (len(main.requests), model.budget.spent) == (1, (1, 120))


def test_a_question_too_long_for_the_context_is_refused_unsent():
    with Endpoint(SHIFT) as endpoint:
        answer = ask(endpoint.model(), question("How many logs? " * 2000, Shift, None))
    assert ("raise `context`" in answer.error, endpoint.requests) == (True, [])


def test_what_cannot_be_an_answer_is_named():
    odd = create_model("Odd", __config__=ConfigDict(arbitrary_types_allowed=True), thing=(Endpoint, ...))
    for form, complaint in (int, "not a pydantic model"), (odd, "cannot write"):
        with pytest.raises(SapwoodError, match=complaint):
            question("Well?", form, None)


def test_the_planners_examples_are_spelled_as_its_schema_demands():
    request = planning("open the gate, then follow me and build a house")
    schema = Shape(request.form).strict(limits=False)
    examples = [json.loads(turn.content) for turn in request.turns[3:] if turn.role == "assistant"]
    assert examples and all(fits(example, schema) for example in examples)


VALUES = {
    int: st.integers(-9, 9),
    bool: st.booleans(),
    float: st.floats(-9, 9),
    str: st.text("ab1 ", min_size=1, max_size=3),
    Literal["a", "b"]: st.sampled_from("ab"),
}


def fits(value, schema):
    if "anyOf" in schema:
        return any(fits(value, member) for member in schema["anyOf"])
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        return value.keys() == fields.keys() and all(fits(value[name], fields[name]) for name in fields)
    if isinstance(value, list):
        return "items" in schema and all(fits(each, schema["items"]) for each in value)
    kinds = {int: "integer", bool: "boolean", float: "number", str: "string", type(None): "null"}
    return kinds[type(value)] == schema["type"] and value in schema.get("enum", [value])


@settings(max_examples=30)
@given(st.lists(st.sampled_from(list(VALUES)), min_size=12, max_size=30), st.data())
def test_any_number_of_optional_fields_travels_in_few_unions_and_comes_back_whole(kinds, data):
    fields = {f"f{number}": kind for number, kind in enumerate(kinds)}
    inner = create_model("Inner", **{name: (kind | None, None) for name, kind in fields.items()})
    shape = Shape(create_model("Outer", all=(list[inner], ...)))
    meant = {"all": [{name: data.draw(st.none() | VALUES[kind]) for name, kind in fields.items()}]}

    schema, written = shape.strict(limits=False), shape.write(meant)

    assert json.dumps(schema).count("anyOf") <= MOST_UNIONS
    assert fits(written, schema)
    assert json.loads(shape.read(json.dumps(written))) == meant
