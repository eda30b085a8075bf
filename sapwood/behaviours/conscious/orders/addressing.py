"""Whom a line in open chat is meant for."""

import re
from collections.abc import Collection, Iterable

from sapwood.behaviours.conscious.orders import english
from sapwood.behaviours.conscious.orders.clauses import (
    LONGEST_LINE,
    Words,
    plain,
    without_courtesies,
    words_of,
)
from sapwood.behaviours.conscious.orders.reader import Vocabulary
from sapwood.behaviours.conscious.orders.rules import is_a_remark

_REPORT = re.compile(
    r"(?:OK|Done|Queued|Plan): .*[.!?|]|I couldn't .+: .*"
    r"|I can't .+ yet[.;].*|I can't (?:take that on:|act on|teleport;) .*"
    r"|(?:Stopped|Paused|Resuming|Nothing is paused|Nothing in hand|I'm idle|Any time|All right)[.;].*"
    r"|(?:Stopped|I gave up on|Thinking about) \".*|Working on .*\.|Health \d+/\d+.*|I am at -?\d+ -?\d+ .*"
    r"|I have (?:\d+ [a-z ]+[,.].*|no (?:model|owner),.*|nothing\.|no [a-z ]+\.)"
    r"|I only take orders from my owners\.|It is (?:day|night), \d+ min .*|When I last looked in .*"
    r"|I understand: .*|(?:Shall I|Can you say it like this:|Which [a-z ]+:) .*\?|.* (?:Plan|Queued): .*\."
)
_BEFORE_AN_OBJECT = english.PREPOSITIONS | english.COPULAS | {"as", "and", "about", "like", "see", "seen"}


def is_a_report(text: str) -> bool:
    """Whether a line is in one of the forms in which agents answer their owners."""
    return _REPORT.fullmatch(text[:LONGEST_LINE]) is not None


def is_for_another(text: str, name: str, others: Iterable[str], vocabulary: Vocabulary) -> bool:
    """Whether a line begins or ends by calling other players, and not the one with this name."""
    me, words = name.casefold(), words_of(text[:LONGEST_LINE])
    names = {me, *(other.casefold() for other in others)}
    words = [*without_courtesies(words).words]
    if not words:
        return False
    called = _called_first(words, names, vocabulary) or _called_last(words, names, vocabulary)
    return bool(called) and me not in called


def without_callees(text: str, name: str, others: Iterable[str]) -> str:
    """The "come" of "Ann and Bob, come"."""
    names = "|".join(map(re.escape, (name, *others)))
    one = rf"@?(?:{names})(?!\w)"
    return re.sub(rf"(?i)^\s*{one}(?:(?:[\s,&]|\band\b)+{one})+[\s,:]*", "", text)


def _called_first(words: Words, names: Collection[str], vocabulary: Vocabulary) -> list[str]:
    called = []
    for word in words:
        is_marked = word.typed.startswith("@") or word.typed.endswith((",", ":"))
        if word.plain in names and (is_marked or word.plain not in vocabulary.patterns):
            called.append(word.plain)
        elif word.plain != "and":
            break
    return called or [words[0].plain] * _is_an_absent_player(words, vocabulary)


def _is_an_absent_player(words: Words, vocabulary: Vocabulary) -> bool:
    first, rest = words[0], without_courtesies(words[1:]).plain
    if first.typed.startswith("@"):
        return True
    is_like_a_name = (
        first.typed.istitle() and first.typed.endswith(",") and first.plain not in vocabulary.words
    )
    is_english = is_a_remark(words[:1]) or first.plain in ("stop", "cancel", "help", "enough", "pause")
    return is_like_a_name and not is_english and bool(rest) and rest[0] in vocabulary.patterns


def _called_last(words: Words, names: Collection[str], vocabulary: Vocabulary) -> list[str]:
    *rest, last = said = plain(words)
    if last not in names or not rest:
        return []
    patterns = vocabulary.patterns.get(rest[0], ())
    if any(kind.verbatim or pattern.takes_rest for kind, pattern in patterns):
        return []
    is_an_object = rest[-1] in _BEFORE_AN_OBJECT or rest[-1].removesuffix("ing") in vocabulary.transitive
    return said[-1:] if words[-2].pauses or not is_an_object else []
