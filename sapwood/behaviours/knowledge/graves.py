"""Where the bot last died with something to lose."""

from dataclasses import dataclass

from sapwood.bridge import Senses
from sapwood.game.geometry import Vec

_SAME_DEATH = 20  # ticks within which a second report is of the same death


@dataclass
class Grave:
    """Where the body's things fell, and how often it has died since."""

    at: Vec
    dimension: str
    tick: int
    setbacks: int = 0


class Graves:
    def __init__(self) -> None:
        self.latest: Grave | None = None
        """The one whose things are still to be fetched."""
        self._kinds_carried = 0
        self._died_at = -_SAME_DEATH

    def glance(self, senses: Senses) -> None:
        """By the time that a death is sensed, the inventory is already empty."""
        self._kinds_carried = len(senses.inventory.counts)

    def died(self, at: Vec, senses: Senses) -> None:
        earlier, self._died_at = self._died_at, senses.tick
        if senses.tick - earlier < _SAME_DEATH:
            return
        if self.latest is not None:
            self.latest.setbacks += 1
        if self._kinds_carried > (1 if self.latest else 0):
            self.latest = Grave(at, senses.dimension, senses.tick, self.latest.setbacks if self.latest else 0)
        self._kinds_carried = 0
