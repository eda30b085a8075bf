"""What the work in hand is going to use of what is carried, and so is not lent to a team-mate."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager


class Earmarks:
    def __init__(self) -> None:
        self.counts: Counter[str] | None = None
        """None while no work is getting or using materials."""
        self.load: int | None = None
        """How many it is on its way to a chest with, for the team. It may build with the rest."""

    @contextmanager
    def keeping(self, counts: Mapping[str, int]) -> Iterator[None]:
        outer = self.counts
        self.counts = Counter(counts) | (outer or Counter())
        try:
            yield
        finally:
            self.counts = outer
