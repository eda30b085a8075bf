from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from sapwood.errors import SapwoodError
from sapwood.game import Unobtainable, bill_of_materials, solve, sources_for
from sapwood.game.groups import count_held
from sapwood.game.tags import words
from tests.game.solver.replay import replay

GOALS = words(
    "diamond_pickaxe iron_chestplate torch red_bed oak_fence birch_door bookshelf cake bow arrow tnt "
    "lantern piston blast_furnace crafter smoker campfire glass_pane bread shears crafting_table furnace "
    "stone_pickaxe obsidian cobblestone iron_nugget iron_ingot charcoal stick oak_hanging_sign oak_leaves "
    "log planks food bed"
)
ODDS_AND_ENDS = words(
    "oak_log birch_log oak_planks spruce_planks stick bamboo cobblestone coal coal_block raw_iron "
    "iron_nugget iron_ingot iron_block white_wool string poppy hay_block crafting_table furnace "
    "wooden_pickaxe iron_pickaxe"
)


def made(steps):
    return sum((Counter({step.item: step.count}) for step in steps), Counter())


@settings(max_examples=200)
@example({"iron_nugget": 64}, {"bamboo": 40, "furnace": 2, "iron_pickaxe": 1})
@given(
    st.dictionaries(st.sampled_from(GOALS), st.integers(1, 3) | st.integers(1, 150), min_size=1, max_size=3),
    st.dictionaries(st.sampled_from(ODDS_AND_ENDS), st.integers(1, 12), max_size=8),
)
def test_any_plan_can_be_played_and_ends_holding_its_goals(goals, have):
    end = replay(solve(goals, have), have)
    assert all(count_held(end, name) >= count for name, count in goals.items())


def test_an_iron_pickaxe_takes_one_trip_for_each_material():
    steps = solve({"iron_pickaxe": 1}, have={"stick": 2})
    assert [(step.item, step.count, step.tool) for step in steps if step.sources] == [
        ("oak_log", 3, None),
        ("cobblestone", 11, "wooden_pickaxe"),
        ("raw_iron", 3, "stone_pickaxe"),
    ]


def test_what_is_held_needs_no_plan():
    assert solve({"log": 3, "dirt": 0}, have={"oak_log": 1, "birch_log": 2}) == []


def test_held_blocks_and_nuggets_are_unpacked_before_any_ore_is_mined():
    steps = solve({"iron_ingot": 12}, have={"iron_block": 1, "iron_nugget": 12})
    assert bill_of_materials(steps)["raw_iron"] == 2


def test_goals_share_their_tools_and_stations():
    counts = made(solve({"iron_pickaxe": 1, "diamond": 1, "furnace": 1, "crafting_table": 1}))
    assert [counts[item] for item in ("iron_pickaxe", "furnace", "crafting_table")] == [1, 1, 1]


def test_a_standing_station_is_not_made_again():
    steps = solve({"glass": 1}, have={"sand": 1, "coal": 1}, stations={"furnace"})
    assert [str(step) for step in steps] == ["smelt 1 glass from 1 sand at a furnace burning 1 coal"]


def test_the_nearest_tree_gives_the_planks():
    assert "acacia_log" in sources_for(["chest"])
    assert bill_of_materials(solve({"chest": 1}, near={"acacia_log": 40, "oak_log": 90})) == {"acacia_log": 3}


def test_a_source_that_is_ruled_out_gives_way_to_another():
    assert "string" in bill_of_materials(solve({"white_wool": 1}, without={"sheep"}))
    assert "charcoal" in made(solve({"torch": 4}, without={"coal_ore", "deepslate_coal_ore"}))
    assert "farm" in [step.kind for step in solve({"bread": 1}, without={"wheat"})]


def test_a_source_outside_the_overworld_is_used_once_it_is_near():
    assert "blaze_rod" in bill_of_materials(solve({"blaze_powder": 1}, near={"blaze": 10}))


def test_a_long_job_gets_better_tools_and_spares():
    assert made(solve({"cobblestone": 8}))["stone_pickaxe"] == 0
    assert made(solve({"cobblestone": 300}))["stone_pickaxe"] == 3
    assert "stone_axe" in made(solve({"oak_planks": 100, "oak_stairs": 60}))


def test_a_tool_about_to_break_is_replaced_first():
    have = {"stone_pickaxe": 1}
    assert len(solve({"raw_iron": 3}, have)) == 1
    assert made(solve({"raw_iron": 3}, have, uses_left={"stone_pickaxe": 5}))["stone_pickaxe"] == 1


def test_asking_for_food_gets_a_meal():
    assert solve({"food": 3})[-1].item.startswith("cooked_")


@pytest.mark.parametrize(
    ("goal", "have", "missing"),
    [
        ("beacon", {}, "nether_star"),
        ("shulker_box", {}, "shulker_shell"),
        ("bedrock", {}, "bedrock"),
        ("end_rod", {"popped_chorus_fruit": 1, "blaze_rod": 9}, "popped_chorus_fruit"),
    ],
)
def test_what_cannot_be_had_is_refused_by_its_missing_link(goal, have, missing):
    with pytest.raises(Unobtainable, match=missing) as refusal:
        solve({goal: 5}, have)
    assert (refusal.value.item, refusal.value.missing) == (goal, missing)


def test_a_missing_tool_is_traced_to_its_ore():
    with pytest.raises(
        Unobtainable, match="needs iron_pickaxe, which needs iron_ingot, which needs raw_iron"
    ):
        solve({"diamond": 1}, without={"iron_ore", "deepslate_iron_ore", "the_nether"})


def test_a_plan_does_all_that_it_can_before_it_crosses_to_the_nether():
    steps = solve({"ender_eye": 12, "torch": 4})
    places = [step.dimension for step in steps if step.dimension]
    assert places == sorted(places)
    assert {step.item for step in steps if step.dimension == "the_nether"} == {"blaze_rod", "ender_pearl"}


def test_pearls_come_by_the_cheapest_of_three_ways():
    def way(count, have, **situation):
        step = solve({"ender_pearl": count}, {"iron_sword": 1, **have}, **situation)[-1]
        return step.kind, step.dimension

    assert way(1, {}) == ("hunt", "overworld")
    assert way(12, {}) == ("hunt", "the_nether")
    assert way(2, {"gold_ingot": 64}, near={"piglin": 5}, dimension="the_nether") == ("barter", "the_nether")


def test_obsidian_takes_a_bucket_of_water_that_is_fetched_before_the_diamonds_and_kept():
    steps = solve({"obsidian": 10})
    items = [step.item for step in steps]
    assert items.index("water_bucket") < items.index("diamond")
    assert (steps[-1].keeps, steps[-1].uses) == ("water_bucket", {})


@pytest.mark.parametrize(
    ("goals", "have", "hint"),
    [
        ({"iron_pikaxe": 1}, {}, "iron_pickaxe"),
        ({"torch": 1}, {"stik": 1}, "stick"),
        ({"torch": -1}, {}, "whole number"),
        ({"torch": 1.5}, {}, "whole number"),
        ({"torch": 10**9}, {}, "100,000"),
    ],
)
def test_a_wrong_request_is_refused_with_the_fix(goals, have, hint):
    with pytest.raises(SapwoodError, match=hint):
        solve(goals, have)
