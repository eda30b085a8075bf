import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game.survey import Survey
from tests.game.plots import Plot

cells = st.tuples(st.integers(-30, 30), st.integers(30, 90), st.integers(-30, 30))


def ranked(plot, near, name, **how):
    survey = Survey(plot)
    list(survey.refresh(near))
    return [(work, pos) for work, pos in survey.ranked([name], near, **how) if pos]


@settings(max_examples=30)
@given(st.sets(cells, max_size=30), cells, st.booleans(), st.integers(0, 150))
def test_every_block_is_offered_once_and_the_easiest_first(ores, near, underground, most):
    plot, near = Plot(2), (near[0] / 2 + 0.5, near[1], near[2] / 2 + 0.5)
    for ore in ores:
        plot.put("gold_ore", ore)

    every = ranked(plot, near, "gold_ore", underground=underground)
    easy = ranked(plot, near, "gold_ore", underground=underground, most=most)

    assert sorted(pos for _, pos in every) == sorted(ores)
    works = [work for work, _ in every]
    assert works == pytest.approx(sorted(works), abs=0.5 * 6)  # chunks are measured from the cell's middle
    assert {pos for _, pos in easy} >= {pos for work, pos in every if work <= most - 3}
    assert all(work <= most for work, _ in easy)


def test_a_walk_is_less_work_than_a_dig_or_a_dive():
    dry, deep, wet = (20, 63, 0), (1, 50, 0), (2, 63, 0)
    plot = Plot().put("clay", dry).put("clay", deep).put("clay", wet).put("water", (2, 64, 0))

    assert [pos for _, pos in ranked(plot, (0.5, 64, 0.5), "clay")] == [dry, deep, wet]
    assert [pos for _, pos in ranked(plot, (0.5, 64, 0.5), "clay", exposed_only=True)] == [dry, wet]
