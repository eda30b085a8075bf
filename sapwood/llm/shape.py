"""Any pydantic model's schema, reduced to what every host can enforce. The model itself checks the rest.

OpenAI wants every field required, and no defaults or `oneOf`. Anthropic and Gemini refuse limits on sizes
and numbers, and Anthropic takes at most 16 unions.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]

MOST_UNIONS = 16
_LIMITS = "minimum", "maximum", "minItems", "maxItems"
_SCALARS = "string", "integer", "number", "boolean", "null"
_AS_TEXT = (
    "asText"  # Marks a nullable value that is written as text, with "" for null. It holds the real type.
)


class _TooFree(Exception):
    """No strict schema can say it: a mapping, a field of any type, a recursion, or too many unions."""


class Shape:
    """A form's schema for the wire. If there is none, the prompt alone tells the model what to write."""

    def __init__(self, form: type[BaseModel]) -> None:
        schema = form.model_json_schema()
        self._schema: Schema | None = None
        with suppress(_TooFree):
            plain = _inlined(schema, schema.get("$defs", {}), ())
            if plain.get("type") == "object":
                self._schema = _with_few_unions(plain)

    def strict(self, *, limits: bool) -> Schema | None:
        """For a host that turns it into a grammar. Local servers take `limits`, which hold a small model."""
        return self._schema and _strict(self._schema, limits)

    def brief(self) -> Schema | None:
        """For a tool's parameters, which are put in the prompt, so a union of objects is made one object."""
        return self._schema and _brief(self._schema)

    def write(self, data: Any) -> Any:
        """The form's data as the strict schema would have a model write it."""
        return _converted(data, self._schema or {}, _to_text)

    def read(self, text: str) -> str:
        """What a model wrote, as JSON for the form itself."""
        with suppress(ValueError, RecursionError):
            written = json.loads(text)
            if (meant := _converted(written, self._schema or {}, _from_text)) != written:
                return json.dumps(meant)
        return text


@lru_cache(maxsize=128)
def shape_of(form: type[BaseModel]) -> Shape:
    return Shape(form)


def _inlined(schema: Schema | bool, definitions: Schema, within: tuple[str, ...]) -> Schema:
    """Only types, choices, limits and structure, with no references."""
    if isinstance(schema, bool):
        raise _TooFree
    if name := schema.get("$ref", "").rpartition("/")[2]:
        if name in within or name not in definitions:
            raise _TooFree
        return _inlined(definitions[name], definitions, (*within, name))
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return _union([_inlined(choice, definitions, within) for choice in choices])
    kind = schema.get("type")
    plain = {"type": kind} | {key: schema[key] for key in _LIMITS if key in schema}
    if kind == "object" and "properties" in schema and not schema.get("additionalProperties"):
        fields = schema["properties"].items()
        return plain | {"properties": {name: _inlined(each, definitions, within) for name, each in fields}}
    if kind == "array":
        members = schema.get("prefixItems") or [schema.get("items", True)]
        return plain | {"items": _union([_inlined(member, definitions, within) for member in members])}
    if kind not in _SCALARS:
        raise _TooFree
    choices = [schema["const"]] if "const" in schema else schema.get("enum")
    return plain | ({"enum": list(choices)} if choices else {})


def _union(members: list[Schema]) -> Schema:
    flat = [each for member in members for each in member.get("anyOf", [member])]
    distinct = list({repr(each): each for each in flat}.values())
    return distinct[0] if len(distinct) == 1 else {"anyOf": distinct}


def _unions(schema: Schema) -> Iterator[Schema]:
    if "anyOf" in schema:
        yield schema
    inner = [*schema.get("anyOf", ()), *schema.get("properties", {}).values(), schema.get("items")]
    for each in filter(None, inner):
        yield from _unions(each)


def _with_few_unions(schema: Schema) -> Schema:
    """Past the limit, objects that differ only in their tags are joined, and then nulls are written as ""."""
    if len(list(_unions(schema))) <= MOST_UNIONS:
        return schema
    for union in _unions(schema):
        union["anyOf"] = _joined(union["anyOf"])
    unions = list(_unions(schema))
    spare = len(unions) - MOST_UNIONS
    nullable = [(union, member) for union in reversed(unions) if (member := _nullable_scalar(union))]
    # All free text goes first, so that a model sees one way to leave it out. Choices are the last to go.
    for union, member in sorted(nullable, key=lambda pair: ("enum" in pair[1], pair[1]["type"] != "string")):
        if spare > 0 or member == {"type": "string"}:
            del union["anyOf"]
            union |= {"type": "string", _AS_TEXT: member["type"]}
            spare -= 1
    if spare > 0:
        raise _TooFree
    return schema


def _nullable_scalar(union: Schema) -> Schema | None:
    members: list[Schema] = [member for member in union["anyOf"] if member["type"] != "null"]
    return members[0] if len(members) == 1 and members[0]["type"] in _SCALARS else None


def _tag(schema: Schema) -> tuple[str, list[Any]] | None:
    """An object's first field and its choices, if it has any."""
    for name, first in islice(schema.get("properties", {}).items(), 1):
        if "enum" in first and first["type"] == "string":
            return name, first["enum"]
    return None


def _joined(members: list[Schema]) -> list[Schema]:
    alike: dict[str, Schema] = {}
    for member in members:
        tag = _tag(member)
        kept = alike.setdefault(
            repr((tag[0], [*member["properties"].items()][1:]) if tag else member), member
        )
        if tag and kept is not member:
            kept["properties"][tag[0]]["enum"] += tag[1]
    return list(alike.values())


def _strict(schema: Schema, limits: bool) -> Schema:
    if "anyOf" in schema:
        return {"anyOf": [_strict(member, limits) for member in schema["anyOf"]]}
    sent = {key: schema[key] for key in ("type", *(_LIMITS if limits else ())) if key in schema}
    if "enum" in schema and (limits or all(isinstance(each, str) and each for each in schema["enum"])):
        sent["enum"] = schema["enum"]  # Gemini's choices are text, and never empty.
    if "items" in schema:
        sent["items"] = _strict(schema["items"], limits)
    if "properties" in schema:
        fields = {name: _strict(field, limits) for name, field in schema["properties"].items()}
        sent |= {"properties": fields, "required": list(fields), "additionalProperties": False}
    return sent


def _brief(*members: Schema) -> Schema:
    """One schema, with nothing required, that allows what any of these does but null."""
    flat = [each for member in members for each in member.get("anyOf", [member]) if each["type"] != "null"]
    kinds = list(dict.fromkeys(each["type"] for each in flat)) or ["null"]
    if len(kinds) > 1:
        return {"anyOf": [_brief(*(each for each in flat if each["type"] == kind)) for kind in kinds]}
    brief: Schema = {"type": kinds[0]}
    if kinds == ["object"]:
        fields: dict[str, list[Schema]] = {}
        for name, field in (pair for each in flat for pair in each["properties"].items()):
            fields.setdefault(name, []).append(field)
        brief["properties"] = {name: _brief(*each) for name, each in fields.items()}
    elif kinds == ["array"]:
        brief["items"] = _brief(*(each["items"] for each in flat))
    elif kinds == ["string"] and all("enum" in each for each in flat):
        brief["enum"] = list(dict.fromkeys(choice for each in flat for choice in each["enum"]))
    return brief


def _converted(value: Any, schema: Schema, convert: Callable[[Any, str], Any]) -> Any:
    """The value, with `convert` applied wherever the schema has one written as text."""
    if _AS_TEXT in schema:
        return convert(value, schema[_AS_TEXT])
    members: list[Schema] = schema.get("anyOf", [schema])
    if isinstance(value, list):
        items: Schema = next((member["items"] for member in members if "items" in member), {})
        return [_converted(each, items, convert) for each in value]
    if isinstance(value, dict):
        objects = [member for member in members if "properties" in member]
        nearest: Schema = max(
            objects, key=lambda member: _likeness(value, member), default={"properties": {}}
        )
        return {
            name: _converted(each, nearest["properties"].get(name, {}), convert)
            for name, each in value.items()
        }
    return value


def _likeness(value: dict[str, Any], schema: Schema) -> tuple[bool, int]:
    fields = schema["properties"]
    fits = all(
        value[name] in field["enum"] for name, field in fields.items() if "enum" in field and name in value
    )
    return fits, -len(value.keys() ^ fields.keys())


def _to_text(value: Any, kind: str) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)


def _from_text(value: Any, kind: str) -> Any:
    if value in ("", "null"):
        return None
    with suppress(ValueError, TypeError):
        return value if kind == "string" else json.loads(value)
    return value
