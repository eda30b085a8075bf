"""The little language of direct orders: "get|fetch [me] [{count}] {item}".

A word stands for itself, `a|b` for either, `{field}` for one word or more, and `[...]` may be left out.
A last field written `{field...}` takes the rest of the line as it was typed, "then" and "and" included.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from sapwood.errors import SapwoodError

_GROUP = re.compile(r"\[([^\[\]]*)\]|([^\[\]]+)")


class Term(NamedTuple):
    """One of `words`, or else the text of `field`."""

    words: tuple[str, ...] = ()
    field: str = ""


class Group(NamedTuple):
    terms: tuple[Term, ...]
    optional: bool


Spans = dict[str, tuple[int, int]]
"""For each field, the range of words that it takes."""


class Pattern:
    """One way to phrase an order. `fields` maps each of the step's fields to whether it is required."""

    def __init__(self, text: str, fields: Mapping[str, bool]) -> None:
        self.takes_rest = "...}" in text
        self._groups = [
            Group(tuple(map(_term, (optional or plain).split())), bool(optional))
            for optional, plain in _GROUP.findall(text)
        ]
        self.fields = {term.field for group in self._groups for term in group.terms if term.field}
        self.required = {
            term.field for group in self._groups if not group.optional for term in group.terms if term.field
        }
        fixed = (term for group in self._groups if not group.optional for term in group.terms if term.words)
        self._needed = [frozenset(term.words) for term in fixed]
        choices = [(group.terms, ()) if group.optional else (group.terms,) for group in self._groups]
        self.forms = [sum(choice, ()) for choice in product(*choices)]
        if text.count("[") != text.count("]") or not all(form and form[0].words for form in self.forms):
            raise SapwoodError(f"The order {text!r} must begin with a word and close each bracket.")
        if unknown := sorted(self.fields - fields.keys()):
            raise SapwoodError(
                f"The order {text!r} names {{{unknown[0]}}}, which is not a field of its step."
            )
        self.openers = {word for form in self.forms for word in form[0].words}
        self.words = {word for group in self._groups for term in group.terms for word in term.words}

    def matches(self, words: Sequence[str]) -> Iterator[Spans]:
        """Every way in which the lower-case `words` fit, the fullest form first."""
        if any(term.isdisjoint(words) for term in self._needed):
            return
        for form in self.forms:
            if len(form) <= len(words):
                yield from _fit(form, words, 0)

    def spell(self, values: Mapping[str, str]) -> str:
        """The order with its fields filled in, less the optional parts that carry no value."""
        words: list[str] = []
        for terms, optional in self._groups:
            fields = {term.field for term in terms if term.field}
            if not optional or (fields and fields <= values.keys()):
                words += (values[term.field] if term.field else term.words[0] for term in terms)
        return " ".join(words)

    def __str__(self) -> str:
        """As help shows it: "get [COUNT] ITEM"."""
        parts = []
        for terms, optional in self._groups:
            text = " ".join(term.field.upper() or term.words[0] for term in terms)
            if text and (not optional or any(term.field for term in terms)):
                parts.append(f"[{text}]" if optional else text)
        return " ".join(parts)


class Phrases:
    """Some patterns with no fields, to be looked for among the words of a line."""

    def __init__(self, *texts: str) -> None:
        forms = (form for text in texts for form in Pattern(text, {}).forms)
        self._phrases = {phrase for form in forms for phrase in product(*(term.words for term in form))}
        self._longest = max(map(len, self._phrases))

    def __contains__(self, words: Sequence[str]) -> bool:
        return tuple(words) in self._phrases

    def opening(self, words: Sequence[str]) -> int:
        """The length of the longest phrase that the words begin with, or 0."""
        return next((n for n in range(min(len(words), self._longest), 0, -1) if words[:n] in self), 0)

    def closing(self, words: Sequence[str]) -> int:
        return next((n for n in range(min(len(words), self._longest), 0, -1) if words[-n:] in self), 0)

    def find(self, words: Sequence[str]) -> tuple[int, int] | None:
        """Where the first phrase starts and ends."""
        lengths = ((at, self.opening(words[at : at + self._longest])) for at in range(len(words)))
        return next(((at, at + length) for at, length in lengths if length), None)

    def make_up(self, words: Sequence[str]) -> bool:
        """Whether the words are nothing but phrases."""
        while length := self.opening(words):
            words = words[length:]
        return not words


def _term(token: str) -> Term:
    if token.startswith("{") and token.endswith("}"):
        return Term(field=token[1:-1].removesuffix("..."))
    return Term(words=tuple(token.casefold().split("|")))


def _fit(terms: Sequence[Term], words: Sequence[str], at: int) -> Iterator[Spans]:
    if not terms:
        if at == len(words):
            yield {}
    elif terms[0].field:
        last = len(words) - len(terms) + 1
        for end in range(at + 1 if len(terms) > 1 else max(last, at + 1), last + 1):
            for rest in _fit(terms[1:], words, end):
                yield {terms[0].field: (at, end), **rest}
    elif at < len(words) and words[at] in terms[0].words:
        yield from _fit(terms[1:], words, at + 1)
