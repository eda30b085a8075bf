"""The general rules of loose English. Each gives other words that say the same, for the grammar to try."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, pairwise

from sapwood.behaviours.conscious.orders import english
from sapwood.behaviours.conscious.orders.clauses import (
    Word,
    Words,
    breaks,
    plain,
    without_courtesies,
    words_of,
)
from sapwood.behaviours.conscious.orders.english import CONDITIONS, DETERMINERS, HEARSAY, NEGATIONS
from sapwood.behaviours.conscious.orders.literal import Fit
from sapwood.behaviours.conscious.orders.patterns import Pattern, Phrases, Spans
from sapwood.behaviours.conscious.orders.slips import slip_for

_FIELD = re.compile(r"\{(\w+)\}")
_MOST_FITS = 24
_ENDINGS = ("ing", "ers", "ed", "er", "es")
_UNSAFE_TO_SKIP = NEGATIONS | CONDITIONS | HEARSAY


@cache
def pattern_of(wording: str) -> Pattern:
    return Pattern(wording, dict.fromkeys(_FIELD.findall(wording), True))


@cache
def _phrases_of(synonym: str) -> Phrases:
    return Phrases(synonym)


def reworded(words: Words, wordings: Iterable[tuple[Pattern, str]]) -> Iterator[list[Word]]:
    """What the words come to by each wording that fits them."""
    said = plain(words)
    for pattern, order in wordings:
        sensible = (spans for spans in islice(pattern.matches(said), _MOST_FITS) if _make_sense(spans, said))
        if (spans := next(sensible, None)) is not None:
            parts = [
                words[slice(*spans.get(field[1], (0, 0)))]
                if (field := _FIELD.fullmatch(each))
                else [_word(each)]
                for each in order.split()
            ]
            yield [word for part in parts for word in part]


def with_synonyms(words: Words, synonyms: Mapping[str, str]) -> Iterator[list[Word]]:
    said = plain(words)
    for synonym, meaning in synonyms.items():
        if not pattern_of(synonym).openers.isdisjoint(said) and (span := _phrases_of(synonym).find(said)):
            yield spliced(words, span, meaning)


def spliced(words: Words, span: tuple[int, int], text: str) -> list[Word]:
    """The words with a text in place of some of them, and the comma that followed those."""
    start, end = span
    return [*words[:start], *words_of(text + "," * (words[end - 1].pauses and bool(text))), *words[end:]]


def span_of(words: Words, typed: str) -> tuple[int, int] | None:
    """Where some words stand, however they were joined or punctuated. Of several places, the last."""
    pieces, wanted = [_letters(word.plain) for word in words], _letters(typed)
    spans = ((start, end) for end in range(len(words), 0, -1) for start in range(end))
    return next(((start, end) for start, end in spans if "".join(pieces[start:end]) == wanted), None)


def listed(words: Words, fits: Iterable[Fit]) -> Iterator[list[list[Word]]]:
    """An order for each thing in "give me 3 logs and 2 bread", by each field that could hold the list."""
    cuts, seen = breaks(words), set()
    for fit in fits if cuts else ():
        for start, end in fit.spans.values():
            # What stands before the list is said again for each thing, which suits a name but no count.
            earlier = {name: words[slice(*span)] for name, span in fit.spans.items() if span[0] < start}
            suits = all(
                name in fit.pattern.required and _is_a_name(plain(each)) for name, each in earlier.items()
            )
            suits = suits and all(end != later for later, _ in fit.spans.values())
            if start < cuts[0][0] and cuts[-1][1] < end and suits and (start, end) not in seen:
                seen.add((start, end))
                edges = [(0, start), *cuts, (end, 0)]
                things = [words[one[1] : other[0]] for one, other in pairwise(edges)]
                for each in _with_one_quality(things), things:
                    if each and not any(map(is_a_remark, things)):
                        yield [[*words[:start], *thing, *words[end:]] for thing in each]


def without_purpose(words: Words, verbs: Collection[str]) -> Iterator[Words]:
    """Without the "to heal", "so we can build", "for the house" or "with your axe" that ends it."""
    said = plain(words)
    for at in range(1, len(said) - 1):
        word, rest = said[at], said[at + 1 :]
        is_an_aim = word == "to" and (rest[0] in english.AIMS or (rest[0] in verbs and at > 1))
        is_a_player = words[at + 1].typed[:1].isupper()
        is_a_measure = not english.TIMES.isdisjoint(rest) or rest[0].isdigit()
        is_a_use = word == "for" and at > 1 and not (is_a_player or is_a_measure)
        is_a_reason = english.REASONS.opening(said[at:]) or english.MEANS.opening(said[at:])
        if (is_an_aim or is_a_use or is_a_reason) and CONDITIONS.isdisjoint(rest):
            yield words[:at]


def with_the_condition_first(words: Words, openers: Collection[str]) -> Iterator[list[Word]]:
    """The "every evening, come home" of "come home every evening"."""
    for at, word in enumerate(words[1:-1], 1):
        is_new_order = words[at - 1].plain == "and" or any(each.pauses for each in words[at - 1 : -1])
        if (
            word.plain in CONDITIONS
            and word.plain in openers
            and not (is_new_order or words[0].plain in CONDITIONS)
        ):
            yield [*words[at:-1], words[-1]._replace(typed=f"{words[-1].plain},"), *words[:at]]


def without_remark(words: Words) -> Iterator[Words]:
    """Without the "it is dark" or "good job" that stands before a comma, or after one."""
    cuts = [(end, start) for end, start in breaks(words) if words[end - 1].pauses]
    for end, start in cuts[:1]:
        if is_a_remark(words[:end]) or plain(words[:end]) == ["no"]:
            yield without_courtesies(words[start:]).words
    for end, start in cuts[-1:]:
        if is_a_remark(words[start:]):
            yield without_courtesies(words[:end]).words


def is_a_remark(words: Words) -> bool:
    """Whether some words only pass the time or say how things stand."""
    said = plain(without_courtesies(words).words)
    if said in english.UNWANTED:
        return True
    if not _UNSAFE_TO_SKIP.isdisjoint(said):
        return False
    if any(phrases.make_up(said) for phrases in (english.ASIDES, english.THANKS, english.NOISES)):
        return True
    return said[0] in english.SUBJECTS and not {*english.COPULAS, "have", "got"}.isdisjoint(said[1:4])


def as_an_imperative(words: Words, verbs: Collection[str]) -> Iterator[list[Word]]:
    """The "get wood" of "start getting wood"."""
    if len(words) > 1 and words[0].plain in english.BEFORE_A_GERUND and words[1].plain.endswith("ing"):
        stem = words[1].plain.removesuffix("ing")
        yield from ([_word(verb), *words[2:]] for verb in (stem, f"{stem}e", stem[:-1]) if verb in verbs)


def without_slips(words: Words, verbs: Collection[str], known: Collection[str]) -> Iterator[list[Word]]:
    """With a mistyped word put right, or the first two words parted."""
    first = words[0].plain
    for at, word in enumerate(words):
        if word.plain.isalpha() and word.plain not in known:
            yield from (spliced(words, (at, at + 1), w) for w in slip_for(word.plain, known if at else verbs))
    if first not in known:
        for at in range(min(len(first) - 2, 10), 1, -1):
            if first[:at] in verbs and first[at:] not in _ENDINGS and first[at + 1 :] not in _ENDINGS:
                yield spliced(words, (0, 1), f"{first[:at]} {first[at:]}")


def _make_sense(spans: Spans, said: Sequence[str]) -> bool:
    """A wording's `{player}` is one name, and no other field begins with "me"."""
    for field, (start, end) in spans.items():
        if field != "player":
            if said[start] in ("me", "us", "to", "of"):
                return False
        elif not _is_a_name(said[start:end]):
            return False
    return True


def _is_a_name(said: Sequence[str]) -> bool:
    return len(said) == 1 and not said[0].isdigit() and said[0] not in english.NO_NAMES


def _with_one_quality(things: Sequence[Words]) -> list[Words]:
    """Reads "an iron sword and shovel" as an iron shovel too. Empty if the list is not like that."""
    first, *rest = things
    quality = first[-2].plain if len(first) > 1 else ""
    if not quality.isalpha() or quality in {*DETERMINERS, "of"} or any(len(thing) > 1 for thing in rest):
        return []
    return [first, *([first[-2], *thing] for thing in rest)]


def _word(text: str) -> Word:
    return Word(text, text.casefold())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))
