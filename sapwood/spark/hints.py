"""What the character has told the bot, for its next prompts."""

from collections import deque
from collections.abc import Iterable

from sapwood.mind.experiences import one_line
from sapwood.spark.events import ContextUpdate

MOST_HINTS = 32
LONGEST_HINT = 300


class Hints:
    """As in AIRI, they are kept by sender: `replace-self` clears all that its sender has said."""

    def __init__(self) -> None:
        self._said: deque[tuple[str, str]] = deque(maxlen=MOST_HINTS)

    def take(self, sender: str, update: ContextUpdate) -> None:
        if update.strategy == "replace-self":
            self._said = deque((hint for hint in self._said if hint[0] != sender), MOST_HINTS)
        self.add(sender, [update.text, *(update.hints or ()), *(update.ideas or ())])

    def add(self, sender: str, lines: list[str]) -> None:
        for line in filter(None, (one_line(line, LONGEST_HINT) for line in reversed(lines[:MOST_HINTS]))):
            self._said.appendleft((sender, line))

    def lines(self) -> Iterable[str]:
        """The latest update first."""
        return [line for _, line in self._said]
