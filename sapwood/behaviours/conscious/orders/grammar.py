"""Reading orders as people type them, with the patterns of some skills and a game's phrasebook."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from sapwood.behaviours.conscious.orders.clauses import Clause, NoOrder, Unclear, split
from sapwood.behaviours.conscious.orders.literal import fits, words_taken
from sapwood.behaviours.conscious.orders.phrasebook import Phrasebook
from sapwood.behaviours.conscious.orders.reader import Reader, Reading, Vocabulary
from sapwood.behaviours.conscious.plans.step import Step

_vocabulary = lru_cache(maxsize=16)(Vocabulary)


class Grammar:
    """`kinds` is looked through for each line, so skills may come and go."""

    def __init__(self, kinds: Iterable[type[Step]]) -> None:
        self.phrasebook = Phrasebook()
        self._kinds = kinds

    @property
    def vocabulary(self) -> Vocabulary:
        return _vocabulary(tuple(self._kinds), tuple(self.phrasebook.wordings.items()))

    def parse(self, text: str, speaker: str | None = None) -> list[Step]:
        """The steps of a direct order. Anything else raises `Unclear`, with a question or a hint."""
        return self.read(split(text).clauses, speaker).steps

    def read(
        self,
        clauses: Sequence[Clause],
        speaker: str | None = None,
        earlier: Sequence[Step] = (),
        agreed: Mapping[str, str] | None = None,
    ) -> Reading:
        """`earlier` is the speaker's last order, which "it" may refer to. `agreed` holds their answers."""
        if not clauses:
            raise NoOrder('Tell me what to do, or say "help".')
        reader = Reader(self.vocabulary, self.phrasebook, speaker, agreed or {})
        steps: list[Step] = []
        doubtful, left = False, list(clauses)
        while left:
            length = self._length(left)
            whole = [word for clause in left[:length] for word in (*clause.head, *clause.words, *clause.tail)]
            tail = left[length - 1].tail
            clause = Clause(whole[len(left[0].head) : len(whole) - len(tail)], tail)
            reading = reader.read(clause, steps, earlier)
            steps, earlier, doubtful = [*steps, *reading.steps], reading.steps, doubtful or reading.doubtful
            del left[:length]
        for step in steps:
            try:
                step.vet(self.parse)
            except Unclear as unclear:
                raise _about_the_line(unclear, clauses) from None
        return Reading(steps, doubtful)

    def opens(self, clause: Clause) -> bool:
        """Whether a clause starts like an order."""
        return clause.words[0].plain in self.vocabulary.patterns

    def claims(self, clause: Clause) -> bool:
        """Whether a skill's pattern spells out what looks like a control, as with "stop job 2"."""
        said = clause.plain
        found = fits(said, self.vocabulary.patterns.get(said[0], ()))
        return said[0] in ("stop", "cancel") and any(len(said) - words_taken(fit.spans) > 1 for fit in found)

    def _length(self, clauses: Sequence[Clause]) -> int:
        """How many clauses the first order takes, since free text may hold a "then"."""
        said = clauses[0].plain
        patterns = self.vocabulary.patterns.get(said[0], [])
        free = fits(said, [each for each in patterns if each[0].verbatim or each[1].takes_rest])
        if any(fit.pattern.takes_rest for fit in free):
            return len(clauses)
        return next(
            (n for n, each in enumerate(clauses) if n and (not free or self.opens(each))), len(clauses)
        )


def _about_the_line(unclear: Unclear, clauses: Sequence[Clause]) -> Unclear:
    """A step keeps its orders as text, so an answer about them has to be written into the line itself."""
    line = " then ".join(" ".join(word.meant for word in clause.words) for clause in clauses)
    if not unclear.about or unclear.about not in line:
        return Unclear(str(unclear))
    choices = {label: line.replace(unclear.about, words) for label, words in unclear.choices.items()}
    return Unclear(str(unclear), "", choices, [line.replace(unclear.about, each) for each in unclear.blanks])
