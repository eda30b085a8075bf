import math
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.bridge.senses import Entity, Me, Senses
from sapwood.perception.percept import SENSE_RANGE
from sapwood.perception.vicinity import Vicinity

KINDS = ["hostile", "animal", "item", "player", "projectile"]


@settings(max_examples=40)
@given(st.integers(0, 10_000))
def test_it_holds_all_that_is_in_range_and_nothing_stale_however_things_come_and_go(seed):
    chance, vicinity = random.Random(seed), Vicinity()
    entities, x = {}, 0.0
    for tick in range(60):
        x += chance.choice([0, 1, 1, -2, 30])
        for number in chance.sample(range(30), chance.randrange(4)):
            if chance.random() < 0.3:
                entities.pop(number, None)
            else:
                at = x + chance.uniform(-60, 60), 64.0, 0.0
                entities[number] = Entity(number, "thing", chance.choice(KINDS), at)
        in_view = list(entities.values())
        if chance.random() < 0.2:
            chance.shuffle(in_view)

        vicinity.update(Senses(tick, 0, Me(99, (x, 64.0, 0.0)), entities=tuple(in_view)))

        held = {entity for kind in KINDS for entity in vicinity.by_kind[kind].values()}
        near = {entity for entity in in_view if math.dist(entity.position, (x, 64, 0)) <= SENSE_RANGE}
        always = {entity for entity in in_view if entity.kind in ("player", "projectile")}
        assert near | always <= held <= set(in_view)
