import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game import blocks
from sapwood.game.claims import Claims
from sapwood.game.geometry import shift
from sapwood.game.premises import Marks
from sapwood.sim import World
from tests.game.plots import Plot

places = st.tuples(st.integers(-20, 20), st.just(63), st.integers(-20, 20))


def cells(low, high):
    xs, ys, zs = (range(a, b + 1) for a, b in zip(low, high, strict=True))
    return [(x, y, z) for x in xs for y in ys for z in zs]


def breakable(plot, low, high):
    claims = Claims(plot)
    return [pos for pos in cells(low, high) if blocks.SOLID[plot.state(*pos)] and claims.may_break(pos)]


def lawn():
    return Plot().put("grass_block", (-40, 63, -40), (40, 63, 40))


@settings(max_examples=30, deadline=None, derandomize=True)
@given(
    places,
    st.tuples(st.integers(3, 20), st.integers(3, 8), st.integers(3, 20)),
    st.sampled_from(["stone", "dirt", "oak_log", "sandstone", "snow_block", "terracotta"]),
    st.booleans(),
)
def test_an_empty_hut_with_no_door_is_known_whatever_it_is_made_of(low, size, material, roofed):
    high = shift(low, *size)
    plot = lawn().room(material, low, high).put("air", shift(low, 0, 1, 1), shift(low, 0, 2, 1))
    if not roofed:
        plot.put("air", (low[0], high[1], low[2]), high)
    assert breakable(plot, low, high) == []
    assert Claims(plot).may_break(shift(low, -5, 0, -5))


@pytest.mark.parametrize("furniture", ["torch", "chest", "red_bed", "crafting_table"])
def test_a_furnished_room_in_a_hill_is_known_and_the_rest_of_the_hill_is_wild(furniture):
    plot = Plot().put("air", (0, 40, 0), (8, 42, 6)).put(furniture, (1, 40, 1))
    assert breakable(plot, (-1, 39, -1), (9, 43, 7)) == []
    assert Claims(plot).may_break((14, 40, 3))


@pytest.mark.parametrize("thickness", [3, 4])
@pytest.mark.parametrize("height", [67, 70], ids=["open", "roofed"])
def test_an_empty_keep_is_known_through_all_of_its_walls(thickness, height):
    low, high = (0, 64, 0), (14, height, 14)
    plot = lawn().put("stone", low, high).put("air", (0, 64, 7), (thickness, 65, 7))
    plot.put("air", (thickness, 64, thickness), (14 - thickness, 67, 14 - thickness))
    assert breakable(plot, low, high) == []


def test_the_floor_of_a_large_courtyard_is_known_into_its_corners():
    plot = lawn().put("stone", (-12, 63, -12), (12, 67, 12)).put("air", (-11, 64, -11), (11, 67, 11))
    assert breakable(plot, (-12, 63, -12), (12, 67, 12)) == []


@pytest.mark.parametrize(("paving", "width"), [("sand", 1), ("sand", 2), ("gravel", 5), ("clay", 3)])
def test_a_long_straight_road_is_known_whatever_it_is_made_of(paving, width):
    low, high = (0, 63, 0), (14, 63, width - 1)
    assert breakable(lawn().put(paving, low, high), low, high) == []


@pytest.mark.parametrize("paving", ["andesite", "sand"])
def test_paving_is_a_patio_where_it_adjoins_a_house(paving):
    low, high = (-1, 63, 7), (7, 63, 15)
    plot = lawn().put(paving, low, high)
    assert len(breakable(plot, low, high)) == 81
    assert breakable(plot.room("oak_planks", (0, 63, 0), (6, 67, 6)), low, high) == []


def test_a_post_under_the_leaves_of_another_kind_of_tree_is_no_tree():
    plot = lawn().put("oak_leaves", (-2, 67, -2), (2, 69, 2)).put("oak_log", (0, 64, 0), (0, 68, 0))
    claims = Claims(plot.put("birch_log", (2, 64, 1), (2, 66, 1)))
    assert [claims.may_break(pos) for pos in ((0, 64, 0), (2, 64, 1))] == [True, False]


def test_a_pasture_that_is_too_large_to_walk_is_still_a_pen():
    plot = Plot().put("oak_fence", (-30, 64, -30), (30, 64, 30)).put("air", (-29, 64, -29), (29, 64, 29))
    assert [Claims(plot).is_penned((at, 64, -28)) for at in (-28, -32)] == [True, False]


@pytest.mark.parametrize("paving", ["gravel", "stone", "coarse_dirt", "cobblestone", "dirt_path"])
def test_a_path_is_known_round_its_bend(paving):
    plot = lawn().put(paving, (0, 63, 0), (12, 63, 1)).put(paving, (11, 63, 0), (12, 63, 12))
    assert breakable(plot, (0, 63, 0), (12, 63, 1)) + breakable(plot, (11, 63, 0), (12, 63, 12)) == []


@pytest.mark.parametrize(
    ("low", "high"),
    [((0, 64, 0), (0, 66, 0)), ((0, 64, 0), (2, 72, 2)), ((0, 64, 0), (12, 67, 1)), ((0, 68, 0), (9, 68, 1))],
    ids=["post", "tower", "rampart", "bridge"],
)
def test_what_is_too_slight_to_be_natural_is_known(low, high):
    assert breakable(lawn().put("stone", low, high), low, high) == []


def test_a_path_goes_on_beyond_a_crater():
    plot = lawn().put("gravel", (0, 63, 0), (14, 63, 0)).put("air", (9, 62, -2), (12, 63, 2))
    assert not Claims(plot).may_break((13, 63, 0))


def test_a_boulder_is_wild():
    assert len(breakable(lawn().put("stone", (0, 64, 0), (2, 66, 2)), (0, 64, 0), (2, 66, 2))) == 27


def test_a_tree_that_bears_a_torch_is_someones():
    plot = lawn().put("oak_leaves", (-1, 67, -1), (1, 69, 1)).put("oak_log", (0, 64, 0), (0, 68, 0))
    assert Claims(plot).may_break((0, 64, 0))
    assert not Claims(plot.put("wall_torch", (1, 65, 0), facing="east")).may_break((0, 64, 0))


def test_a_patch_of_gravel_is_no_path():
    assert len(breakable(lawn().put("gravel", (0, 63, 0), (6, 63, 6)), (0, 63, 0), (6, 63, 6))) == 49


def test_flowers_in_a_row_were_planted_and_one_alone_was_not():
    claims = Claims(lawn().put("poppy", (0, 64, 0), (4, 64, 0)).put("poppy", (9, 64, 9)))
    assert not claims.may_break((2, 64, 0))
    assert not claims.may_break((2, 63, 0))
    assert claims.may_break((9, 64, 9))


@pytest.mark.parametrize("side", [4, 12, 40])
@pytest.mark.parametrize(("wall", "low", "high"), [("oak_fence", 64, 64), ("dirt", 64, 65)])
def test_an_animal_is_penned_until_there_is_a_gap(wall, low, high, side):
    plot = (
        lawn().put(wall, (0, low, 0), (side, high, side)).put("air", (1, low, 1), (side - 1, high, side - 1))
    )
    assert Claims(plot).is_penned((2, 64, 2))
    assert not Claims(plot).is_penned((-2, 64, 2))
    assert side > 12 or not Claims(plot.put("air", (0, low, 2), (0, high, 2))).is_penned((2, 64, 2))


def test_a_pit_and_an_open_gate_still_make_a_pen():
    assert Claims(lawn().put("air", (0, 62, 0), (3, 63, 3))).is_penned((1, 62, 1))
    plot = lawn().put("oak_fence", (0, 64, 0), (4, 64, 4)).put("air", (1, 64, 1), (3, 64, 3))
    assert Claims(plot.put("oak_fence_gate", (0, 64, 2), open=True)).is_penned((2, 64, 2))


def test_a_tree_in_a_pen_is_someones():
    plot = lawn().put("oak_fence", (0, 64, 0), (10, 64, 10)).put("air", (1, 64, 1), (9, 64, 9))
    for x in 5, 20:
        plot.put("oak_leaves", (x - 1, 67, 4), (x + 1, 69, 6)).put("oak_log", (x, 64, 5), (x, 68, 5))
    assert [Claims(plot).may_break((x, 66, 5)) for x in (5, 20)] == [False, True]


def test_its_own_digging_makes_no_walls():
    plot = Plot()
    claims = Claims(plot)
    for pos in cells((0, 62, 0), (8, 63, 0)) + cells((0, 62, 2), (8, 63, 2)):
        plot.put("air", pos)
        claims.note_change(pos, blocks.state("stone"), blocks.AIR, "itself")
    claims.look_again()
    assert claims.may_break((4, 63, 1))
    assert not Claims(plot).may_break((4, 63, 1))


@pytest.mark.parametrize("seed", [1, 2])
def test_wild_land_is_nearly_all_there_for_the_digging(seed):
    terrain = World.generate(seed).terrain
    claims = Claims(terrain)
    tops = [(x, terrain.surface(x, z), z) for x in range(-16, 32, 2) for z in range(-16, 32, 2)]
    assert sum(map(claims.is_made, tops)) < 0.03 * len(tops)


@settings(max_examples=30, derandomize=True)
@given(st.lists(st.tuples(st.tuples(*[st.integers(-17, 17)] * 3), st.booleans())))
def test_marks_are_a_set_that_can_be_read_back_from_its_store(changes):
    store = {}
    for pos, marked in changes:
        Marks(store).put(pos, marked)
    last = dict(changes)
    assert {pos: pos in Marks(store) for pos in last} == last
    assert bool(store) == any(last.values())
