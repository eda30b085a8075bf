"""Where each player was last seen."""

import math

from sapwood.bridge import Senses
from sapwood.game.geometry import Pos, feet_cell
from sapwood.mind.memory import Memory

_PLAYERS_KEPT = 200
_WORTH_NOTING = 4  # blocks that a player moves before the memory of where they are is rewritten


class Sightings:
    def __init__(self, memory: Memory) -> None:
        self._seen = memory.shelf("players last seen", tuple[str, Pos], _PLAYERS_KEPT)

    def last(self, player: str, dimension: str) -> Pos | None:
        """Where a player was last seen, if that was in this dimension."""
        where, pos = self._seen.get(player.casefold(), ("", None))
        return pos if where == dimension else None

    def glance(self, senses: Senses) -> None:
        for entity in senses.entities:
            if entity.kind == "player" and entity.label:
                known, here = self.last(entity.label, senses.dimension), feet_cell(entity.position)
                if known is None or math.dist(known, here) > _WORTH_NOTING:
                    self._seen[entity.label.casefold()] = senses.dimension, here
