from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game.tags import TREES
from sapwood.game.trunks import sapling_of, trunk_of
from sapwood.sim import World


@settings(max_examples=25, deadline=None, derandomize=True)
@given(heights=st.tuples(st.integers(4, 9), st.integers(4, 9)), gap=st.integers(2, 6), data=st.data())
def test_two_trees_that_touch_share_out_their_logs_and_each_keeps_its_own_trunk(heights, gap, data):
    world = World.flat()
    for x, height in zip((0, gap), heights, strict=True):
        world.fill((x, 64, 0), (x, 63 + height, 0), "oak_log")
    level = data.draw(st.integers(66, 63 + min(heights)))
    world.fill((0, level, 0), (gap, level, 0), "oak_log")

    west, east = (trunk_of(world.terrain, (x, 64, 0)) for x in (0, gap))

    assert set(west.logs).isdisjoint(east.logs)
    assert len(west.logs) + len(east.logs) == sum(heights) + gap - 1
    assert {(0, 64 + up, 0) for up in range(heights[0])} <= set(west.logs)
    assert {(gap, 64 + up, 0) for up in range(heights[1])} <= set(east.logs)
    assert (west.stumps, east.stumps) == ([(0, 64, 0)], [(gap, 64, 0)])


def test_a_thick_trunk_is_one_tree_and_a_dark_oak_needs_four_saplings():
    world = World.flat()
    world.fill((0, 64, 0), (1, 70, 1), "dark_oak_log")
    world.fill((5, 64, 0), (6, 70, 1), "spruce_log")
    dark, spruce = trunk_of(world.terrain, (1, 68, 1)), trunk_of(world.terrain, (5, 66, 0))
    assert (len(dark.logs), len(dark.stumps), len(spruce.logs), len(spruce.stumps)) == (28, 4, 28, 1)


def test_every_tree_has_a_sapling_and_a_fungus_has_none():
    assert all(sapling_of(f"{tree}_log") for tree in TREES)
    assert sapling_of("crimson_stem") is None
