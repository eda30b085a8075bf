import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood.errors import SapwoodError
from sapwood.game import blocks
from sapwood.game.blocks import block_of, boxes, mask, mask_where, name_of, properties, state, with_properties
from sapwood.game.nature import BUILT, NATURAL

states = st.integers(0, blocks.STATE_COUNT - 1)


def test_states_have_the_numbers_that_a_server_sends():
    assert (state("air"), state("stone"), state("grass_block"), state("water")) == (blocks.AIR, 1, 9, 86)
    assert state("grass_block", snowy=True) == 8
    assert name_of(blocks.STATE_COUNT - 1) == "firefly_bush"


@given(states)
def test_a_state_is_its_name_and_its_properties(number):
    assert state(name_of(number), **properties(number)) == number
    assert mask([name_of(number)])[number]
    assert all(mask_where(key, value)[number] for key, value in properties(number).items())


@given(states)
def test_the_tables_agree_with_the_collision_boxes(number):
    top = max((box[4] for box in boxes(number)), default=0)
    assert blocks.SOLID[number] == bool(boxes(number))
    assert 0 <= blocks.HEIGHT[number] - top * 16 < 1
    assert not (NATURAL[number] and BUILT[number])


def test_changing_one_property_keeps_the_rest():
    opened = with_properties(state("oak_door", facing="east", half="upper"), open=True)
    assert properties(opened).items() >= {"facing": "east", "half": "upper", "open": "true"}.items()
    assert block_of(opened).tool == "axe"


def test_facts_follow_the_state_and_not_just_the_block():
    assert [blocks.HEIGHT[state("oak_slab", type=kind)] for kind in ("bottom", "top")] == [8, 16]
    assert [blocks.OPAQUE[state("oak_slab", type=kind)] for kind in ("bottom", "double")] == [0, 1]
    assert [blocks.HEIGHT[state("oak_fence_gate", open=way)] for way in (False, True)] == [24, 0]
    assert [blocks.WATER[state("oak_stairs", waterlogged=wet)] for wet in (False, True)] == [0, 1]
    assert [blocks.LIGHT[state("furnace", lit=lit)] for lit in (False, True)] == [0, 13]
    assert [NATURAL[state("oak_leaves", persistent=placed)] for placed in (False, True)] == [1, 0]


@pytest.mark.parametrize(
    ("name", "values", "hint"),
    [("cobblestoen", {}, "cobblestone"), ("wheat", {"age": 8}, "6 or 7"), ("wheat", {"ripe": True}, "age")],
)
def test_a_wrong_name_is_refused_with_the_right_ones(name, values, hint):
    with pytest.raises(SapwoodError, match=hint):
        state(name, **values)
