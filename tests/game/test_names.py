import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood.errors import SapwoodError
from sapwood.game.groups import GROUPS, count_held
from sapwood.game.items import ITEMS
from sapwood.game.names import Amount, BadAmount, read_amount, read_blocks, read_item, read_mob
from sapwood.game.spelling import UnknownName


@pytest.mark.parametrize(
    ("typed", "name", "count"),
    [
        ("Iron Pickaxe", "iron_pickaxe", None),
        ("2 iron_pickaxes", "iron_pickaxe", 2),
        ("minecraft:iron_pickaxe", "iron_pickaxe", None),
        ("  a stone \u00a0pick. ", "stone_pickaxe", 1),
        ("a stack of cobble", "cobblestone", 64),
        ("half a stack of eggs", "egg", 8),
        ("two and a half stacks of dirt", "dirt", 160),
        ("twenty-five wood planks", "planks", 25),
        ("some wood", "log", None),
        ("torches x16", "torch", 16),
        ("1,000 stone", "stone", 1000),
        ("3 loaves of bread", "bread", 3),
        ("a bucket of water", "water_bucket", 1),
        ("gold sword", "golden_sword", None),
        ("steak", "cooked_beef", None),
        ("music disc 13", "music_disc_13", None),
        ("3 brick", "brick", 3),
    ],
)
def test_names_and_counts_are_read_as_people_type_them(typed, name, count):
    assert read_amount(typed) == Amount(name, count)


def test_every_item_and_group_is_found_by_its_own_name():
    names = [name for name in (*ITEMS, *GROUPS) if name != "air"]
    assert [read_amount(f"2 {name.replace('_', ' ').title()}").name for name in names] == names


@pytest.mark.parametrize(
    ("typed", "suggestion"), [("pickaxe", "stone_pickaxe"), ("iron", "iron_ingot"), ("diamnod", "diamond")]
)
def test_an_unclear_name_gets_suggestions_and_no_guess(typed, suggestion):
    with pytest.raises(UnknownName, match=suggestion) as refusal:
        read_item(typed)
    assert suggestion in refusal.value.suggestions


def test_what_is_carried_settles_an_unclear_name():
    assert read_item("your pick", among=["dirt", "iron_pickaxe"]) == "iron_pickaxe"
    assert read_amount("all my dirt").everything


@pytest.mark.parametrize(
    "typed", ["0 dirt", "-3 dirt", "1.5 dirt", "2 3 dirt", "99999 dirt", "9" * 100 + " dirt"]
)
def test_a_count_that_is_no_count_is_refused(typed):
    with pytest.raises(BadAmount):
        read_amount(typed)


def test_blocks_and_mobs_are_read_likewise():
    assert read_blocks("iron") == ("iron_ore", "deepslate_iron_ore")
    assert "birch_log" in read_blocks("trees")
    assert [read_mob(typed) for typed in ("the Zombies", "witches", "endermen")] == [
        "zombie",
        "witch",
        "enderman",
    ]


def test_a_group_counts_all_its_members():
    assert count_held({"oak_log": 2, "birch_log": 3, "dirt": 9}, "log") == 5


@given(
    st.text() | st.lists(st.sampled_from(["a", "half", "and", "stack", "2", "x", "of", "dirt"])).map(" ".join)
)
def test_any_text_is_read_or_refused_cleanly(text):
    with contextlib.suppress(SapwoodError):
        amount = read_amount(text)
        assert amount.name in ITEMS or amount.name in GROUPS
        assert amount.count is None or amount.count > 0
