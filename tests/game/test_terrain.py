import math

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game import blocks
from sapwood.game.geometry import FACES, beside
from sapwood.game.sight import can_reach_block, can_see
from sapwood.game.terrain import MAX_Y, MIN_Y, UNKNOWN, table_of
from tests.game.plots import Plot

cells = st.tuples(st.integers(-30, 30), st.integers(40, 90), st.integers(-30, 30))


@settings(max_examples=30)
@given(st.sets(cells, max_size=40), cells, st.integers(1, 60))
def test_find_gives_every_block_in_range_nearest_first(ores, near, within):
    plot = Plot(2)
    for ore in ores:
        plot.put("gold_ore", ore)

    def distance(pos):
        return math.dist([n + 0.5 for n in pos], near)

    found = list(plot.find(["gold_ore"], near, within))

    assert sorted(found) == sorted(ore for ore in ores if distance(ore) <= within)
    assert list(map(distance, found)) == sorted(map(distance, found))


def test_find_sees_a_change_made_since_the_last_search():
    plot = Plot().put("gold_ore", (3, 60, 3))
    assert list(plot.find(["gold_ore"], (0, 64, 0))) == [(3, 60, 3)]
    plot.set((3, 60, 3), blocks.AIR)
    assert list(plot.find(["gold_ore"], (0, 64, 0))) == []


def test_find_loads_only_the_chunks_that_could_hold_the_nearest():
    plot = Plot()
    assert next(plot.find(["stone"], (8.5, 64, 8.5))) == (8, 63, 8)
    assert list(plot.columns) == [(0, 0)]


@settings(max_examples=30)
@given(cells, st.tuples(*[st.integers(0, 5)] * 3))
def test_a_box_holds_what_each_cell_does(low, size):
    plot = Plot(1).put("dirt", (-20, 50, -3), (2, 70, 17))
    box = plot.box(low, tuple(a + b for a, b in zip(low, size, strict=True)))
    for y, layer in enumerate(box.tolist()):
        for z, row in enumerate(layer):
            assert row == [plot.state(low[0] + x, low[1] + y, low[2] + z) for x in range(size[0] + 1)]


def test_what_is_not_known_reads_as_solid():
    plot = Plot(0)
    assert plot.state(100, 70, 0) == UNKNOWN
    assert plot.surface(100, 0) is None
    assert plot.surface(0, 0) == 63


def test_a_wall_blocks_sight_and_reach_but_a_slab_is_seen_over():
    plot = Plot().put("stone", (2, 64, -3), (2, 67, 3)).put("oak_slab", (-2, 64, 0))
    eye = (0.5, 64.8, 0.5)
    assert not can_see(plot, eye, (4.5, 64.8, 0.5))
    assert can_reach_block(plot, eye, (2, 64, 0))
    assert not can_reach_block(plot, eye, (3, 64, 0))
    assert can_see(plot, eye, (-4.5, 64.8, 0.5))
    assert not can_see(plot, (0.5, 64.2, 0.5), (-4.5, 64.2, 0.5))


@settings(max_examples=30)
@given(
    st.lists(st.integers(0, blocks.STATE_COUNT - 1), min_size=1, max_size=16),
    st.integers(-80, 70),
    st.integers(0, 40),
)
def test_a_column_finds_the_flagged_states_between_two_heights(states, low, span):
    plot = Plot()
    for index, state in enumerate(states):
        plot.set((index, low + 3 * index, 5), state)
        plot.set((index, low + 3 * index, 6), max(state - 1, 0))
    table = bytearray(blocks.STATE_COUNT)
    for state in states:
        table[state] = 1
    column = plot.column((0, 0))
    levels = range(max(low, MIN_Y) - MIN_Y, low + span + 1 - MIN_Y)
    indices = range(levels.start * 256, levels.stop * 256)

    found = column.where(bytes(table), low, low + span)

    assert found.tolist() == [index for index in indices if table[column.cells[index]]]


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(
            st.tuples(st.integers(0, 1), st.sampled_from([-64, 63, 64, 200, 319]), st.just(0)),
            st.sampled_from(["air", "stone", "dirt", "torch"]),
            st.booleans(),
        ),
        max_size=20,
    )
)
def test_a_census_stays_true_through_any_changes(changes):
    plot = Plot()
    column = plot.column((0, 0))
    for pos, name, in_bulk in changes:
        if in_bulk:
            plot.put(name, pos)
        else:
            plot.set(pos, blocks.state(name))

        assert column.census.names == {blocks.name_of(state) for state in np.unique(column.states)}
        for sought in "air", "dirt", "torch":
            found = column.where(table_of(frozenset([sought])))
            assert np.array_equal(found, np.flatnonzero(column.states == blocks.state(sought)))


@settings(max_examples=60)
@given(
    st.sampled_from([-17, -16, -1, 0, 7, 15, 31, 32]),
    st.sampled_from([-66, -65, -64, 63, 64, 318, 319, 320]),
    st.sampled_from([-17, -16, -1, 0, 7, 15, 31, 32]),
)
def test_neighbours_and_shafts_read_as_single_cells_do_at_every_edge(x, y, z):
    plot, around = Plot(1), [(x, y, z), *(beside((x, y, z), face) for face in FACES)]
    for state, pos in enumerate(around, 2):
        plot.set(pos, state)

    assert list(plot.with_neighbours(x, y, z)) == [plot.state(*pos) for pos in around]
    levels = [level for level in range(y - 1, y + 2) if MIN_Y <= level <= MAX_Y]
    assert list(plot.shaft(x, z, y - 1, y + 1)) == [plot.state(x, level, z) for level in levels]
