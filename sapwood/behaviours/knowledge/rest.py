"""How long the bot has gone without a bed."""

from sapwood.bridge import Senses
from sapwood.game.mobs import SLEEPLESS_TICKS


class Rest:
    """A server does not tell the count, so it is kept from joining. A phantom shows that it is higher."""

    def __init__(self) -> None:
        self.overdue = False
        """Whether phantoms may come tonight."""
        self._since: int | None = None

    def reset(self, tick: int) -> None:
        """It has lain in a bed, or died."""
        self._since, self.overdue = tick, False

    def glance(self, senses: Senses) -> None:
        if self._since is None or senses.me.sleeping:
            self.reset(senses.tick)
        elif not self.overdue and senses.night:
            haunted = not senses.players and any(entity.name == "phantom" for entity in senses.entities)
            self.overdue = haunted or senses.tick - self._since >= SLEEPLESS_TICKS
