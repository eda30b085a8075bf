"""Where each player was last seen."""

import math

from cachetools import FIFOCache

from sapwood.bridge import Senses
from sapwood.bridge.events import Reconnected
from sapwood.game.geometry import Pos, Vec, feet_cell
from sapwood.game.terrain import Terrain
from sapwood.mind.memory import Memory

_PLAYERS_KEPT = 200
_A_SECOND_AWAY, _SURELY_IN_VIEW = 7, 64
_NEW_TICKS = 1200
_WORTH_NOTING = 4  # blocks that a player moves before the memory of where they are is rewritten


class Sightings:
    def __init__(self, memory: Memory) -> None:
        self._seen = memory.shelf("players last seen", tuple[str, Pos], _PLAYERS_KEPT)
        self._joined: FIFOCache[str, int] = FIFOCache(_PLAYERS_KEPT)
        self._has_glanced = False
        self._close_by: dict[int, tuple[str, str, Vec]] = {}
        self.gone_through = memory.shelf("players gone through portals", tuple[str, Pos], _PLAYERS_KEPT)
        """By name in lower case, the dimension and the portal at which a player has vanished."""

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

    def dimension_of(self, player: str) -> str | None:
        """The dimension that a player was last seen in."""
        return self._seen.get(player.casefold(), (None,))[0]

    def died(self, entity: int) -> None:
        self._close_by.pop(entity, None)

    def glance(self, senses: Senses, terrain: Terrain) -> None:
        self._has_glanced = True
        watched, self._close_by = self._close_by, {}
        for name, dimension, pos in (seen for player, seen in watched.items() if not senses.entity(player)):
            # Some servers list only the players of one dimension. One who is gone must have stood in it.
            portals = terrain.find(["nether_portal"], pos, _A_SECOND_AWAY if senses.is_online(name) else 1)
            if dimension == senses.dimension and (portal := next(portals, None)):
                self.gone_through[name] = dimension, portal
        for entity in senses.entities:
            if entity.kind == "player" and entity.label:
                self.gone_through.pop(name := entity.label.casefold(), None)
                if math.dist(entity.position, senses.me.position) < _SURELY_IN_VIEW:
                    self._close_by[entity.id] = name, senses.dimension, entity.position
                known, here = self.last(entity.label, senses.dimension), feet_cell(entity.position)
                if known is None or math.dist(known, here) > _WORTH_NOTING:
                    self._seen[entity.label.casefold()] = senses.dimension, here
