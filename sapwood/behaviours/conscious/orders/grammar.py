"""Reading orders with the patterns of some skills."""

from collections.abc import Iterable, Sequence

from sapwood.behaviours.conscious.orders.reading import Clause, NoOrder, read, split
from sapwood.behaviours.conscious.plans.step import Step


class Grammar:
    def __init__(self, kinds: Iterable[type[Step]]) -> None:
        self._kinds = kinds

    def parse(self, text: str) -> list[Step]:
        """The steps of a direct order. Anything else raises `Unclear`, with a question or a hint."""
        return self.read(split(text).clauses)

    def read(self, clauses: Sequence[Clause]) -> list[Step]:
        if not clauses:
            raise NoOrder('Tell me what to do, or say "help".')
        steps: list[Step] = []
        previous = clauses[0]
        for index, clause in enumerate(clauses):
            if self._takes_rest(clause):
                words = [word for each in clauses[index:] for word in (*each.words, *each.tail)]
                return [*steps, read(Clause(words, ()), self._kinds)]
            if steps and steps[-1].verbatim and not self.opens(clause):  # the "then" was part of the text
                clause = Clause([*previous.words, *previous.tail, *clause.words], clause.tail)
                steps.pop()
            steps.append(read(clause, self._kinds))
            previous = clause
        return steps

    def opens(self, clause: Clause) -> bool:
        """Whether a clause starts like an order."""
        first = clause.words[0].plain
        return any(first in pattern.openers for kind in self._kinds for pattern in kind.patterns)

    def _takes_rest(self, clause: Clause) -> bool:
        patterns = (pattern for kind in self._kinds for pattern in kind.patterns if pattern.takes_rest)
        return any(next(pattern.matches(clause.plain), None) is not None for pattern in patterns)
