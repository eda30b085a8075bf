from hypothesis import given
from hypothesis import strategies as st

from sapwood.game.blocks import state
from sapwood.game.geometry import SIDES
from sapwood.game.placement.clicks import Aim, aims


@given(st.sampled_from(SIDES))
def test_upside_down_stairs_take_the_top_of_a_side_or_a_ceiling(facing):
    true = {aim.against: aim for aim in aims(state("oak_stairs", facing=facing, half="top")) if aim.true}
    assert set(true) == {"up", *SIDES}
    assert true["north"] == Aim("north", facing, True, True)


def test_a_log_lies_along_the_line_to_what_it_is_placed_against():
    assert [aim.against for aim in aims(state("oak_log", axis="x")) if aim.true] == ["west", "east"]


def test_a_wall_torch_has_one_wall_and_water_has_no_item():
    assert [aim.against for aim in aims(state("wall_torch", facing="east"))] == ["west"]
    assert aims(state("water")) == ()
