"""Where the bot last died with something to lose."""

import math
from dataclasses import dataclass, replace

from sapwood.bridge import Senses
from sapwood.game.geometry import Vec
from sapwood.mind import Mind

_A_DASH = 96
_SAME_DEATH = 20  # ticks within which a second report is of the same death


@dataclass
class Grave:
    """Where the body's things fell, and how often it has died since."""

    at: Vec
    dimension: str
    tick: int
    setbacks: int = 0
    by_a_portal: bool = False
    """It is near enough to one for a dash from another dimension, with nothing in hand."""


class Graves:
    def __init__(self, mind: Mind) -> None:
        self._mind = mind
        self._latest: Grave | None = None
        self._saved = mind.memory.shelf("graves", Grave)  # with the bot's age for the tick
        mind.memory.on_restored.append(self._restore)
        self._kinds_carried = 0
        self._died_at = -_SAME_DEATH

    @property
    def latest(self) -> Grave | None:
        """The one whose things are still to be fetched, after a restart too."""
        return self._latest

    @latest.setter
    def latest(self, grave: Grave | None) -> None:
        self._latest = grave
        if grave is None:
            self._saved.pop("latest", None)
        else:
            self._saved["latest"] = replace(grave, tick=grave.tick + self._head_start())
            self._mind.tasks.save_now()

    def glance(self, senses: Senses) -> None:
        """By the time that a death is sensed, the inventory is already empty."""
        self._kinds_carried = len(senses.inventory.counts)

    def died(self, at: Vec, senses: Senses, dimension: str, portal: Vec | None) -> None:
        earlier, self._died_at = self._died_at, senses.tick
        if senses.tick - earlier < _SAME_DEATH:
            return
        if self.latest is not None:
            self.latest.setbacks += 1
        if self._kinds_carried > (1 if self.latest else 0):
            setbacks = self.latest.setbacks if self.latest else 0
            near = portal is not None and math.dist(portal, at) <= _A_DASH
            self.latest = Grave(at, dimension, senses.tick, setbacks, near)
        self._kinds_carried = 0

    def _restore(self) -> None:
        if self._latest is None and (grave := self._saved.get("latest")):
            self._latest = replace(grave, tick=grave.tick - self._head_start())

    def _head_start(self) -> int:
        """Ticks lived before this run."""
        return self._mind.memory.age - self._mind.journal.tick
