"""A tree's own question, answered in the shape of any pydantic model."""

import json
from functools import lru_cache

from pydantic import BaseModel, PydanticUserError
from pydantic.json_schema import GenerateJsonSchema

from sapwood.errors import SapwoodError
from sapwood.llm.briefing import Briefing
from sapwood.llm.request import Request, Turn
from sapwood.mind.experiences import one_line

_RULES = "Answer the question with JSON alone. Write an instance of this schema, not the schema itself:"


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: object) -> bool:
        return False


def question(
    text: str, answer: type[BaseModel], briefing: Briefing | None = None, *, character: str = ""
) -> Request:
    """The answer's schema is in the prompt, since a host that enforces one seldom shows it to the model."""
    if not (isinstance(answer, type) and issubclass(answer, BaseModel)):
        raise SapwoodError(f"{answer!r} is not a pydantic model; pass a subclass of BaseModel.")
    instructions = Turn("system", f"{character}\n{_RULES}\n{_described(answer)}".strip())
    asked = f"Question: {text.strip().encode(errors='replace').decode()}"

    def turns(share: float) -> tuple[Turn, ...]:
        return instructions, Turn("user", f"{briefing.text(share) if briefing else ''}\n\n{asked}".strip())

    return Request("ask", one_line(text), turns(1), answer, shorten=turns)


@lru_cache(maxsize=128)
def _described(answer: type[BaseModel]) -> str:
    try:
        schema = answer.model_json_schema(schema_generator=_Untitled)
    except PydanticUserError as error:
        raise SapwoodError(
            f"A model cannot write a {answer.__name__} ({one_line(error.message, 160)}); "
            "give its fields types that JSON can hold."
        ) from error
    return json.dumps(schema, ensure_ascii=False, separators=(",", ":"))
