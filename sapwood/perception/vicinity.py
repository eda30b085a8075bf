"""The entities that are close enough to matter. A body has several times as many in view."""

import math
from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest

from sapwood.bridge.senses import Entity, EntityKind, Senses
from sapwood.game.geometry import Vec
from sapwood.perception.percept import SENSE_RANGE

_SLACK = 6.0  # how far the body may go before everything is measured again
_HARMLESS = frozenset({"animal", "item"})
_AT_ANY_DISTANCE = frozenset({"player", "projectile"})


class Vicinity:
    """Holds every player and projectile, all else within the range of the senses, and a little more.

    Call `update` each tick. An entity at rest is the same object as before, so it is not looked at again.
    """

    def __init__(self) -> None:
        self.by_kind: defaultdict[EntityKind, dict[int, Entity]] = defaultdict(dict)
        """Each kind's entities by id, in no set order."""
        self.stirred = False
        """Whether any but an animal or an item has come, gone or changed in this tick."""
        self._in_view: tuple[Entity, ...] = ()
        self._centre: Vec = (math.inf, math.inf, math.inf)

    def update(self, senses: Senses) -> None:
        before, now = self._in_view, senses.entities
        self._in_view, self.stirred = now, False
        if math.dist(senses.me.position, self._centre) > _SLACK:
            self._centre, self.stirred = senses.me.position, True
            self.by_kind.clear()
            self._take_in(now)
        elif now is not before:
            fresh = []
            for old, new in zip_longest(before, now):
                if old is not new:
                    if old and self.by_kind[old.kind].pop(old.id, None) and old.kind not in _HARMLESS:
                        self.stirred = True
                    if new:
                        fresh.append(new)
            self._take_in(fresh)

    def _take_in(self, entities: Iterable[Entity]) -> None:
        by_kind, centre = self.by_kind, self._centre
        for entity in entities:
            if entity.kind in _AT_ANY_DISTANCE or math.dist(centre, entity.position) <= SENSE_RANGE + _SLACK:
                by_kind[entity.kind][entity.id] = entity
                if entity.kind not in _HARMLESS:
                    self.stirred = True
