"""The question put to each owner about an unclear line, and what their answer makes of it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sapwood.behaviours.conscious.orders.clauses import (
    Unclear,
    breaks,
    plain,
    text_of,
    without_courtesies,
    words_of,
)
from sapwood.behaviours.conscious.orders.english import DETERMINERS, HEDGES, NO, NOISES, QUESTION_WORDS, YES
from sapwood.behaviours.conscious.orders.slips import surely_meant
from sapwood.mind.journal import Journal

PATIENCE = 1200
"""How many ticks a question stays open."""

_LONGEST_ANSWER = 5  # words
_PADDING = {*DETERMINERS, "one", "ones", "kind", "i", "mean", "meant", "yes", "yeah", "just", "is", "fine"}
_PLACES = {"first": 0, "second": 1, "third": 2, "last": -1, "any": 0, "whatever": 0, "either": 0}


class AmendedLine(NamedTuple):
    """A line, and the words that the speaker's answers have put in place of some of its own."""

    text: str
    agreed: Mapping[str, str] = {}
    whisper: bool = False
    answers: tuple[str, ...] = ()


class _Open(NamedTuple):
    request: AmendedLine
    question: Unclear
    expires: int


class Dialogue:
    def __init__(self, name: str, journal: Journal) -> None:
        self._name, self._journal = name, journal
        self._open: dict[str, _Open] = {}

    def ask(self, speaker: str, request: AmendedLine, question: Unclear) -> None:
        if question.choices or question.blanks:
            self._open[speaker] = _Open(request, question, self._journal.tick + PATIENCE)

    def take(self, speaker: str, text: str) -> "FollowUp | None":
        """Close the question that is open, if any. A speaker's next line is their one chance to answer."""
        asked = self._open.pop(speaker, None)
        if asked is None or self._journal.tick > asked.expires:
            return None
        return FollowUp(asked.request, asked.question, text, self._name)


class FollowUp:
    """A line that follows a question, and may or may not answer it."""

    def __init__(self, request: AmendedLine, question: Unclear, text: str, name: str) -> None:
        self._request, self._question = request, question
        words = [word for word in words_of(text[:200]) if word.plain not in ("", name.casefold())]
        self._all, self._words = plain(words), without_courtesies(words).words

    @property
    def declines(self) -> bool:
        return bool(self._all) and NO.make_up([word for word in self._all if word != "thanks"] or ["thanks"])

    def chosen(self) -> AmendedLine | None:
        """The request as it stands if the line picks one of the choices."""
        choices = self._question.choices
        if len(choices) == 1 and self._all and YES.make_up(self._all):
            return self._with(*choices.values())
        said = [word for word in plain(self._words) if word in _PLACES or word not in _PADDING]
        said = said or [word for word in self._all if word in _PLACES]  # "first" is a courtesy too
        if len(said) == 1 and _PLACES.get(said[0], len(choices)) < len(choices) > 1:
            return self._with([*choices.values()][_PLACES[said[0]]])
        named = [label for label in choices if said and all(_is_in(word, label) for word in said)]
        named = [label for label in named if len(label.split()) == len(said)] or named
        return self._with(choices[named[0]]) if len(named) == 1 else None

    def filled_in(self) -> Iterator[AmendedLine]:
        """The request with the line in each of the question's blanks."""
        is_idle = NOISES.make_up(self._all) or not QUESTION_WORDS.isdisjoint(self._all)
        is_a_name = HEDGES.isdisjoint(self._all) and not (
            is_idle or breaks(self._words) or "me" in self._all[:-1]
        )
        if 0 < len(self._words) <= _LONGEST_ANSWER and is_a_name:
            for blank in self._question.blanks:
                yield self._with(blank.replace("{}", text_of(self._words)))

    def _with(self, words: str) -> AmendedLine:
        request, about = self._request, self._question.about
        if not about:
            return AmendedLine(words, whisper=request.whisper)
        answers = (*request.answers, text_of(self._words) or "yes")
        return request._replace(agreed={**request.agreed, about: words}, answers=answers)


def _is_in(word: str, label: str) -> bool:
    parts = label.replace("_", " ").split()
    stem = word.removesuffix("s")
    return any(part.startswith(stem) for part in parts if stem[2:]) or surely_meant(word, parts) is not None
