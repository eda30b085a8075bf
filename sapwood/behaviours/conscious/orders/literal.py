"""Reading words by the skills' own patterns, just as they stand."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pydantic import ValidationError

from sapwood.behaviours.conscious.orders.clauses import Clause, complaint, text_of
from sapwood.behaviours.conscious.orders.patterns import Pattern, Spans
from sapwood.behaviours.conscious.plans.step import Step
from sapwood.errors import SapwoodError

MOST_WORDS = 16  # in one order, free text apart
_MOST_FITS = 24  # of one pattern, as each costs a look-up of names


class Fit(NamedTuple):
    """One way in which words fit a skill's pattern."""

    kind: type[Step]
    pattern: Pattern
    spans: Spans

    @property
    def is_free_text(self) -> bool:
        return self.kind.verbatim or self.pattern.takes_rest


class Misfit(NamedTuple):
    """Why a skill refused the words for its fields. Of several, the least `badness` was likeliest meant."""

    badness: tuple[int, ...]
    message: str
    kind: type[Step]
    cause: Exception | None = None
    span: tuple[int, int] | None = None


def fits(words: Sequence[str], patterns: Sequence[tuple[type[Step], Pattern]]) -> list[Fit]:
    """Every way in which the words fit, those with the most fixed words first."""
    found = (
        Fit(kind, pattern, spans)
        for kind, pattern in patterns
        if kind.verbatim or pattern.takes_rest or len(words) <= MOST_WORDS
        for spans in islice(pattern.matches(words), _MOST_FITS)
    )
    return sorted(found, key=lambda fit: words_taken(fit.spans))


def build(fit: Fit, clause: Clause) -> Step | Misfit:
    values = {name: _text(clause, span, fit.is_free_text) for name, span in fit.spans.items()}
    try:
        return fit.kind.model_validate(values)
    except ValidationError as error:
        return _misfit(error, fit, values)
    except SapwoodError as error:
        return Misfit((1, 0, 0, words_taken(fit.spans)), str(error), fit.kind, error)


def missing(words: Sequence[str], patterns: Sequence[tuple[type[Step], Pattern]]) -> Iterator[str]:
    """The fields that would complete the words, if one more word were said."""
    for fit in fits([*words, ""], patterns):
        if len(fit.spans) == 1:
            yield from (name for name, (start, _) in fit.spans.items() if start == len(words))


def _misfit(error: ValidationError, fit: Fit, values: dict[str, str]) -> Misfit:
    details = error.errors(include_url=False)
    wrong = {str(detail["loc"][0]) for detail in details if detail["loc"]}
    # An optional field that fails was probably never meant ("get blue bread"), unless it is a number.
    imagined = any(not any(map(str.isdigit, values.get(name, ""))) for name in wrong - fit.pattern.required)
    spans = {name: span for name, span in fit.spans.items() if name in wrong}
    badness = len(wrong) or 1, imagined, words_taken(spans), words_taken(fit.spans)
    if len(wrong) > 1:
        return Misfit(badness, complaint(error), fit.kind)
    cause = details[0].get("ctx", {}).get("error")
    return Misfit(
        badness, complaint(error), fit.kind, cause, max((spans or fit.spans).values(), default=None)
    )


def words_taken(spans: Spans) -> int:
    return sum(end - start for start, end in spans.values())


def _text(clause: Clause, span: tuple[int, int], as_typed: bool) -> str:
    start, end = span
    if not as_typed:
        return text_of(clause.words[start:end])
    if end < len(clause.words):
        return " ".join(word.typed for word in clause.words[start:end] if word.typed).rstrip(",:;")
    words = [*clause.words[start:], *clause.tail]
    while len(words) > end - start and words[-1].plain in ("then", "and"):
        words.pop()
    return " ".join(word.typed for word in words if word.typed)
