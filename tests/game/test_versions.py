import json
import os
import re
import subprocess
from pathlib import Path

import pytest

from sapwood.errors import SapwoodError
from sapwood.game import Rules, Unobtainable, blocks, solve, sources_for
from sapwood.game.groups import GROUPS
from sapwood.game.items import GAME_ITEMS, ITEMS, items_after
from sapwood.game.mobs import MOBS, extent
from sapwood.game.names import read_amount, read_blocks, read_item, read_mob
from sapwood.game.nature import NATURAL
from sapwood.game.numbering import our_states
from sapwood.game.recipes import all_recipes, makes
from sapwood.game.spelling import UnknownName
from sapwood.game.versions import NotInVersion, has, present_name


@pytest.fixture(scope="module", params=["1.21.1", "1.21.4", "1.21.5", "1.21.8", "1.21.10", "1.21.11", "26.1"])
def release(request, node_modules):
    script, environment = (
        Path(__file__).with_name("releases.js"),
        {**os.environ, "NODE_PATH": str(node_modules)},
    )
    return request.param, json.loads(
        subprocess.check_output(["node", script, request.param], env=environment)
    )


def test_a_release_has_the_items_and_blocks_that_minecraft_data_gives_it(release):
    version, theirs = release
    experiments = {"bundle"} if version == "1.21.1" else set()
    assert set(GAME_ITEMS) - items_after(version) == set(map(present_name, theirs["items"])) - experiments
    ours = {name for name, block in blocks.BLOCKS.items() if has(version, block.since)}
    assert ours == set(map(present_name, theirs["blocks"]))


def test_every_state_of_a_release_has_one_of_its_own_here(release):
    states = [state for block in release[1]["blocks"].items() for state in our_states(*block, unknown=-1)]
    assert min(states) == 0
    assert len(set(states)) == len(states)


def test_a_release_has_the_recipes_that_minecraft_data_gives_it(release):
    version, theirs = release
    ours = {}
    for recipe in all_recipes(version):
        if recipe.kind == "craft":
            ours.setdefault(recipe.item, []).append(recipe)
    matched, missing = set(), set()
    for item, count, rows in theirs["recipes"]:
        grid = [[cell and present_name(cell) for cell in row] for row in rows]
        found = {
            each for each in ours.get(present_name(item), ()) if each.count == count and makes(each, grid)
        }
        matched |= found
        missing |= set() if found else {item}
    assert missing <= {"map"}  # Zooming a map out, which has no fixed result.
    unknown_to_it = {recipe.item for recipes in ours.values() for recipe in recipes if recipe not in matched}
    # It lacks dyed bundles and boxes, stews before 1.21.2, and in 1.21.4 what came with the pale garden.
    lacks = "bundle|shulker_box|stew" + ("|resin|creaking|dye" if version == "1.21.4" else "")
    assert {item for item in unknown_to_it if not re.search(lacks, item)} == set()


def test_releases_are_compared_by_number():
    assert has("1.21.10", "1.21.9")
    assert has("26.1.2", "26.1")
    assert not has("1.21.11", "26.1")
    with pytest.raises(SapwoodError, match="not a release"):
        Rules(version="newest")


def test_a_plan_uses_only_what_the_server_has():
    old = Rules(version="1.21.4")
    assert solve({"copper_sword": 1})[-1].item == "copper_sword"
    with pytest.raises(Unobtainable, match=r"came in Minecraft 1\.21\.9, and this server runs 1\.21\.4"):
        solve({"copper_sword": 1}, rules=old)
    assert "wildflowers" in sources_for(["yellow_dye"])
    assert "wildflowers" not in sources_for(["yellow_dye"], old)


def test_a_recipe_that_changed_is_the_servers():
    def lead(version):
        return solve({"lead": 1}, {"string": 9, "slime_ball": 1}, rules=Rules(version=version))[-1].uses

    assert lead("1.21.5") == {"string": 4, "slime_ball": 1}
    assert lead("1.21.6") == {"string": 5}


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        (read_amount, "2 copper swords"),
        (read_item, "spear"),
        (read_blocks, "wildflowers"),
        (read_mob, "parched"),
    ],
)
def test_a_name_from_a_later_release_is_refused_with_that_release(read, typed):
    with pytest.raises(NotInVersion, match=r"this server runs 1\.21\.4"):
        read(typed, version="1.21.4")


def test_a_later_release_adds_nothing_to_the_suggestions():
    for typed in ("pickaxe", "coper sword"):
        with pytest.raises(UnknownName) as refusal:
            read_item(typed, version="1.21.4")
        assert items_after("1.21.4").isdisjoint(refusal.value.suggestions)


def test_a_chain_goes_by_either_name():
    assert read_item("chains", version="1.21.4") == read_blocks("chain")[0] == "iron_chain"
    assert blocks.from_saved("minecraft:chain", {"axis": "x", "gone": "1"}) == blocks.state("chain", axis="x")
    assert solve({"chain": 2}, {"chain": 2}) == []
    assert blocks.from_saved("create:cogwheel", {}) is None


def test_the_newer_plants_are_wild_and_only_some_give_way_to_a_block():
    plants = {
        "wildflowers": False,
        "firefly_bush": False,
        "cactus_flower": False,
        "bush": True,
        "leaf_litter": True,
    }
    assert {name: bool(blocks.REPLACEABLE[blocks.state(name)]) for name in plants} == plants
    assert all(NATURAL[blocks.state(name)] for name in plants)


def test_copper_gear_is_gear_and_a_bucket_of_fish_is_no_meal():
    assert (ITEMS["copper_sword"].damage, ITEMS["copper_chestplate"].armour) == (5, 4)
    assert "copper_pickaxe" in blocks.BLOCKS["iron_ore"].harvest_tools
    assert "copper_pickaxe" not in blocks.BLOCKS["gold_ore"].harvest_tools
    assert "cod_bucket" not in GROUPS["food"]


def test_a_small_slime_is_small_and_harmless():
    assert [(MOBS["slime"].sized(size).health, MOBS["slime"].sized(size).damage) for size in (1, 2, 4)] == [
        (1, 0),
        (4, 2),
        (16, 4),
    ]
    assert extent("slime", 4) == (2.08, 2.08)
