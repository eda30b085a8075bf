import pytest

from sapwood.game import Unobtainable, solve
from sapwood.game.solver import Gathering, Rules, gatherings
from sapwood.game.stacks import Stack, enchanted, tally

SILK = enchanted("diamond_pickaxe", silk_touch=1)


def holding(goals, *special, **plain):
    have = tally(special)
    have.update(plain)
    return solve(goals, have, special=special)


def mined(steps):
    return {step.item: step.tool for step in steps if step.kind == "mine"}


def test_a_silk_touch_pickaxe_is_not_counted_on_for_cobblestone():
    assert mined(holding({"cobblestone": 3}, SILK))["cobblestone"] == "wooden_pickaxe"
    assert mined(holding({"cobblestone": 3}, SILK, diamond_pickaxe=1)) == {"cobblestone": "diamond_pickaxe"}


def test_silk_touch_gathers_what_nothing_else_does():
    with pytest.raises(Unobtainable, match="only a tool with Silk Touch gathers grass_block"):
        solve({"grass_block": 2})
    (step,) = holding({"grass_block": 2}, SILK)
    assert str(step) == "mine 2 grass_block with a Silk Touch diamond_pickaxe"


def test_a_silk_touch_tool_that_cannot_harvest_an_ore_does_not_gather_it():
    with pytest.raises(Unobtainable):
        holding({"diamond_ore": 1}, enchanted("stone_pickaxe", silk_touch=1))


def test_an_enchanted_tool_does_the_job_unless_it_is_nearly_spent():
    fresh, spent = (enchanted("iron_pickaxe", efficiency=1, wear=wear) for wear in (0, 240))
    assert mined(holding({"cobblestone": 3}, fresh)) == {"cobblestone": "iron_pickaxe"}
    assert mined(holding({"cobblestone": 3}, spent))["cobblestone"] == "wooden_pickaxe"


def test_a_named_thing_meets_a_goal_but_is_not_spent_while_another_will_do():
    coal = Stack("coal", 5, name="Lucky")
    assert holding({"coal": 5}, coal) == []
    assert holding({"iron_ingot": 1}, coal, raw_iron=1, furnace=1, oak_planks=1)[-1].fuel == {"oak_planks": 1}


def test_a_named_thing_is_spent_when_there_is_no_other():
    assert holding({"blaze_powder": 2}, enchanted("blaze_rod", name="Wand"))[-1].uses == {"blaze_rod": 1}


def test_a_new_kind_of_gathering_is_planned_with_its_tool_and_spares():
    fishing = Gathering("fish", "nautilus_shell", ("water",), 0.01, ("fishing_rod",), seconds=20)
    steps = solve({"nautilus_shell": 1}, {"string": 8}, rules=Rules(gatherings=[*gatherings(), fishing]))
    assert [(step.kind, step.item, step.times) for step in steps[-2:]] == [
        ("craft", "fishing_rod", 2),
        ("fish", "nautilus_shell", 100),
    ]


def test_a_panda_is_not_hunted_for_bamboo():
    assert solve({"bamboo": 1}, near={"panda": 1})[-1].sources[0].startswith("bamboo")


def test_spare_nuggets_are_no_reason_to_barter_for_the_rest_of_an_ingot():
    assert {step.kind for step in solve({"iron_chain": 1})} == {"mine", "craft", "smelt"}


def test_it_takes_a_pickaxe_down_to_a_geode_though_a_hand_would_break_the_cluster():
    assert mined(solve({"amethyst_shard": 1}))["amethyst_shard"] == "wooden_pickaxe"
