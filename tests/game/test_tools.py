import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood.game.blocks import BLOCKS, state
from sapwood.game.digging import dig_ticks
from sapwood.game.drops import block_drops, expected
from sapwood.game.spelling import UnknownName
from sapwood.game.stacks import Stack, enchanted
from sapwood.game.tags import each, words
from sapwood.game.tools import is_spent, tool_for, weapons, will_do

SILK = enchanted("diamond_pickaxe", silk_touch=1)
LUCKY = enchanted("diamond_pickaxe", fortune=3)
WOODEN, STONE, IRON = (Stack(f"{tier}_pickaxe") for tier in ("wooden", "stone", "iron"))
SILK_SHOVEL, SHEARS = enchanted("iron_shovel", silk_touch=1), Stack("shears")


@pytest.mark.parametrize(
    ("carried", "block", "wanted", "tool"),
    [
        ([LUCKY, WOODEN], "stone", (), WOODEN),
        ([LUCKY, WOODEN], "diamond_ore", (), LUCKY),
        ([SILK, LUCKY], "diamond_ore", (), LUCKY),
        ([SILK], "stone", (), SILK),
        ([SILK], "stone", ["cobblestone"], None),
        ([SILK, IRON], "iron_ore", ["iron_ore"], SILK),
        ([SILK, IRON], "glass", ["glass"], SILK),
        ([SILK_SHOVEL], "grass_block", (), None),
        ([SILK_SHOVEL], "sand", (), SILK_SHOVEL),
        ([SILK, SHEARS], "oak_leaves", ["oak_leaves"], SHEARS),
        ([SHEARS], "oak_leaves", ["apple"], None),
        ([LUCKY], "dirt", (), None),
        ([enchanted("iron_pickaxe", mending=1, wear=245)], "stone", (), None),
        ([IRON, STONE], "stone", (), STONE),
        ([Stack("iron_pickaxe", wear=245), WOODEN], "stone", (), WOODEN),
        ([enchanted("mod:drill", efficiency=1), None], "glass", ["glass"], None),
    ],
)
def test_the_tool_is_the_cheapest_that_gives_what_is_wanted(carried, block, wanted, tool):
    assert tool_for(carried, state(block), wanted) == tool


stacks = st.builds(
    enchanted,
    st.sampled_from([*each("*_pickaxe *_shovel *_sword", words("wooden copper diamond")), "shears"]),
    wear=st.sampled_from([0, 55]),
    silk_touch=st.sampled_from([0, 0, 1]),
    efficiency=st.sampled_from([0, 0, 5]),
)


@given(
    st.lists(stacks, max_size=5),
    st.sampled_from(words("stone gold_ore obsidian grass_block gravel oak_leaves cobweb ice")).map(state),
    st.sampled_from(
        [(), *([item] for item in words("cobblestone stone raw_gold flint dirt oak_leaves string"))]
    ),
)
def test_a_special_tool_is_taken_only_when_no_plain_one_will_do(carried, dug, wanted):
    tool = tool_for(carried, dug, wanted)
    able = [stack for stack in carried if will_do(stack, dug, wanted) and not is_spent(stack)]
    assert will_do(tool, dug, wanted) or not able
    if tool and tool.special:
        assert tool in able
        assert all(
            stack.special for stack in able if stack.item == tool.item or not will_do(None, dug, wanted)
        )


def test_a_plain_sword_keeps_the_enchanted_one_out_of_a_fight_and_a_shovel_does_not():
    blade, plain, shovel = (
        enchanted("diamond_sword", sharpness=5),
        Stack("stone_sword"),
        Stack("wooden_shovel"),
    )
    assert weapons([blade, plain, None]) == [plain]
    assert weapons([blade, shovel, LUCKY]) == [shovel, blade]


@pytest.mark.parametrize(
    ("dug", "held", "average"),
    [
        (state("stone"), SILK, {"stone": 1}),
        (state("diamond_ore"), enchanted("stone_pickaxe", silk_touch=1), {}),
        (state("diamond_ore"), LUCKY, {"diamond": 2.2}),
        (state("redstone_ore"), LUCKY, {"redstone": 6}),
        (state("gravel"), LUCKY, {"flint": 1}),
        (state("glowstone"), LUCKY, {"glowstone_dust": 11 / 3}),
        (state("wheat", age=7), LUCKY, {"wheat": 1, "wheat_seeds": 31 / 7}),
    ],
)
def test_silk_touch_and_fortune_change_the_drops(dug, held, average):
    assert expected(block_drops(dug, held)) == pytest.approx(average)


def test_efficiency_helps_only_the_right_tool():
    quick = enchanted("diamond_pickaxe", efficiency=5)
    assert [dig_ticks(BLOCKS[name], quick) for name in ("obsidian", "netherrack", "dirt")] == [45, 0, 15]


def test_a_misspelt_enchantment_is_refused():
    with pytest.raises(UnknownName, match="silk_touch"):
        enchanted("iron_pickaxe", silktouch=1)
