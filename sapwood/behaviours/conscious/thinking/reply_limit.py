"""Keeps two bots from talking in circles."""

from cachetools import FIFOCache

_QUIET = 1200  # ticks without a line that end an exchange
_BREATHER = 200  # the same, once the agent has fallen silent
_SPEAKERS_KEPT = 256


class ReplyLimit:
    """Counts the answers in each unbroken exchange. A bot that only answers stops when the agent does."""

    def __init__(self) -> None:
        self._exchanges: FIFOCache[str, tuple[int, int]] = FIFOCache(_SPEAKERS_KEPT)

    def engaged(self, speaker: str, tick: int) -> bool:
        return speaker in self._exchanges and tick - self._exchanges[speaker][1] < _QUIET

    def allows(self, speaker: str, tick: int, most: int) -> bool:
        """Count one more answer, and say whether it is within the `most` that one exchange may have."""
        answers, latest = self._exchanges.get(speaker, (0, tick))
        if tick - latest >= (_BREATHER if answers > most else _QUIET):
            answers = 0
        self._exchanges[speaker] = (answers + 1, tick)
        return answers < most

    def reset(self, speaker: str) -> None:
        self._exchanges.pop(speaker, None)
