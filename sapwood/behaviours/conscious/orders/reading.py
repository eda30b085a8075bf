"""Reading chat lines as people type them into steps, with no model."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from pydantic import ValidationError

from sapwood.behaviours.conscious.orders.patterns import Pattern, Spans
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.errors import SapwoodError

LONGEST_LINE = 1000
MOST_WORDS = 16  # in one order, free text apart
MOST_READINGS = 48  # of one pattern, as each costs a look-up of names

_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_PUNCTUATION = ".,;:!?\u3002" + _QUOTES
_PLEASE = {"please", "pls", "plz", ""}
_OPENING = _PLEASE | {"ok", "okay", "hey", "and", "first"}
_CLOSING = _PLEASE | {"thanks", "thx", "and"}
_URGENT = {"now", "immediately"}
_UNSPACED_THEN = re.compile(r"(?<=[,;.])(?=then\b)", re.IGNORECASE)


class Unclear(SapwoodError, ValueError):
    """Words that cannot be read as steps. The message asks a question or makes a suggestion."""


class NoOrder(Unclear):
    """They do not even start like an order."""


class Word(NamedTuple):
    typed: str
    plain: str  # in lower case, without the punctuation around it


class Clause(NamedTuple):
    """The part of a line between two "then"s."""

    words: Sequence[Word]  # without "please" and the like
    tail: Sequence[Word]  # the courtesies that were cut from its end

    @property
    def plain(self) -> list[str]:
        return [word.plain for word in self.words]


class Utterance(NamedTuple):
    clauses: list[Clause]
    urgent: bool  # it begins or ends with "now"


class _Misreading(NamedTuple):
    badness: tuple[int, ...]
    message: str


def split(text: str, name: str = "") -> Utterance:
    """Cut a line into clauses, dropping courtesies and the `name` of whoever is addressed."""
    if len(text) > LONGEST_LINE:
        raise Unclear(f"That is too long for me; keep it under {LONGEST_LINE} characters.")
    text = _UNSPACED_THEN.sub(" ", unicodedata.normalize("NFKC", text))
    typed = ("".join(filter(str.isprintable, word)) for word in text.split())
    words = [Word(word, word.strip(_PUNCTUATION + "@").casefold()) for word in typed]
    runs: list[list[Word]] = [[]]
    for word in words:
        runs[-1].append(word)
        if word.plain == "then":
            runs.append([])
    clauses, urgent = [], False
    for run in runs:
        start, end = 0, len(run)
        while start < end and run[start].plain in {*_OPENING, *_URGENT, name.casefold()}:
            start += 1
        while start < end and _is_courtesy(run, start, end, name):
            end -= 1
        if start < end:
            clauses.append(Clause(run[start:end], run[end:]))
        urgent = urgent or any(word.plain in _URGENT for word in (*run[:start], *run[end:]))
    return Utterance(clauses, urgent)


def _is_courtesy(run: Sequence[Word], start: int, end: int, name: str) -> bool:
    last = run[end - 1].plain
    if last == name.casefold() and end - start > 1:
        return end - start == 2 or run[end - 2].typed.endswith(",")  # "stop Bot", but not "give it to Bot"
    return last in _CLOSING or last in _URGENT or last == "then"


def read(clause: Clause, kinds: Iterable[type[Step]]) -> Step:
    """The step that a clause orders. Of several readings, the one that matches the most fixed words wins."""
    plain = clause.plain
    patterns = [(kind, pattern) for kind in kinds for pattern in kind.patterns if plain[0] in pattern.openers]
    readings = [
        (kind, pattern, spans)
        for kind, pattern in patterns
        if kind.verbatim or pattern.takes_rest or len(plain) <= MOST_WORDS
        for spans in islice(pattern.matches(plain), MOST_READINGS)
    ]
    readings.sort(key=lambda reading: _words_taken(reading[2]))
    misreadings = []
    for kind, pattern, spans in readings:
        verbatim = kind.verbatim or pattern.takes_rest
        values = {name: _text(clause, span, verbatim) for name, span in spans.items()}
        try:
            return kind.model_validate(values)
        except ValidationError as error:
            misreadings.append(_misread(error, pattern, values, spans))
        except SapwoodError as error:
            misreadings.append(_Misreading((1, 0, 0, _words_taken(spans)), str(error)))
    if misreadings:
        raise Unclear(min(misreadings, key=lambda misreading: misreading.badness).message)
    if not patterns:
        raise NoOrder(f'I know no order that begins with "{plain[0][:30]}". Say "help" for the list.')
    usages = dict.fromkeys(f'"{pattern}"' for _, pattern in patterns)
    raise Unclear(f"Say it like this: {' or '.join(islice(usages, 4))}.")


def complaint(error: ValidationError) -> str:
    """The first thing wrong with a step's fields, as a sentence."""
    first = error.errors()[0]
    if first["type"] == "value_error":
        return str(first["ctx"]["error"])
    field = first["loc"][0] if first["loc"] else "step"
    if first["type"] == "missing":
        return f"The {field} is missing."
    return f"{str(first['input'])[:40]!r} will not do for the {field}: {first['msg'].removeprefix('Input ')}."


def _misread(error: ValidationError, pattern: Pattern, values: dict[str, str], spans: Spans) -> _Misreading:
    """Rank a failed reading, so that the player hears of the one that they most likely meant."""
    wrong = {str(detail["loc"][0]) for detail in error.errors() if detail["loc"]}
    # An optional field that fails was probably never meant ("get blue bread"), unless it is a number.
    imagined = any(not any(map(str.isdigit, values.get(name, ""))) for name in wrong - pattern.required)
    unread = _words_taken({name: span for name, span in spans.items() if name in wrong})
    return _Misreading((len(wrong) or 1, imagined, unread, _words_taken(spans)), complaint(error))


def _words_taken(spans: Spans) -> int:
    return sum(end - start for start, end in spans.values())


def _text(clause: Clause, span: tuple[int, int], verbatim: bool) -> str:
    start, end = span
    words = [word.typed for word in clause.words[start:end]]
    if verbatim and end == len(clause.words):
        tail = [word.typed for word in clause.tail]
        while tail and tail[-1].casefold() in ("then", "and"):
            tail.pop()
        return " ".join(words + tail)
    return " ".join(words).rstrip(_PUNCTUATION).lstrip(_QUOTES + "@")
