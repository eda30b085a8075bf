"""The skills that an agent has, and everything that follows from their definitions."""

from collections.abc import Iterable, Iterator
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import PlainSerializer, PlainValidator, ValidationError, WithJsonSchema
from pydantic.fields import FieldInfo

from sapwood.behaviours.conscious.orders.clauses import Unclear, complaint
from sapwood.behaviours.conscious.orders.grammar import Grammar
from sapwood.behaviours.conscious.plans.step import LOADING, TAG, Step
from sapwood.errors import SapwoodError

_JSON_TYPES = {int: "integer", float: "number", bool: "boolean"}


class Repertoire:
    """A set of `Step` classes. Adding one with the verb of another replaces it."""

    def __init__(self, kinds: Iterable[type[Step]] = ()) -> None:
        self._kinds: dict[str, type[Step]] = {}
        self._unlisted: dict[str, type[Step]] = {}
        self.grammar = Grammar(self)
        for kind in kinds:
            self.add(kind)

    def add(self, kind: type[Step]) -> type[Step]:
        """Learn a skill. This works as a class decorator too."""
        if not (isinstance(kind, type) and issubclass(kind, Step)):
            raise SapwoodError(f"{kind!r} is not a skill; pass a subclass of Step (the class itself).")
        if kind.__abstractmethods__ or not kind.summary():
            raise SapwoodError(f"The skill {kind.__name__} needs a `run` method and a one-line docstring.")
        self._kinds[kind.verb] = kind
        return kind

    def admit(self, kind: type[Step]) -> bool:
        """Make a skill loadable without letting it be ordered. False if its verb stands for another."""
        return (self._kinds.get(kind.verb) or self._unlisted.setdefault(kind.verb, kind)) is kind

    def can_load(self, data: dict[str, Any]) -> bool:
        return data[TAG] in self._kinds or data[TAG] in self._unlisted

    def remove(self, verb: str) -> None:
        del self._kinds[self[verb].verb]

    def __iter__(self) -> Iterator[type[Step]]:
        return iter(self._kinds.values())

    def __contains__(self, verb: str) -> bool:
        return verb in self._kinds

    def __getitem__(self, verb: str) -> type[Step]:
        if verb not in self._kinds:
            raise Unclear(f"There is no step called {verb[:40]!r}; use one of: {', '.join(self._kinds)}.")
        return self._kinds[verb]

    def parse(self, text: str) -> list[Step]:
        """The steps of a direct order. Anything else raises `Unclear`, with a question or a hint."""
        return self.grammar.parse(text)

    def load(self, data: object) -> Step:
        """The step that a model wrote or `Step.dump` stored. A null field takes its default."""
        if isinstance(data, Step):
            return data
        if not isinstance(data, dict) or TAG not in data:
            raise Unclear(f'A step is an object whose "{TAG}" names it.')
        verb = str(data[TAG])
        kind = self._kinds.get(verb) or self._unlisted.get(verb) or self[verb]
        try:
            fields = {key: value for key, value in data.items() if key != TAG and value is not None}
            return kind.model_validate(fields, context=LOADING)
        except ValidationError as error:
            raise Unclear(f"{kind.verb}: {complaint(error)}") from None

    @property
    def wire(self) -> Any:
        """The type of one step in a model's answer: use `list[repertoire.wire]` in a pydantic model.

        It validates to a `Step`. Its schema suits OpenAI's strict mode: `anyOf`, the tag first, no defaults.
        """
        schema = {"anyOf": [_schema(kind) for kind in self]}
        return Annotated[
            Any, PlainValidator(self._vetted), PlainSerializer(Step.dump), WithJsonSchema(schema)
        ]

    def _vetted(self, data: object) -> Step:
        step = self.load(data)
        step.vet(self.parse)
        return step

    def schema(self, verb: str) -> dict[str, Any]:
        """One step's JSON schema."""
        return {"description": self[verb].summary(), **_schema(self[verb])}

    def prompt(self) -> str:
        """A line for each step, for the planner's prompt, as in "obtain(item, count?): Get items."."""
        return "\n".join(f"{_signature(kind)}: {kind.summary()}" for kind in self)

    def table(self) -> str:
        """The skills as a Markdown table."""
        rows = ["| Order | Step | What it does |", "| --- | --- | --- |"]
        for kind in self:
            orders = ", ".join(f"`{usage}`" for usage in _usages(kind))
            cells = (orders, f"`{_signature(kind)}`", kind.summary())
            rows.append("| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |")
        return "\n".join(rows)

    def help(self) -> str:
        """Every order, in brief, for chat."""
        return ", ".join(dict.fromkeys(str(kind.patterns[0]) for kind in self))

    def advice(self, word: str) -> str:
        """How to give the orders that begin with `word`; empty if none does."""
        kinds = [kind for kind in self if any(word in pattern.openers for pattern in kind.patterns)]
        return " ".join(f"{' / '.join(_usages(kind)[:3])}: {kind.summary()}" for kind in kinds)


def _usages(kind: type[Step]) -> list[str]:
    return list(dict.fromkeys(map(str, kind.patterns)))


def _signature(kind: type[Step]) -> str:
    arguments = []
    for name, info in kind.model_fields.items():
        hint = "|".join(map(str, _plain_schema(info.annotation).get("enum", ()))) or info.description
        arguments.append(name + ("" if info.is_required() else "?") + (f": {hint}" if hint else ""))
    return f"{kind.verb}({', '.join(arguments)})"


def _schema(kind: type[Step]) -> dict[str, Any]:
    fields = {name: _field_schema(info) for name, info in kind.model_fields.items()}
    properties = {TAG: {"type": "string", "enum": [kind.verb]}, **fields}
    return {
        "type": "object",
        "properties": properties,
        "required": [*properties],
        "additionalProperties": False,
    }


def _field_schema(info: FieldInfo) -> dict[str, Any]:
    schema = _plain_schema(info.annotation)
    return schema if info.is_required() else {"anyOf": [schema, {"type": "null"}]}


def _plain_schema(annotation: Any) -> dict[str, Any]:
    """Numbers, flags, choices and lists keep their type. All else is written as a player types it."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _plain_schema(arguments[0])
    if origin in (Union, UnionType):
        members = [member for member in arguments if member is not NoneType]
        return _plain_schema(members[0] if len(members) == 1 else str)
    if origin is list or (origin is tuple and arguments[-1] is ...):
        return {"type": "array", "items": _plain_schema(arguments[0])}
    if origin is Literal or (isinstance(annotation, type) and issubclass(annotation, Enum)):
        choices = list(arguments) or [member.value for member in annotation]
        return {"type": _JSON_TYPES.get(type(choices[0]), "string"), "enum": choices}
    return {"type": _JSON_TYPES.get(annotation, "string")}
