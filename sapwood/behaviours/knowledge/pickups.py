"""Who picks up what the bot has thrown."""

from collections import Counter

from sapwood.bridge import Senses
from sapwood.bridge.events import Collected

ITSELF = ""
"""Stands for the body among those who pick something up."""


class Pickups:
    def __init__(self) -> None:
        self.takers: dict[str, Counter[str]] = {}
        """For each item that it has offered, who has picked up how many. Names are in lower case."""
        self.own: Counter[str] = Counter()
        """All that the body has picked up."""
        self.by_the_way: Counter[str] = Counter()
        """What of that was nobody's, and came while it was getting something else."""

    def observe(self, event: Collected, senses: Senses) -> None:
        if event.entity == senses.me.id:
            self.own[event.item] += event.count
        if event.item in self.takers:
            taker = senses.entity(event.entity)
            name = ITSELF if event.entity == senses.me.id else (taker and taker.label) or "someone"
            self.takers[event.item][name.casefold()] += event.count
