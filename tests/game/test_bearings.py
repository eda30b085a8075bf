import math

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from sapwood.game.bearings import bearing, crossing

places = st.tuples(st.floats(-1_500, 1_500), st.just(64.0), st.floats(-1_500, 1_500))


@settings(max_examples=50, derandomize=True, deadline=None)
@given(places, places, st.floats(60, 300), st.sampled_from([-0.4, 0.4]))
def test_two_bearings_on_a_place_cross_there(start, stronghold, walk, veer):
    assume(math.dist(start, stronghold) > 10)
    first = bearing(start, stronghold)
    x, z = first.ahead(max(walk, math.dist(start, stronghold) / 20), veer)

    spot = crossing(first, bearing((x, 64, z), stronghold))

    assert math.dist(spot, stronghold[::2]) < 0.01


def test_bearings_that_are_parallel_or_part_give_no_place():
    east = bearing((0, 0, 0), (1, 0, 0))

    assert crossing(east, bearing((0, 0, 50), (1, 0, 50))) is None
    assert crossing(east, bearing((0, 0, 50), (1, 0, 51))) is None
