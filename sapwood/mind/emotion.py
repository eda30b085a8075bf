"""A small emotional state that events stir and time calms."""

from typing import Literal, get_args

Feeling = Literal["joy", "fear", "anger", "sorrow"]

_HALF_LIFE: dict[Feeling, int] = {"joy": 2400, "fear": 400, "anger": 1800, "sorrow": 2400}  # ticks
_MOODS: dict[Feeling, str] = {"joy": "cheerful", "fear": "afraid", "anger": "angry", "sorrow": "downcast"}
_NOTICEABLE = 0.2


class Emotion:
    """Four feelings from 0 to 1. Fading is worked out on reading, so a calm tick costs nothing."""

    def __init__(self) -> None:
        self.tick = 0
        self._stirred: dict[Feeling, tuple[float, int]] = {}

    def __getitem__(self, feeling: Feeling) -> float:
        if feeling not in self._stirred:
            return 0.0
        level, since = self._stirred[feeling]
        return float(level * 0.5 ** (max(0, self.tick - since) / _HALF_LIFE[feeling]))

    def stir(self, feeling: Feeling, amount: float) -> None:
        """Move a feeling `amount` (0 to 1) of the way to its peak."""
        level = self[feeling]
        self._stirred[feeling] = (level + (1 - level) * min(1.0, max(0.0, amount)), self.tick)

    @property
    def levels(self) -> dict[Feeling, float]:
        return {feeling: self[feeling] for feeling in get_args(Feeling)}

    @property
    def mood(self) -> str:
        """The strongest feeling in a word, or "calm"."""
        strongest = max(_MOODS, key=self.__getitem__)
        return _MOODS[strongest] if self[strongest] >= _NOTICEABLE else "calm"
