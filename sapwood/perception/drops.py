"""Gifts and thefts. A server does not say who dropped a stack, so that is told from where it shows."""

import math
from collections.abc import Callable, Iterable

from msgspec import Struct

from sapwood.bridge.events import Collected
from sapwood.bridge.senses import Entity, Me, Senses
from sapwood.game.geometry import BLOCK_REACH
from sapwood.game.throws import is_thrown_from
from sapwood.perception.vicinity import Vicinity

_WATCHED = 16.0
_TRACED_A_TICK = 40  # a whole inventory; each costs a pass over the players


class Gifted(Struct, frozen=True):
    """The body picked up what a player, `entity`, had thrown."""

    entity: int
    item: str
    count: int


class Taken(Struct, frozen=True):
    """A player, `entity`, picked up what the body had worked for."""

    entity: int
    item: str
    count: int


class _Origin(Struct, frozen=True):
    owner: int
    thrown: bool


class Drops:
    def __init__(self, vicinity: Vicinity) -> None:
        self.owner_of: Callable[[int, str], str | None] = lambda drop, item: None
        """Whose a stack still is, by its id and item. To pick up such a one is neither a gift nor a theft."""
        self._vicinity = vicinity
        self._origins: dict[int, _Origin | None] = {}

    def watch(self, senses: Senses) -> None:
        known, drops = self._origins, self._vicinity.by_kind["item"]
        if known.keys() == drops.keys():
            return
        origins, traced = {}, 0
        for _, entity in sorted(drops.items()):
            if entity.id in known:
                origins[entity.id] = known[entity.id]
            elif traced < _TRACED_A_TICK and math.dist(entity.position, senses.me.position) <= _WATCHED:
                origins[entity.id] = _origin(entity, senses.me, self._vicinity.by_kind["player"].values())
                traced += 1
            else:
                origins[entity.id] = None
        self._origins = origins

    def meaning(self, pickup: Collected, me: int) -> Collected | Gifted | Taken:
        origin = self._origins.get(pickup.drop)
        if origin is None or origin.owner == pickup.entity or self.owner_of(pickup.drop, pickup.item):
            return pickup
        if pickup.entity == me and origin.thrown:
            return Gifted(origin.owner, pickup.item, pickup.count)
        if origin.owner == me and not origin.thrown:
            return Taken(pickup.entity, pickup.item, pickup.count)
        return pickup


def _origin(drop: Entity, me: Me, others: Iterable[Entity]) -> _Origin | None:
    players = [(me.id, me.position), *((other.id, other.position) for other in others)]
    players.sort(key=lambda player: (math.dist(player[1], drop.position), player[0]))
    for player, position in players:
        if is_thrown_from(position, drop.position):
            return _Origin(player, thrown=True)
    # Where two could have dug it, it is nobody's: a wrong charge of theft costs more than a missed one.
    diggers = [
        player for player, position in players if math.dist(position, drop.position) <= BLOCK_REACH + 1
    ]
    return _Origin(diggers[0], thrown=False) if len(diggers) == 1 else None
