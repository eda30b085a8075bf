"""Where each player was last seen."""

import math

from cachetools import FIFOCache

from sapwood.bridge import Senses
from sapwood.bridge.events import Reconnected
from sapwood.game.geometry import Pos, feet_cell
from sapwood.mind.memory import Memory

_PLAYERS_KEPT = 200
_NEW_TICKS = 1200
_WORTH_NOTING = 4  # blocks that a player moves before the memory of where they are is rewritten


class Sightings:
    def __init__(self, memory: Memory) -> None:
        self._seen = memory.shelf("players last seen", tuple[str, Pos], _PLAYERS_KEPT)
        self._joined: FIFOCache[str, int] = FIFOCache(_PLAYERS_KEPT)
        self._has_glanced = False

    def joined(self, player: str, senses: Senses) -> None:
        """As the body itself joins, it is told of everyone who is already there."""
        if self._has_glanced and not any(type(event) is Reconnected for event in senses.events):
            self._joined[player.casefold()] = senses.tick

    def newcomers(self, player: str | None, senses: Senses) -> int:
        """How many of those in the game, or of those with one name, came into it a short while ago."""
        names = (
            name for name in map(str.casefold, senses.players) if not player or name == player.casefold()
        )
        return sum(name in self._joined and senses.tick - self._joined[name] <= _NEW_TICKS for name in names)

    def last(self, player: str, dimension: str) -> Pos | None:
        """Where a player was last seen, if that was in this dimension."""
        where, pos = self._seen.get(player.casefold(), ("", None))
        return pos if where == dimension else None

    def glance(self, senses: Senses) -> None:
        self._has_glanced = True
        for entity in senses.entities:
            if entity.kind == "player" and entity.label:
                known, here = self.last(entity.label, senses.dimension), feet_cell(entity.position)
                if known is None or math.dist(known, here) > _WORTH_NOTING:
                    self._seen[entity.label.casefold()] = senses.dimension, here
