"""The search for what a clause orders: its words as they stand, and then each other way of putting them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from sapwood.behaviours.conscious.orders import english, rules
from sapwood.behaviours.conscious.orders.clauses import (
    Clause,
    NoOrder,
    Unclear,
    Words,
    breaks,
    plain,
    text_of,
    without_asides,
    without_courtesies,
    words_of,
)
from sapwood.behaviours.conscious.orders.literal import Fit, Misfit, build, fits, missing
from sapwood.behaviours.conscious.orders.patterns import Pattern
from sapwood.behaviours.conscious.orders.phrasebook import Mending, Phrasebook, Situation
from sapwood.behaviours.conscious.orders.question import Question
from sapwood.behaviours.conscious.orders.slips import perhaps_meant
from sapwood.behaviours.conscious.plans.report import recite
from sapwood.behaviours.conscious.plans.step import Step

_MOST_MISSES = 72  # fits and wordings that come to nothing in one line, which bounds the time that it takes
_DEEPEST = 5  # rules, one upon another, other than the cutting of a clause into orders
_LONGEST_LOOSE = 40  # words; a longer clause is read only as it stands
_LONGEST_NAME = 4
_NONSENSE = "zqx"
# Of the troubles with a clause, the speaker hears of the first in this order.
_CHOICE, _REFUSAL, _MISSING, _MISFIT, _USAGE, _NO_ORDER = range(6)


class Vocabulary:
    """The patterns of some skills and some wordings, by their first words."""

    def __init__(self, kinds: Sequence[type[Step]], wordings: Sequence[tuple[str, str]]) -> None:
        self.patterns: dict[str, list[tuple[type[Step], Pattern]]] = {}
        self.wordings: dict[str, list[tuple[Pattern, str]]] = {}
        self.words = english.NO_NAMES | english.SUBJECTS | english.QUESTION_WORDS
        for kind in kinds:
            for pattern in kind.patterns:
                self.words |= pattern.words
                for word in pattern.openers:
                    self.patterns.setdefault(word, []).append((kind, pattern))
        for wording, order in (*wordings, *english.WORDINGS.items()):
            self.words |= (pattern := rules.pattern_of(wording)).words
            for word in pattern.openers:
                self.wordings.setdefault(word, []).append((pattern, order))
        self.verbs = frozenset({*self.patterns, *self.wordings}) - english.SUBJECTS - english.DETERMINERS
        everyone = (each for some in self.patterns.values() for _, each in some)
        forms = (
            form for each in {*everyone, *(rules.pattern_of(w) for w, _ in wordings)} for form in each.forms
        )
        self.transitive = {word for form in forms if form[1:] and form[1].field for word in form[0].words}
        """The verbs that a name may follow."""


class Reading(NamedTuple):
    steps: list[Step]
    doubtful: bool = False
    """A step names something that is not known, so a model may make more of the words."""


class _Trouble(NamedTuple):
    rank: tuple[int, ...]
    unclear: Unclear


class _Place(NamedTuple):
    """Where some words stand: after which steps of the line, after which order, and under how many rules."""

    before: Sequence[Step]
    last: Sequence[Step]
    depth: int = 0


class Reader:
    """Reads the clauses of one line."""

    def __init__(
        self, vocabulary: Vocabulary, phrasebook: Phrasebook, speaker: str | None, agreed: Mapping[str, str]
    ) -> None:
        self._vocabulary, self._phrasebook = vocabulary, phrasebook
        self._speaker, self._agreed = speaker, agreed
        self._misses = 0
        self._tried: dict[tuple[object, ...], Reading | _Trouble] = {}

    def read(self, clause: Clause, before: Sequence[Step], last: Sequence[Step]) -> Reading:
        place = _Place(before, last)
        found = self._order(clause, place)
        if isinstance(found, Reading):
            return found
        is_vague = found.rank[0] > _MISSING and self._speaker is not None and not self._agreed
        raise (is_vague and self._guess(clause.words, place, found)) or found.unclear

    def _order(self, clause: Clause, place: _Place) -> Reading | _Trouble:
        for about, agreed in self._agreed.items():  # A later answer may be about an earlier one.
            if about == _key(clause.words):
                clause = Clause(words_of(agreed), ())
        key = (len(place.before), *clause.words, *clause.tail)
        if key not in self._tried:
            self._tried[key] = _Trouble((_NO_ORDER, 1), _no_order(clause.words))  # in case a rule leads back
            if place.depth < _DEEPEST and self._misses < _MOST_MISSES:
                self._tried[key] = self._best(clause, place._replace(depth=place.depth + 1))
                self._misses += isinstance(self._tried[key], _Trouble)
        return self._tried[key]

    def _best(self, clause: Clause, place: _Place) -> Reading | _Trouble:
        said, doubtful, troubles = clause.plain, None, []
        for found in self._readings(clause, place):
            if isinstance(found, _Trouble):
                troubles.append(found)
            elif not found.doubtful:
                return found
            elif english.HEDGES.isdisjoint(said) or isinstance(found.steps[0], Question):
                # "build looks great" names no blueprint
                doubtful = doubtful or found
        is_talk = said[0] in english.SUBJECTS or said[0] in english.QUESTION_WORDS
        if not is_talk and (refusal := self._phrasebook.refusal(said)):
            return _Trouble((_REFUSAL,), Unclear(refusal))
        trouble = min([*troubles, self._hint(clause.words)], key=lambda trouble: trouble.rank)
        return doubtful if doubtful and trouble.rank[0] > _REFUSAL else trouble

    def _readings(self, clause: Clause, place: _Place) -> Iterator[Reading | _Trouble]:
        words, said = clause.words, clause.plain
        fitting = fits(said, self._vocabulary.patterns.get(said[0], ()))
        misfits: list[Misfit] = []
        literal = self._as_it_stands(clause, fitting, misfits, place)
        if len(words) > _LONGEST_LOOSE:
            yield from literal
            return
        cuts = breaks(words)
        if any(fit.is_free_text for fit in fitting):
            yield from literal
        elif spelled := self._spelled_out(words, place):
            yield spelled
            return
        else:
            for order in rules.with_the_condition_first(words, self._vocabulary.patterns):
                if _is_sure(found := self._in_turn([order], place)):
                    yield found
            yield from self._as_several_orders(clause, place)
        if not cuts:
            yield from literal
            if answer := self._phrasebook.question(said, Situation(self._speaker, place.before)):
                yield Reading([answer], self._phrasebook.doubts(answer, Situation(self._speaker)))
            yield from self._mended(words, misfits, place)
            yield from self._reworded(words, place)
        else:
            # "Flint and steel" is one name, but "sand, stone" is two. A wording covers a whole list.
            if all(end != start for end, start in cuts):
                yield from literal
            yield from self._reworded(words, place)
            for things in rules.listed(words, fitting):
                yield from self._as_a_list(things, place)
            yield from literal
            yield from self._mended(words, misfits, place)
        for orders in self._loosened(words):
            yield self._in_turn(orders, place)
        yield from self._without_slips(words, place)

    def _spelled_out(self, words: Words, place: _Place) -> Reading | _Trouble | None:
        """Cut at its "and", "drop everything but the sword and the axe" would drop the axe."""
        mending = self._phrasebook.spell_out(plain(words), Situation(self._speaker, place.before))
        if not (mending and (span := rules.span_of(words, mending.typed))):
            return None
        if mending.question:
            return _Trouble((_REFUSAL,), Unclear(mending.question))
        cuts = breaks(words)
        start = max([0, *(start for _, start in cuts if start <= span[0])])
        end = min([len(words), *(end for end, _ in cuts if end >= span[1])])
        order, inside = words[start:end], (span[0] - start, span[1] - start)
        if rules.is_a_remark(order):
            return None
        parts = words[:start], *(rules.spliced(order, inside, each) for each in mending.meanings), words[end:]
        return self._in_turn([*filter(None, (without_courtesies(part).words for part in parts))], place)

    def _as_it_stands(
        self, clause: Clause, fitting: Sequence[Fit], misfits: list[Misfit], place: _Place
    ) -> Iterator[Reading]:
        """The readings by the skills' own patterns. Those that a skill refuses are added to `misfits`."""
        situation = Situation(self._speaker, place.before)
        for fit in fitting:
            if self._misses >= _MOST_MISSES:
                return
            if isinstance(step := build(fit, clause), Misfit):
                misfits.append(step)
                self._misses += 1
            else:
                step = self._phrasebook.refine(step, clause.plain, situation)
                yield Reading([step], self._phrasebook.doubts(step, situation))

    def _as_a_list(self, things: Sequence[Words], place: _Place) -> Iterator[Reading | _Trouble]:
        """Neither "follow me and Sam" nor "go home and dance" is one."""
        found = self._in_turn(things, place)
        is_like_the_first = _is_sure(found) == _is_sure(self._in_turn(things[:1], place))
        if isinstance(found, _Trouble) or (is_like_the_first and not found.steps[0].endless):
            yield found

    def _without_slips(self, words: Words, place: _Place) -> Iterator[Reading | _Trouble]:
        known = self._vocabulary.words
        for mended in rules.without_slips(words, self._vocabulary.verbs, known):
            is_parted = len(mended) > len(words) and mended[1].plain not in known
            if is_parted and _is_sure(self._in_turn([[mended[0], *words_of(_NONSENSE)]], place)):
                continue  # The verb takes any word at all, as in "sayonara".
            found = self._in_turn([mended], place)
            if len(mended) == 1:  # Nothing beside it shows that "stars" is a slip for "stairs".
                if offer := self._offer(words, mended, place):
                    yield _Trouble((_MISSING,), offer)
            elif _is_sure(found) or (isinstance(found, _Trouble) and found.rank[0] <= _REFUSAL):
                yield found

    def _as_several_orders(self, clause: Clause, place: _Place) -> Iterator[Reading | _Trouble]:
        for end, start in breaks(clause.words):
            first, rest = without_courtesies(clause.words[:end]), without_courtesies(clause.words[start:])
            if first.plain not in ([], ["go"], ["try"]) and rest.words and self._may_be_an_order(rest.words):
                yield self._in_turn(
                    [first.words, rest.words], place._replace(depth=place.depth - 1), clause.tail
                )

    def _may_be_an_order(self, words: Words) -> bool:
        first, vocabulary = words[0].plain, self._vocabulary
        is_known = first in vocabulary.patterns or first in vocabulary.wordings or first == "tell"
        return (
            is_known or first in english.QUESTION_WORDS or bool(english.LEADING_ASIDES.opening(plain(words)))
        )

    def _reworded(self, words: Words, place: _Place) -> Iterator[Reading | _Trouble]:
        if at := next((at for at, word in enumerate(words) if word.plain in ("it", "them")), 0):
            ways = zip(*filter(None, map(self._phrasebook.referents, place.last)), strict=False)
            for things in ways:
                if _is_sure(
                    found := self._in_turn([rules.spliced(words, (at, at + 1), " and ".join(things))], place)
                ):
                    yield found
        for order in filter(None, rules.with_synonyms(words, self._phrasebook.synonyms)):
            yield self._in_turn([order], place)
        for order in rules.reworded(words, self._vocabulary.wordings.get(words[0].plain, ())):
            if order[0].plain != "?":
                found = self._in_turn([order], place)
                if isinstance(found, Reading) or found.rank[0] < _USAGE:
                    yield found
            elif offer := self._offer(words, order[1:], place):
                yield _Trouble((_CHOICE, 0), offer)

    def _mended(self, words: Words, misfits: list[Misfit], place: _Place) -> Iterator[Reading | _Trouble]:
        situation, seen = Situation(self._speaker, place.before), set()
        mendings: list[tuple[Mending, Misfit, tuple[int, int]]] = []
        for misfit in sorted(misfits, key=lambda misfit: misfit.badness):
            if (misfit.kind, misfit.message) in seen:
                continue
            seen.add((misfit.kind, misfit.message))
            mending = self._phrasebook.mend(misfit.kind, misfit.cause, situation) if misfit.cause else None
            if mending and (span := rules.span_of(words, mending.typed)):
                mendings.append((mending, misfit, span))
            else:
                yield _Trouble((_MISFIT, *misfit.badness), _asked(misfit.message, words, misfit.span))
        for mending, misfit, span in sorted(mendings, key=lambda each: -len(each[0].typed)):
            if mending.question:
                guess = _MISFIT, *misfit.badness[:2], len(mending.typed.split()), *misfit.badness[3:]
                rank = guess if mending.guess else (_CHOICE, -len(mending.typed))
                question = _asked(mending.question, words, span, mending.meanings)
                question.guesses = mending.guess
                yield _Trouble(rank, question)
            else:
                yield self._in_turn([rules.spliced(words, span, each) for each in mending.meanings], place)

    def _loosened(self, words: Words) -> Iterator[Sequence[Words]]:
        verbs = self._vocabulary.verbs
        yield from ([each] for each in rules.without_remark(words) if each)
        yield from ([each] for each in without_asides(words))
        yield from ([each] for each in rules.as_an_imperative(words, verbs))
        yield from ([each] for each in rules.without_purpose(words, verbs))

    def _in_turn(self, orders: Sequence[Words], place: _Place, tail: Words = ()) -> Reading | _Trouble:
        steps: list[Step] = []
        doubtful, last = False, place.last
        for words in orders:
            clause = Clause(words, tail if words is orders[-1] else ())
            found = self._order(clause, _Place([*place.before, *steps], last, place.depth))
            if isinstance(found, _Trouble):
                return found
            if steps and steps[-1].endless and found.steps[0].endless:  # "stay here and guard" is one thing
                steps.pop()
            steps, last, doubtful = [*steps, *found.steps], found.steps, doubtful or found.doubtful
        return Reading(steps, doubtful)

    def _hint(self, words: Words) -> _Trouble:
        """What to say of words that fit no pattern."""
        said, text = plain(words), text_of(words)
        if not (patterns := self._vocabulary.patterns.get(said[0])):
            return _Trouble((_NO_ORDER, 0), _no_order(words))
        if len(said) <= _LONGEST_NAME and (fields := list(missing(said, patterns))):
            what = "where" if fields[0] in ("where", "at", "direction", "spot") else "what"
            question = " ".join(
                [*("you" if word == "me" else word for word in said), f"{what}?"]
            ).capitalize()
            return _Trouble((_MISSING,), Unclear(question, _key(words), blanks=[f"{text} {{}}"]))
        if not (likeliest := _alike(said, patterns)):
            return _Trouble((_NO_ORDER, 0), _no_order(words))
        usages = dict.fromkeys(f'"{pattern}"' for pattern in likeliest)
        return _Trouble((_USAGE,), Unclear(f"Can you say it like this: {' or '.join(islice(usages, 2))}?"))

    def _guess(self, words: Words, place: _Place, trouble: _Trouble) -> Unclear | None:
        """Offer an order that the words hold, or nearly are. One that they forbid is never offered."""
        said, verbs = plain(words), self._vocabulary.verbs
        if len(words) > _LONGEST_LOOSE:
            return None
        afterwards = [
            without_courtesies(words[start:]).words for end, start in breaks(words)[:1] if end == start
        ]
        if not english.NEGATIONS.isdisjoint(said[:2]):
            return next((self._offer(words, order, place) for order in afterwards if order), None)
        self._misses = min(self._misses, _MOST_MISSES * 3 // 4)
        joints = english.CONDITIONS | english.NEGATIONS | english.PREPOSITIONS - {"of"}
        ends = {end for end, _ in breaks(words)} | {at for at in range(2, len(said)) if said[at] in joints}
        for end in sorted(ends, reverse=True) if said[0] in verbs and not trouble.unclear.choices else ():
            rest = text_of(words[end:])[:60]
            if offer := self._offer(words, words[:end], place, f'I can\'t act on "{rest}". '):
                return offer
        if trouble.rank[0] < _NO_ORDER or not english.HEDGES.isdisjoint(said) or rules.is_a_remark(words):
            return None
        orders = [words_of(each.replace("{}", text_of(words))) for each in self._phrasebook.guesses]
        orders = orders if len(said) <= _LONGEST_NAME else []
        orders += [rules.spliced(words, (0, 1), verb) for verb in perhaps_meant(said[0], verbs) if said[1:]]
        orders += map(list, afterwards)
        place = place._replace(depth=_DEEPEST - 2)
        return next(filter(None, (self._offer(words, order, place) for order in orders if order)), None)

    def _offer(self, words: Words, order: Words, place: _Place, preface: str = "") -> Unclear | None:
        found = self._in_turn([order], place)
        if isinstance(found, _Trouble) or found.doubtful:
            return None
        return Unclear(f"{preface}Shall I {recite(found.steps)}?", _key(words), {"yes": text_of(order)})


def _alike(said: Sequence[str], patterns: Sequence[tuple[type[Step], Pattern]]) -> list[Pattern]:
    """The patterns that some words may have been meant for, the likeliest first.

    A verb such as "put" or "do" says too little alone. It takes a skill's own verb, or one more telling word.
    """
    telling = {*said[1:]} - english.NO_NAMES - english.SUBJECTS - english.QUESTION_WORDS - {"me", "us"}
    own = [
        each
        for kind, each in patterns
        if str(kind.patterns[0]).split()[0] == said[0] not in english.QUESTION_WORDS
    ]
    shared = [each for _, each in patterns if not telling.isdisjoint(each.words)]
    return sorted(shared or own, key=lambda pattern: -len(pattern.words.intersection(said)))


def _is_sure(found: Reading | _Trouble) -> bool:
    return isinstance(found, Reading) and not found.doubtful


def _key(words: Words) -> str:
    return " ".join(plain(words))


def _no_order(words: Words) -> NoOrder:
    return NoOrder(f'I know no order that begins with "{words[0].plain[:30]}". Say "help" for the list.')


def _asked(question: str, words: Words, span: tuple[int, int] | None, choices: Sequence[str] = ()) -> Unclear:
    """A question about some of the words, whose answer may add to them ("red") or replace them."""
    if span is None:
        return Unclear(question)
    typed = text_of(words[slice(*span)])
    return Unclear(
        question,
        _key(words),
        {choice: text_of(rules.spliced(words, span, choice)) for choice in choices},
        [text_of(rules.spliced(words, span, blank)) for blank in (f"{{}} {typed}", "{}")],
    )
