import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game.ballistics import BOW, arc_to, box_at, hits, likelihood
from sapwood.sim import World

START = 0.5, 100.0, 0.5
OPEN_AIR = World.flat().terrain


def points(*reach):
    return st.tuples(*(st.floats(-each, each) for each in reach))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(points(35, 20, 35).filter(lambda offset: math.hypot(*offset) > 1), points(0.4, 0.2, 0.4))
def test_an_arc_meets_a_moving_mark_at_the_speed_of_the_bow(offset, drift):
    mark = tuple(at + more for at, more in zip(START, offset, strict=True))

    arc = arc_to(START, mark, BOW, drift)

    then = tuple(at + speed * arc.ticks for at, speed in zip(mark, drift, strict=True))
    assert math.hypot(*arc.velocity) == pytest.approx(BOW.speed, rel=1e-3)
    assert hits(OPEN_AIR, arc, box_at(then, 0, 0, margin=0.05))


def test_what_is_too_far_has_no_arc():
    assert arc_to(START, (150, 100, 0), BOW) is None


def test_a_far_small_mark_is_less_likely_hit_and_one_behind_bars_not_at_all():
    world = World.flat()
    world.set_block((10, 100, 0), "iron_bars")

    def chance(x, z):
        return likelihood(world.terrain, arc_to(START, (x, 100.3, z), BOW), box_at((x, 100, z), 0.6, 0.6))

    assert chance(0.5, 12) == 1 > chance(0.5, 70) > chance(12, 0.5) == 0
