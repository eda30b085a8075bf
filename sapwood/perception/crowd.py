"""The entities in view, filed by id and by kind, so that no sense has to look through them all."""

from collections import defaultdict
from itertools import chain, compress, repeat
from operator import is_not

from sapwood.bridge.senses import Entity, EntityKind


class Crowd:
    """Call `update` each tick. An entity at rest is the same object as before, and costs next to nothing."""

    def __init__(self) -> None:
        self.by_id: dict[int, Entity] = {}
        self.by_kind: defaultdict[EntityKind, dict[int, Entity]] = defaultdict(dict)
        self._entities: tuple[Entity, ...] = ()

    def update(self, entities: tuple[Entity, ...]) -> None:
        before, self._entities = self._entities, entities
        if entities is not before and not (len(entities) >= len(before) and self._amend(entities, before)):
            self.by_id = {entity.id: entity for entity in entities}
            self.by_kind.clear()
            for entity in entities:
                self.by_kind[entity.kind][entity.id] = entity

    def _amend(self, entities: tuple[Entity, ...], before: tuple[Entity, ...]) -> bool:
        """File those that have changed or come. False if one has gone, or has become another kind."""
        by_id, by_kind = self.by_id, self.by_kind
        for entity in compress(entities, map(is_not, entities, chain(before, repeat(None)))):
            if by_id.get(entity.id, entity).kind != entity.kind:
                return False
            by_id[entity.id] = by_kind[entity.kind][entity.id] = entity
        return len(by_id) == len(entities)
