import pytest

from sapwood.game import blocks
from sapwood.game.claims import Claims
from tests.game.plots import Plot


def tree(plot, x, z):
    return plot.put("oak_leaves", (x - 1, 67, z - 1), (x + 1, 69, z + 1)).put(
        "oak_log", (x, 64, z), (x, 68, z)
    )


def test_a_tree_may_be_felled_to_its_last_log():
    plot = tree(Plot(), 0, 0)
    claims = Claims(plot)
    assert claims.may_break((0, 64, 0))
    plot.put("air", (-1, 65, -1), (1, 69, 1))
    claims.look_again()
    assert claims.may_break((0, 64, 0))


def test_a_log_cabin_is_not_a_tree_even_under_a_tree():
    plot = tree(Plot().room("oak_log", (2, 63, 0), (6, 67, 4)), 7, 8)
    plot.put("oak_leaves", (2, 68, 0), (6, 68, 4))
    claims = Claims(plot)
    assert not claims.may_break((2, 64, 0))
    assert claims.may_break((7, 64, 8))


def test_a_corner_post_is_not_a_tree():
    plot = tree(Plot(), 0, 0).put("oak_planks", (1, 64, 0), (4, 66, 0))
    assert not Claims(plot).may_break((0, 64, 0))


def test_the_ground_of_a_house_is_left_alone_and_so_are_walls_of_dirt_with_a_door():
    plot = Plot().room("dirt", (0, 63, 0), (5, 67, 5)).door(0, 64, 2).put("bricks", (20, 64, 0))
    claims = Claims(plot)
    assert not claims.may_break((5, 64, 3))
    assert not claims.may_break((20, 63, 0))
    assert claims.may_break((30, 63, 0))


def test_an_agent_may_take_back_its_own_block_until_someone_replaces_it():
    plot = Plot().put("cobblestone", (0, 64, 0), (0, 65, 0))
    claims = Claims(plot)
    claims.own((0, 64, 0))
    assert claims.may_break((0, 64, 0))
    assert not claims.may_break((0, 65, 0))
    plot.put("bricks", (0, 64, 0))
    assert not claims.may_break((0, 64, 0))


def test_a_protected_region_holds_whichever_corners_name_it():
    claims = Claims(Plot())
    claims.protect((5, 63, -5), (-5, 0, 5))
    assert not claims.may_break((5, 63, 5))
    assert claims.may_break((6, 63, 5))


def test_a_few_refusals_rule_out_the_area():
    claims = Claims(Plot())
    claims.refuse((0, 63, 0))
    assert not claims.may_break((0, 63, 0))
    assert claims.may_break((3, 63, 0))
    claims.refuse((1, 63, 0))
    claims.refuse((2, 63, 0))
    assert not claims.may_break((3, 63, 0))
    assert claims.may_break((20, 63, 0))


def test_a_margin_reaches_over_the_borders_of_chunks_and_follows_what_is_built():
    plot = Plot()
    claims = Claims(plot)
    assert claims.may_break((-6, 58, -6))
    plot.door(0, 64, 0)
    claims.look_again()
    assert not claims.may_break((-6, 58, -6))
    assert all(claims.may_break(pos) for pos in [(-7, 58, -6), (-6, 57, -6), (-6, 58, -7)])


def change(plot, claims, pos, name):
    before = plot.state(*pos)
    plot.set(pos, blocks.state(name))
    claims.look_again()
    claims.note_change(pos, before, plot.state(*pos), "itself")


def test_its_own_scaffold_has_no_land_judged_again():
    claims = Claims(plot := Plot())
    assert claims.may_break((0, 63, 0))
    change(plot, claims, (0, 64, 0), "cobblestone")
    claims.own((0, 64, 0))
    assert (claims.may_break((0, 63, 0)), claims.effort) == (True, 0)
    change(plot, claims, (0, 64, 0), "air")
    assert (claims.may_break((0, 63, 0)), claims.effort) == (True, 0)


@pytest.mark.parametrize("a_tick_later", [False, True])
def test_a_block_that_it_lays_for_good_protects_the_ground_at_once(a_tick_later):
    claims = Claims(plot := Plot())
    assert claims.may_break((0, 63, 0))
    change(plot, claims, (0, 64, 0), "cobblestone")
    if a_tick_later:
        claims.look_again()
    assert not claims.may_break((0, 63, 0))
