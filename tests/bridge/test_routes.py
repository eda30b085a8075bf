import statistics

import pytest

from benchmarks.routes import WORLDS, compare, time_ratios


@pytest.mark.slow
@pytest.mark.timeout(1000)
def test_routes_that_the_simulator_completes_are_completed_on_mineflayer_in_about_its_time():
    trips = [trip for seed in range(WORLDS) for trip in compare(seed)]

    ratios = time_ratios(trips)
    assert len(ratios) >= 48, [trip for trip in trips if not trip.real]
    assert 0.8 < statistics.median(ratios) < 1.25
