import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapwood.behaviours.conscious import Repertoire, Unclear
from sapwood.behaviours.skills import SKILLS

REPERTOIRE = Repertoire(SKILLS)

READINGS = {
    "get Iron Pickaxe": {"do": "obtain", "item": "iron_pickaxe", "count": 1},
    "get 2 iron_pickaxes.": {"do": "obtain", "item": "iron_pickaxe", "count": 2},
    "get  minecraft:iron_pickaxe ": {"do": "obtain", "item": "iron_pickaxe", "count": 1},
    "get a stone pick": {"do": "obtain", "item": "stone_pickaxe", "count": 1},
    "get a stack of cobble": {"do": "obtain", "item": "cobblestone", "count": 64},
    "get a stack of eggs": {"do": "obtain", "item": "egg", "count": 16},
    "get torch x16": {"do": "obtain", "item": "torch", "count": 16},
    "gather food nearby": {"do": "obtain", "item": "food", "count": 1},
    "get me 3 wood": {"do": "bring", "item": "log", "count": 3},
    "give me bread": {"do": "give", "item": "bread", "count": 1, "player": "me"},
    "give me 3 iron ingots": {"do": "give", "item": "iron_ingot", "count": 3, "player": "me"},
    "give 3 iron ingots to Sam": {"do": "give", "item": "iron_ingot", "count": 3, "player": "Sam"},
    "give Sam all your dirt": {"do": "give", "item": "dirt", "count": -1, "player": "Sam"},
    "goto 10 64 -3": {"do": "goto", "where": "10 64 -3"},
    "go to (10.9, 64, -3.2)": {"do": "goto", "where": "10 64 -4"},
    "go home": {"do": "goto", "where": "home"},
    "come here": {"do": "come"},
    "follow me": {"do": "follow", "player": "me"},
    "chop down 5 trees": {"do": "mine", "block": "trees", "count": 5},
    "get 5 coal from the chest": {"do": "withdraw", "item": "coal", "count": 5, "at": None},
    "deposit all": {"do": "deposit", "item": None, "count": -1, "at": None},
    "deposit 4 coal in chest at 1 2 3": {"do": "deposit", "item": "coal", "count": 4, "at": [1, 2, 3]},
    "place a torch at 1 64 -2": {"do": "place", "item": "torch", "at": [1, 64, -2]},
    "protect 0 60 0 9 70 9": {"do": "protect", "corner": [0, 60, 0], "opposite": [9, 70, 9]},
    "protect here": {"do": "protect", "corner": None, "opposite": None},
    "remember this place as home": {"do": "remember", "name": "home", "at": None},
    "remember home here": {"do": "remember", "name": "home", "at": None},
}


@pytest.mark.parametrize("text", READINGS)
def test_orders_are_read_as_people_type_them_and_survive_being_saved_or_repeated(text):
    [step] = REPERTOIRE.parse(text)
    assert step.dump() == READINGS[text]
    assert REPERTOIRE.load(step.dump()) == step
    assert REPERTOIRE.parse(str(step)) == [step]


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("get pickaxe", "do you mean"),
        ("get 3 dimonds", "did you mean diamond"),
        ("get 0 bread", "whole number from 1"),
        ("get -4 bread", "whole number from 1"),
        ("get 99999999 dirt", "whole number from 1"),
        ("get all dirt", "not a count"),
        ("goto 0 999 0", "from y -64 to 319"),
        ("goto 99999999999 64 0", "edge of the world"),
        ("goto 5", "give X Y Z"),
        ("place bread", "not a block"),
        ("smelt sticks", "does nothing with stick"),
    ],
)
def test_a_doubtful_order_gets_a_question_or_the_fix_and_no_guess(text, answer):
    with pytest.raises(Unclear, match=answer):
        REPERTOIRE.parse(text)


@pytest.mark.parametrize("count", [0, -1, 2.5, True, 10**9])
def test_a_model_cannot_ask_for_an_absurd_count(count):
    with pytest.raises(Unclear):
        REPERTOIRE.load({"do": "obtain", "item": "bread", "count": count})


WORDS = sorted({word for text in READINGS for word in text.split()} | {"nan", "1e9", "\u00b2", "~", "{item}"})


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=7))
def test_any_jumble_of_words_is_an_order_that_can_be_saved_or_is_unclear(words):
    try:
        steps = REPERTOIRE.parse(" ".join(words))
    except Unclear:
        return
    assert [REPERTOIRE.load(step.dump()) for step in steps] == steps
