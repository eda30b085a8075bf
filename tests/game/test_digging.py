import json
import os
import subprocess
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from sapwood.game.blocks import BLOCKS, TIERS, state
from sapwood.game.digging import best_tool, dig_ticks, dig_wear
from sapwood.game.drops import block_drops, expected, roll
from sapwood.game.items import ITEMS, item_for_block
from sapwood.game.mobs import MOBS


def test_dig_times_are_those_of_prismarine_block_for_every_block_and_tier(node_modules):
    tools = [None, *(f"{tier}_{kind}" for tier in TIERS for kind in ("pickaxe", "axe", "shovel", "hoe"))]
    cases = [(tool, wet, aloft) for tool in tools for wet in (False, True) for aloft in (False, True)]
    printed = subprocess.check_output(
        ["node", Path(__file__).with_name("dig_times.js"), json.dumps(cases)],
        env={**os.environ, "NODE_PATH": str(node_modules)},
    )
    reference = json.loads(printed)

    differing = {
        name: (case, ticks)
        for name, block in BLOCKS.items()
        for case, ticks in zip(cases, reference[name], strict=True)
        if dig_ticks(block, *case) != ticks
    }

    assert differing == {}


@pytest.mark.parametrize(
    ("block", "held", "ticks"),
    [
        ("iron_ore", "stone_pickaxe", 23),
        ("obsidian", "diamond_pickaxe", 188),
        ("cobweb", "stone_sword", 8),
        ("oak_leaves", "shears", 0),
        ("bamboo", "wooden_sword", 0),
        ("bedrock", "netherite_pickaxe", None),
    ],
)
def test_dig_times_are_the_games_where_minecraft_data_is_wrong_or_silent(block, held, ticks):
    assert dig_ticks(BLOCKS[block], held) == ticks


def test_the_best_tool_harvests_first_and_is_fast_second():
    carried = ["golden_pickaxe", "stone_pickaxe", "iron_sword", "dirt"]
    assert best_tool(BLOCKS["stone"], carried) == "golden_pickaxe"
    assert best_tool(BLOCKS["iron_ore"], carried) == "stone_pickaxe"
    assert best_tool(BLOCKS["cobweb"], carried) == "iron_sword"
    assert best_tool(BLOCKS["oak_leaves"], carried) is None


def test_only_real_digging_wears_a_tool():
    assert [dig_wear(BLOCKS["dirt"], held) for held in ("iron_axe", "iron_sword", "stick", None)] == [
        1,
        2,
        0,
        0,
    ]
    assert dig_wear(BLOCKS["poppy"], "iron_axe") == 0


@pytest.mark.parametrize(
    ("dug", "held", "average"),
    [
        (state("stone"), None, {}),
        (state("stone"), "wooden_pickaxe", {"cobblestone": 1}),
        (state("diamond_ore"), "stone_pickaxe", {}),
        (state("gravel"), None, {"flint": 0.1, "gravel": 0.9}),
        (state("wheat", age=6), None, {"wheat_seeds": 1}),
        (state("wheat", age=7), None, {"wheat": 1, "wheat_seeds": 19 / 7}),
        (state("oak_leaves"), "shears", {"oak_leaves": 1}),
        (state("oak_slab", type="double"), None, {"oak_slab": 2}),
        (state("wall_torch"), None, {"torch": 1}),
        (state("red_bed"), None, {"red_bed": 1}),
        (state("glass"), None, {}),
        (state("oak_door", half="upper"), None, {"oak_door": 1}),
        (state("potted_poppy"), None, {"flower_pot": 1, "poppy": 1}),
        (state("sweet_berry_bush", age=2), None, {"sweet_berries": 1.5}),
        (state("melon_stem", age=7), None, {"melon_seeds": 1.6}),
        (state("wildflowers", flower_amount=3), None, {"wildflowers": 3}),
    ],
)
def test_drops_depend_on_the_tool_and_the_state(dug, held, average):
    assert expected(block_drops(dug, held)) == pytest.approx(average)


@pytest.mark.parametrize("drops", [block_drops(state("gravel")), MOBS["spider"].drops, MOBS["witch"].drops])
def test_many_rolls_come_to_the_expected_average(drops):
    rng = Random(1)
    total = sum((roll(drops, rng) for _ in range(4000)), Counter())
    assert {item: count / 4000 for item, count in total.items()} == pytest.approx(expected(drops), abs=0.06)


def test_every_drop_is_an_item():
    from_blocks = [
        block_drops(number, held)
        for block in BLOCKS.values()
        for number in (block.first_state, block.last_state)
        for held in ("shears", "diamond_pickaxe")
    ]
    dropped = {
        item for drops in from_blocks + [mob.drops for mob in MOBS.values()] for item in expected(drops)
    }
    assert dropped <= set(ITEMS)


def test_an_item_and_the_block_it_places_lead_to_each_other():
    assert all(item_for_block(item.places) == item.name for item in ITEMS.values() if item.places)
    assert [item_for_block(block) for block in ("wheat", "oak_wall_sign", "fire")] == [
        "wheat_seeds",
        "oak_sign",
        None,
    ]
