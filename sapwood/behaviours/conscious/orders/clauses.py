"""Cutting a chat line into words and clauses, and what is raised when they make no order."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pydantic import ValidationError

from sapwood.behaviours.conscious.orders.english import (
    ASIDES,
    CLOSING,
    LEADING_ASIDES,
    OPENING,
    SLANG,
    URGENT,
)
from sapwood.errors import SapwoodError

LONGEST_LINE = 1000

_QUOTES = "\"'`\u2018\u2019\u201c\u201d"
_PAUSES = (",", ".", ";", "!", "?", ":")
_PUNCTUATION = "".join(_PAUSES) + "\u3002\u2026" + _QUOTES
_UNSPACED = re.compile(r"(?<=[,;.])(?=then\b)|(?<=[a-z]{2}[,;])(?=\w)", re.IGNORECASE)
_APOSTROPHES = str.maketrans("", "", "'\u2019")
_NO_HURRY = re.compile("for now|from now on")
_SMILEY = re.compile(r"[:;=]-?[)(dp3]+|<3|\^_?\^")


class Unclear(SapwoodError, ValueError):
    """Words that cannot be read as steps. The message asks a question or makes a suggestion.

    An answer gives new words for those that the question is `about`, or for the whole line if that is empty:
    one of the `choices`, by their labels, or else one of the `blanks` with the answer in place of its "{}".
    """

    def __init__(
        self,
        message: str,
        about: str = "",
        choices: Mapping[str, str] | None = None,
        blanks: Sequence[str] = (),
    ) -> None:
        super().__init__(message)
        self.about, self.choices, self.blanks = about, choices or {}, blanks
        self.guesses = False
        """The choices only look like what was typed."""


class NoOrder(Unclear):
    """They do not even start like an order."""


class Word(NamedTuple):
    typed: str  # empty for all but the last of the words that one piece of slang stands for
    plain: str  # in lower case, without the punctuation around it

    @property
    def meant(self) -> str:
        """As it was typed, unless that was slang or a slip."""
        return self.typed if _bare(self.typed) == self.plain else self.plain

    @property
    def pauses(self) -> bool:
        return self.typed.endswith(_PAUSES)


Words = Sequence[Word]


class Clause(NamedTuple):
    """The part of a line between two "then"s."""

    words: Words  # without "please" and the like
    tail: Words  # the courtesies that were cut from its end
    head: Words = ()  # and from its start

    @property
    def plain(self) -> list[str]:
        return plain(self.words)


class Utterance(NamedTuple):
    clauses: list[Clause]
    urgent: bool  # it begins or ends with "now"


def plain(words: Words) -> list[str]:
    return [word.plain for word in words]


def words_of(text: str) -> list[Word]:
    """The words of a text, with slang spelt out."""
    words: list[Word] = []
    for piece in _UNSPACED.sub(" ", unicodedata.normalize("NFKC", text)).split():
        typed = "".join(filter(str.isprintable, piece))
        bare = "" if _SMILEY.fullmatch(typed.casefold()) else _bare(typed)
        *first, last = SLANG.get(bare.translate(_APOSTROPHES), [bare])
        words += [*(Word("", each) for each in first), Word(typed, last)]
    return words


def split(text: str, name: str = "") -> Utterance:
    """Cut a line into clauses, dropping courtesies and the `name` of whoever is addressed."""
    if len(text) > LONGEST_LINE:
        raise Unclear(f"That is too long for me; keep it under {LONGEST_LINE} characters.")
    runs: list[list[Word]] = [[]]
    for word in words_of(text):
        runs[-1].append(word)
        if word.plain == "then":
            runs.append([])
    clauses = [without_courtesies(run, name) for run in runs]
    cuts = (_NO_HURRY.sub("", " ".join(plain(cut))) for each in clauses for cut in (each.head, each.tail))
    urgent = any(URGENT.find(cut.split()) for cut in cuts)
    return Utterance([clause for clause in clauses if clause.words], urgent)


def without_courtesies(words: Words, name: str = "") -> Clause:
    said, called = plain(words), ("", name.casefold())
    start, end = 0, len(words)
    while start < end and (length := OPENING.opening(said[start:]) or said[start] in called):
        start += length
    while start < end and (length := CLOSING.closing(said[start:end]) or not said[end - 1]):
        end -= length
    is_called = end - start > 1 and said[end - 1] in called and said[end - 2] not in ("to", "as", "say")
    if is_called:  # "stop Bot", but not "give it to Bot"
        rest = without_courtesies(words[start : end - 1])
        return Clause(rest.words, [*rest.tail, *words[end - 1 :]], words[:start])
    return Clause(words[start:end], words[end:], words[:start])


def without_asides(words: Words) -> Iterator[Words]:
    """The words with a little less at one end, in each way that changes nothing."""
    said = plain(words)
    for start, end in (0, len(said) - ASIDES.closing(said)), (LEADING_ASIDES.opening(said), len(said)):
        if 0 < end - start < len(said) and (rest := without_courtesies(words[start:end]).words):
            yield rest


def breaks(words: Words) -> list[tuple[int, int]]:
    """Where one part of a clause ends and the next starts: at each "and", comma or full stop."""
    found = []
    for at, word in enumerate(words[:-1]):
        is_in_a_number = word.plain[-1:].isdigit() and words[at + 1].plain.lstrip("-")[:1].isdigit()
        if words[at + 1].plain in ("and", "plus", "-") and at + 2 < len(words):
            found.append((at + 1, at + 2))
        elif word.pauses and not is_in_a_number and word.plain != "and":
            found.append((at + 1, at + 1))
    return found


def text_of(words: Words) -> str:
    return " ".join(word.meant for word in words).rstrip(_PUNCTUATION).lstrip(_QUOTES + "@")


def complaint(error: ValidationError) -> str:
    """The first thing wrong with a step's fields, as a sentence."""
    first = error.errors()[0]
    if first["type"] == "value_error":
        return str(first["ctx"]["error"])
    field = first["loc"][0] if first["loc"] else "step"
    if first["type"] == "missing":
        return f"The {field} is missing."
    return f"{str(first['input'])[:40]!r} will not do for the {field}: {first['msg'].removeprefix('Input ')}."


def _bare(typed: str) -> str:
    return typed.strip(_PUNCTUATION + "@").casefold()
