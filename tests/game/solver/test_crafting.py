import json
from collections import Counter
from itertools import combinations_with_replacement, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sapwood.game import Rules, Unobtainable, solve
from sapwood.game.recipes import recipes_for
from sapwood.game.solver import BadDatapack
from sapwood.game.tags import words
from tests.game.solver.replay import replay

GOALS = words("oak_fence oak_sign barrel wooden_hoe iron_hoe chain lantern torch tripwire_hook")
PARTS = words(
    "oak_log birch_log oak_planks birch_planks oak_slab stick iron_ingot iron_nugget charcoal torch"
)
SMALL_WORLD = [
    recipe for item in dict.fromkeys((*GOALS, *PARTS, "birch_slab")) for recipe in recipes_for(item)
]


def fewest_by_trying_everything(goal, have):
    """Breadth-first over whole inventories."""
    frontier = {frozenset(have.items())}
    seen, depth = set(frontier), 0
    while frontier:
        if any(goal in dict(held) for held in frontier):
            return depth
        frontier = {after for held in frontier for after in after_one_craft(Counter(dict(held)))} - seen
        seen |= frontier
        depth += 1
    return None


def after_one_craft(stock):
    for recipe in SMALL_WORLD:
        picks = [
            combinations_with_replacement([item for item in choice if item in stock], count)
            for choice, count in recipe.ingredients.items()
        ]
        for pick in product(*picks):
            if (uses := Counter(sum(pick, ()))) <= stock:
                yield frozenset((stock - uses + Counter({recipe.item: recipe.count})).items())


@settings(max_examples=120)
@given(
    st.sampled_from(GOALS), st.dictionaries(st.sampled_from(PARTS), st.integers(1, 2), min_size=2, max_size=4)
)
def test_crafting_only_is_as_short_as_trying_everything(goal, have):
    try:
        steps = solve({goal: 1}, have, rules=Rules(SMALL_WORLD), crafting_only=True)
    except Unobtainable:
        assert fewest_by_trying_everything(goal, have) is None
    else:
        assert replay(steps, have, crafting_only=True)[goal]
        assert sum(step.times for step in steps) == fewest_by_trying_everything(goal, have)


def test_planks_that_a_later_goal_needs_are_not_spent_on_sticks():
    have = {"oak_planks": 6, "birch_log": 1}
    end = replay(solve({"stick": 4, "oak_door": 3}, have, crafting_only=True), have, crafting_only=True)
    assert (end["stick"], end["oak_door"]) == (4, 3)


def test_ingots_and_nuggets_do_not_make_each_other_for_ever():
    with pytest.raises(Unobtainable, match="iron_ingot"):
        solve({"iron_pickaxe": 1}, {"stick": 2, "iron_ingot": 2, "iron_nugget": 8}, crafting_only=True)


def test_a_large_order_from_mixed_wood_is_met_to_the_last_plank():
    have = {"oak_log": 61, "birch_log": 33, "spruce_planks": 21, "acacia_log": 1}
    assert replay(solve({"chest": 50}, have, crafting_only=True), have, crafting_only=True)["chest"] == 50
    with pytest.raises(Unobtainable):
        solve({"chest": 51}, have, crafting_only=True)


def pack(folder, recipes, tags):
    for name, files in {"recipe": recipes, "tags/item": tags}.items():
        (folder / name).mkdir(parents=True)
        for stem, content in files.items():
            text = content if isinstance(content, str) else json.dumps(content)
            (folder / name / f"{stem}.json").write_text(text, encoding="utf-8-sig")
    return Rules.from_datapack(recipes=folder / "recipe", tags=folder / "tags")


WAND = {
    "type": "crafting_shaped",
    "pattern": ["g", "g"],
    "key": {"g": "#mod:gems"},
    "result": {"id": "mod:wand"},
}
GEMS = {
    "gems": {"values": ["#mod:red", {"id": "#mod:absent", "required": False}]},
    "red": {"values": ["mod:ruby"]},
}


def test_a_datapack_in_old_and_new_formats_gives_its_own_items(tmp_path):
    ruby = {
        "type": "minecraft:smelting",
        "ingredient": [{"item": "minecraft:redstone"}],
        "result": "mod:ruby",
    }
    rules = pack(tmp_path, {"wand": WAND, "ruby": ruby, "odd": {"type": "minecraft:stonecutting"}}, GEMS)

    steps = solve({"mod:wand": 1}, {"redstone": 2}, rules=rules, crafting_only=True)

    assert [(step.item, step.times, step.count, step.uses) for step in steps] == [
        ("mod:ruby", 2, 2, {"redstone": 2}),
        ("mod:wand", 1, 1, {"mod:ruby": 2}),
    ]


@pytest.mark.parametrize(
    ("wand", "tags", "hint"),
    [
        ('{"type": "crafting_sha', GEMS, "wand.json"),
        (WAND, {}, "#mod:gems"),
        (WAND, {"gems": {"values": ["#gems"]}}, "includes itself"),
        ({**WAND, "pattern": ["gx"]}, GEMS, "names no item"),
        ({**WAND, "pattern": ["gggg"]}, GEMS, "3x3"),
        ({"type": "stonecutting"}, GEMS, "no crafting or smelting recipe"),
    ],
)
def test_a_broken_datapack_is_refused_by_file_and_cause(tmp_path, wand, tags, hint):
    with pytest.raises(BadDatapack, match=hint):
        pack(tmp_path, {"wand": wand}, tags)
