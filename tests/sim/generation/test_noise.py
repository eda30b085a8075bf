import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.sim.generation.noise import Grid

SPAN = np.arange(40)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.integers(), st.integers(-(10**7), 10**7), st.integers(1, 39), st.integers(5, 700))
def test_a_place_has_one_value_whatever_grid_and_layers_it_is_asked_for_with(seed, start, step, wavelength):
    [alone] = Grid(seed, SPAN + start, SPAN).noise({"hills": wavelength})
    _, together = Grid(seed, SPAN + start + step, SPAN).noise({"fray": 9, "hills": wavelength})
    assert np.allclose(alone[:, step:], together[:, :-step], rtol=0, atol=1e-6)


def test_layers_are_unrelated_and_each_has_a_mean_of_zero_and_a_deviation_of_one():
    layers = Grid(3, np.arange(600), np.arange(600)).noise({"one": 11, "other": 11}).reshape(2, -1)
    assert np.allclose(layers.mean(axis=1), 0, atol=0.05)
    assert np.allclose(layers.std(axis=1), 1, atol=0.1)
    assert abs(np.corrcoef(layers)[0, 1]) < 0.1
