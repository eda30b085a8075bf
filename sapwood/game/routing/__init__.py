"""The one router. Its routes walk, jump, drop, swim, climb, open doors, tunnel, pillar and bridge."""

from sapwood.game.routing.goals import AnyOf, At, Away, Destination, Level, Near, Open, Reach, Toward
from sapwood.game.routing.ground import Ground, Means
from sapwood.game.routing.moves import Leg
from sapwood.game.routing.search import Route, Search

__all__ = [
    "AnyOf",
    "At",
    "Away",
    "Destination",
    "Ground",
    "Leg",
    "Level",
    "Means",
    "Near",
    "Open",
    "Reach",
    "Route",
    "Search",
    "Toward",
]
